package import CardPressCFreeType

extension Path {
    /// Copies a FreeType outline, in its units. Both glyphs and strokes come from FreeType in this form.
    package init(_ outline: inout FT_Outline) {
        self.init()

        // C callbacks can capture nothing, so the path reaches them as their last argument.
        var callbacks = FT_Outline_Funcs()
        callbacks.move_to = { end, path in
            extend(path) { $0.move(to: point(end)) }
        }
        callbacks.line_to = { end, path in
            extend(path) { $0.line(to: point(end)) }
        }
        callbacks.conic_to = { control, end, path in
            extend(path) { $0.curve(via: point(control), to: point(end)) }
        }
        callbacks.cubic_to = { first, second, end, path in
            extend(path) { $0.curve(via: point(first), point(second), to: point(end)) }
        }
        withUnsafeMutablePointer(to: &self) { path in
            _ = FT_Outline_Decompose(&outline, &callbacks, path)
        }
    }
}

private func point(_ vector: UnsafePointer<FT_Vector>?) -> Point {
    guard let vector = vector?.pointee else { return .zero }
    return Point(Double(vector.x), Double(vector.y))
}

/// Runs `body` on the path that a callback was given, and tells FreeType to go on.
private func extend(_ path: UnsafeMutableRawPointer?, _ body: (inout Path) -> Void) -> FT_Error {
    if let path {
        body(&path.assumingMemoryBound(to: Path.self).pointee)
    }
    return FT_Error(FT_Err_Ok)
}
