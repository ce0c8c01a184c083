package import CFreeType

extension Path {
    /// Copies a FreeType outline, in its units.
    package init(_ outline: inout FT_Outline) {
        self.init()
        var calls = FT_Outline_Funcs()
        calls.move_to = { to, path in extend(path) { $0.move(to: point(to)) } }
        calls.line_to = { to, path in extend(path) { $0.line(to: point(to)) } }
        calls.conic_to = { via, to, path in extend(path) { $0.curve(via: point(via), to: point(to)) } }
        calls.cubic_to = { a, b, to, path in extend(path) { $0.curve(via: point(a), point(b), to: point(to)) } }
        withUnsafeMutablePointer(to: &self) { _ = FT_Outline_Decompose(&outline, &calls, $0) }
    }
}

private func point(_ vector: UnsafePointer<FT_Vector>?) -> Point {
    vector.map { Point(Double($0.pointee.x), Double($0.pointee.y)) } ?? .zero
}

private func extend(_ path: UnsafeMutableRawPointer?, _ body: (inout Path) -> Void) -> Int32 {
    if let path { body(&path.assumingMemoryBound(to: Path.self).pointee) }
    return 0
}
