// swift-format-ignore-file: NeverUseForceTry, NeverForceUnwrap

import CardFormats
import CardPress
import Foundation
import Rendering
import Testing
import TextFormats

typealias RGBA = SIMD4<UInt8>
let (white, black, red, green, blue): (RGBA, RGBA, RGBA, RGBA, RGBA) = (
    [255, 255, 255, 255], [0, 0, 0, 255], [255, 0, 0, 255], [0, 255, 0, 255], [0, 0, 255, 255]
)

let testFolder = URL(fileURLWithPath: #filePath).deletingLastPathComponent()
let samples = testFolder.deletingLastPathComponent().path + "/Samples"
let project = testFolder.deletingLastPathComponent().deletingLastPathComponent().path

func makeRenderer(_ change: (inout Renderer.Options) -> Void = { _ in }) throws -> Renderer {
    var options = Renderer.Options()
    options.usesSystemFonts = false
    change(&options)
    return try Renderer(options: options)
}

let renderer = try! makeRenderer()

/// A white card with these elements, whose paths start at the samples.
func card(_ elements: String, size: String = "[100, 100]", _ more: String = #""backgroundColor": "white""#) throws
    -> Card
{
    try Card(json: #"{"size": \#(size), \#(more), "elements": [\#(elements)]}"#, folder: samples)
}

func draw(_ elements: String, size: String = "[100, 100]") throws -> Bitmap {
    try renderer.bitmap(card(elements, size: size))
}

func message(of body: () throws -> Any) -> String {
    do { return "no error: \(try body())" } catch { return "\(error)" }
}

func isNear(_ a: RGBA, _ b: RGBA, by levels: UInt8 = 2) -> Bool {
    (pointwiseMax(a, b) &- pointwiseMin(a, b)).max() <= levels
}

extension Bitmap {
    init(_ width: Int, _ height: Int, _ pixel: (Int, Int) -> RGBA) {
        self.init(
            width: width, height: height,
            rgba: (0..<width * height).flatMap { withUnsafeBytes(of: pixel($0 % width, $0 / width), Array.init) })
    }

    var png: [UInt8] { try! opaquePNG().flatMap { $0 } }
    var pixels: [RGBA] { (0..<width * height).map { self[$0 % width, $0 / width] } }

    /// The smallest x, y, width and height around the pixels that pass.
    func box(where isInk: (RGBA) -> Bool = { $0.x < 128 }) -> [Int] {
        let found = (0..<width * height).filter { isInk(self[$0 % width, $0 / width]) }
        guard let left = found.map({ $0 % width }).min(), let right = found.map({ $0 % width }).max() else { return [] }
        return [left, found[0] / width, right - left + 1, found.last! / width - found[0] / width + 1]
    }
}

struct Seeded: RandomNumberGenerator {
    var state: UInt64

    mutating func next() -> UInt64 {
        state = state &* 6_364_136_223_846_793_005 &+ 1_442_695_040_888_963_407
        return (state ^ state >> 32) &* 0x9E37_79B9_7F4A_7C15
    }
}

/// A temporary folder to run the command in.
final class Sandbox: Sendable {
    struct Run {
        let status: Int32
        let bytes: [UInt8]
        let errors: String

        var output: String { String(decoding: bytes, as: UTF8.self) }
        var json: JSON { try! JSONParser.parse(TextFile(.init(bytes), path: "output")) }
    }

    let path = FileManager.default.temporaryDirectory.path + "/cardpress-test-" + UUID().uuidString
    private static let products =
        Bundle.main.bundleURL.pathExtension == "xctest"
        ? Bundle.main.bundleURL.deletingLastPathComponent() : Bundle.main.bundleURL

    init(_ files: [String: String] = [:]) throws {
        try FileManager.default.createDirectory(atPath: path, withIntermediateDirectories: true)
        for (name, text) in files { try write(name, Array(text.utf8)) }
    }

    deinit { try? FileManager.default.removeItem(atPath: path) }

    func write(_ name: String, _ bytes: some Sequence<UInt8>) throws {
        let url = URL(fileURLWithPath: path + "/" + name)
        try FileManager.default.createDirectory(at: url.deletingLastPathComponent(), withIntermediateDirectories: true)
        try Data(bytes).write(to: url)
    }

    func read(_ name: String) throws -> [UInt8] { Array(try Data(contentsOf: URL(fileURLWithPath: path + "/" + name))) }
    func text(_ name: String) throws -> String { String(decoding: try read(name), as: UTF8.self) }
    func bitmap(_ name: String) throws -> Bitmap { try Bitmap(file: read(name), name: name) }

    func list(_ folder: String = ".") -> [String] {
        ((try? FileManager.default.contentsOfDirectory(atPath: path + "/" + folder)) ?? []).filter {
            !$0.hasPrefix(".")
        }.sorted()
    }

    /// Runs a line of shell, with `cardpress` on the path.
    @discardableResult
    func run(_ line: String) throws -> Run {
        let script = "cd '\(path)'; PATH='\(Self.products.path)':$PATH; { \(line)\n} </dev/null >.stdout 2>.stderr"
        var (child, status) = (pid_t(), Int32())
        let words = ["bash", "-c", script].map { (word: String) in strdup(word) }
        let settings = ProcessInfo.processInfo.environment.map { strdup("\($0)=\($1)") }
        defer { for text in words + settings { free(text) } }
        // The test runner's threads block signals, and a child would inherit that.
        var (attributes, none) = (posix_spawnattr_t(), sigset_t())
        posix_spawnattr_init(&attributes)
        defer { posix_spawnattr_destroy(&attributes) }
        posix_spawnattr_setsigmask(&attributes, &none)
        posix_spawnattr_setflags(&attributes, Int16(POSIX_SPAWN_SETSIGMASK))
        try #require(posix_spawnp(&child, "bash", nil, &attributes, words + [nil], settings + [nil]) == 0)
        while waitpid(child, &status, 0) < 0, errno == EINTR {}
        return Run(
            status: status & 127 == 0 ? status >> 8 : -1, bytes: try read(".stdout"), errors: try text(".stderr"))
    }
}
