@_exported import CardPress
import CardPressGoldens
import CardPressModel
public import Testing
import XCTest

/// Fails the running test, in Swift Testing or XCTest, unless the card's front matches its golden.
///
/// The golden is `Goldens/<name>.png` beside the test's file. With `CARDPRESS_RECORD=1` in the environment, a missing or
/// changed one is written instead. The default renderer uses no system fonts, so that goldens travel.
/// A card that lacks something fails and is not recorded, unless that code is `allowed`. Its warnings are shown.
public func expectGolden(
    _ card: Card,
    named name: String,
    tolerance: Tolerance = Tolerance(),
    renderer: Renderer? = nil,
    allowed: Set<DiagnosticCode> = [],
    sourceLocation: SourceLocation = #_sourceLocation,
    file: StaticString = #filePath
) {
    let golden = Golden(named: name, beside: "\(file)", tolerance: tolerance)
    let failure = golden.failure(of: card, renderer: renderer, allowed: allowed) { warning in
        report(warning, at: sourceLocation, file: file)
    }
    report(failure, at: sourceLocation, file: file)
}

/// The same for any PNG file, such as the `Data` or `[UInt8]` that your own code made.
public func expectGolden(
    png: some Sequence<UInt8>,
    named name: String,
    tolerance: Tolerance = Tolerance(),
    sourceLocation: SourceLocation = #_sourceLocation,
    file: StaticString = #filePath
) {
    let golden = Golden(named: name, beside: "\(file)", tolerance: tolerance)
    report(golden.failure(ofPNG: Array(png)), at: sourceLocation, file: file)
}

/// Tells whichever framework is running the test.
private func report(_ failure: String?, at location: SourceLocation, file: StaticString) {
    guard let failure else { return }
    if Test.current != nil {
        Issue.record(Comment(rawValue: failure), sourceLocation: location)
    } else {
        XCTFail(failure, file: file, line: UInt(location.line))
    }
}

/// XCTest has no warnings, so there it is printed as a compiler would print one.
private func report(_ warning: Diagnostic, at location: SourceLocation, file: StaticString) {
    if Test.current != nil {
        Issue.record(Comment(rawValue: warning.description), severity: .warning, sourceLocation: location)
    } else {
        print("\(file):\(location.line): warning: \(warning)")
    }
}
