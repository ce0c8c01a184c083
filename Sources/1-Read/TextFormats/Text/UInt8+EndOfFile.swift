extension UInt8 {
    /// Control-Z, which some DOS and Windows programs write after the last line.
    @inlinable package static var endOfFileMark: UInt8 { 0x1A }
}
