import CardPressSupport

/// Standard error, with colours and a progress bar where it is a terminal.
struct Terminal {
    /// The raw value is the colour's parameter to "select graphic rendition", in section 8.3.117 of ECMA-48.
    enum Color: Int {
        case red = 31
        case yellow = 33
    }

    private static let eraseLine = "\r\u{1B}[K"
    private static let resetColor = "\u{1B}[0m"
    /// In characters.
    private static let barWidth = 30
    /// The bar is drawn no more often than this, so a short run shows none.
    private static let barInterval = Duration.milliseconds(100)

    private let isInteractive = isatty(STDERR_FILENO) != 0 && Environment.value(of: "TERM") != "dumb"
    private let allowsColor = Environment.value(of: "NO_COLOR") == nil
    private var barDrawnAt = ContinuousClock.now
    private var showsBar = false

    /// The line takes the bar's place. Its control codes are escaped, so that a card cannot control the terminal.
    mutating func writeLine(_ line: String, color: Color?) {
        var text = line.printable
        if let color, isInteractive, allowsColor {
            text = "\u{1B}[\(color.rawValue)m\(text)\(Self.resetColor)"
        }
        if showsBar { text = Self.eraseLine + text }

        send(text + "\n")
        showsBar = false
    }

    mutating func drawBar(done: Int, of total: Int) {
        guard isInteractive, done < total, barDrawnAt.duration(to: .now) > Self.barInterval else { return }

        let filledWidth = Self.barWidth * done / total
        let filled = String(repeating: "#", count: filledWidth)
        let empty = String(repeating: " ", count: Self.barWidth - filledWidth)
        send("\r[\(filled)\(empty)] \(done.grouped) of \(total.grouped)")

        barDrawnAt = .now
        showsBar = true
    }

    /// If this fails, there is nowhere left to say so.
    private func send(_ text: String) {
        _ = Array(text.utf8).withUnsafeBytes { OutputFile.send($0, to: STDERR_FILENO) }
    }
}
