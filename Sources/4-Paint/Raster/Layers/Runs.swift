import CardPressPixels

extension Range<Int> {
    /// Calls `body` for the columns before `hole` and for those after it, where there are any.
    @inline(__always)
    func forEachRun(outside hole: Range<Int>, _ body: (Range<Int>) -> Void) {
        let hole = hole.isEmpty ? upperBound..<upperBound : hole.clamped(to: self)
        if lowerBound < hole.lowerBound {
            body(lowerBound..<hole.lowerBound)
        }
        if hole.upperBound < upperBound {
            body(hole.upperBound..<upperBound)
        }
    }
}

extension PixelPointer {
    /// Sets some columns of the row that starts here.
    @inline(__always)
    func fill(_ columns: Range<Int>, with color: Pixel) {
        (self + columns.lowerBound).update(repeating: color, count: columns.count)
    }
}
