// swift-tools-version: 6.2
import PackageDescription

/// The names of modules are global in a build, so each has our prefix. Folders, and this file, use the short name.
func prefixed(_ name: String) -> String {
    name.hasPrefix("CardPress") ? name : "CardPress" + name
}

func dependencies(_ names: [String]) -> [Target.Dependency] {
    names.map { .target(name: prefixed($0)) }
}

/// A target whose files are in `Sources/<folder>/<name>`. docs/architecture.md says what each one does.
/// `uses` names every module that it imports: SwiftPM does not rebuild a target when an indirect dependency changes.
func module(_ name: String, in folder: String, uses: [String] = []) -> Target {
    .target(name: prefixed(name), dependencies: dependencies(uses), path: "Sources/\(folder)/\(name)")
}

/// A C library that the system provides. The Makefile reads the Debian packages from these calls.
func library(_ name: String, _ pkgConfig: String?, apt: String, brew: String?) -> Target {
    .systemLibrary(
        name: prefixed(name),
        path: "Sources/C/System/\(name)",
        pkgConfig: pkgConfig,
        providers: [.apt([apt]), .brew([brew].compactMap { $0 })])
}

/// The tests of one module, in `Tests/<name>Tests`.
func tests(of name: String, uses: [String] = []) -> Target {
    .testTarget(name: name + "Tests", dependencies: dependencies([name, "TestSupport"] + uses))
}

let base: [Target] = [
    module("Support", in: "Base", uses: ["CPlatform", "CUnicode", "CXXHash"]),
    module("Geometry", in: "Base", uses: ["Support", "CFreeType"]),
    module("Pixels", in: "Base", uses: ["Geometry", "Support"]),
    module("Colors", in: "Base", uses: ["Geometry", "Pixels", "Support", "CLCMS"]),
    module("Codecs", in: "Base", uses: ["Support", "CDeflate"]),
    module("Model", in: "Base", uses: ["Support"]),
]

let stages: [Target] = [
    module("TextFormats", in: "1-Read", uses: ["Model", "Support", "CExpat", "CMarkdown", "CUnicode", "CYAML"]),
    module("Tables", in: "1-Read", uses: ["Model", "Support", "TextFormats", "CMinizip"]),
    module("Formats", in: "1-Read", uses: ["Colors", "Geometry", "Model", "Support", "TextFormats"]),
    module(
        "Decoders", in: "1-Read", uses: ["Codecs", "Colors", "Geometry", "Pixels", "Support", "CCodecShims", "CWebP"]),
    // It needs the encoders, since librsvg takes the pictures inside a drawing only as files.
    module(
        "SVG", in: "1-Read",
        uses: [
            "Codecs", "Colors", "Decoders", "Encoders", "Geometry", "Pixels", "Support", "TextFormats", "CFontconfig",
            "CPlatform",
        ]),

    module("Resolve", in: "2-Resolve", uses: ["Formats", "Model", "Support", "Tables", "TextFormats"]),

    module(
        "Typesetting", in: "3-Layout",
        uses: [
            "Geometry", "Model", "Pixels", "Support", "CFontconfig", "CFonts", "CFreeType", "CHarfBuzz", "CHyphen",
            "CUnicode",
        ]),
    module(
        "Layout", in: "3-Layout",
        uses: ["Formats", "Geometry", "Model", "Pixels", "Resolve", "Scene", "Support", "Typesetting"]),
    module(
        "Scene", in: "3-Layout", uses: ["Geometry", "Model", "Pixels", "Support", "Typesetting"]),

    module(
        "Drawing", in: "4-Paint",
        uses: ["Geometry", "Model", "Pixels", "Raster", "Scene", "Support", "Typesetting"]),
    module("Raster", in: "4-Paint", uses: ["Geometry", "Model", "Pixels", "Support", "CFreeType", "CKernels"]),

    module(
        "Encoders", in: "5-Encode",
        uses: [
            "Codecs", "Colors", "Geometry", "Model", "Pixels", "Support", "CCodecShims", "CKernels", "CWebP", "CZlib",
        ]),
    module(
        "PDF", in: "5-Encode",
        uses: [
            "Codecs", "Colors", "Drawing", "Encoders", "Geometry", "Model", "Pixels", "Raster", "Scene", "Support",
            "Typesetting",
        ]),
]

let workflows: [Target] = [
    module(
        "Rendering", in: "Workflows",
        uses: [
            "Decoders", "Drawing", "Encoders", "Formats", "Geometry", "Layout", "Model", "Pixels", "Raster", "Resolve",
            "SVG", "Scene", "Support", "Typesetting",
        ]),
    module(
        "Batch", in: "Workflows",
        uses: [
            "Drawing", "Encoders", "Formats", "Geometry", "Layout", "Model", "Pages", "Raster", "Rendering", "Resolve",
            "Scene",
            "Support", "Tables", "TextFormats",
        ]),
    module(
        "Goldens", in: "Workflows",
        uses: [
            "Batch", "Decoders", "Drawing", "Encoders", "Formats", "Geometry", "Model", "Pages", "Rendering", "Resolve",
            "Scene", "Support", "TextFormats", "Typesetting",
        ]),
    module(
        "Printing", in: "Workflows",
        uses: [
            "Batch", "Drawing", "Encoders", "Formats", "Geometry", "Model", "PDF", "Raster", "Rendering", "Resolve",
            "Scene", "Support", "TextFormats",
        ]),
    module(
        "Pages", in: "Workflows",
        uses: ["Model", "Support", "TextFormats", "CAssets"]),
    module(
        "Store", in: "Workflows",
        uses: ["Codecs", "Decoders", "Formats", "Model", "Resolve", "SVG", "Support", "TextFormats"]),
]

let products: [Target] = [
    module(
        "CardPress", in: "Products",
        uses: [
            "Batch", "Drawing", "Formats", "Geometry", "Goldens", "Model", "Pages", "Printing", "Raster", "Rendering",
            "Scene", "Store", "Support", "TextFormats", "Typesetting",
        ]),
    module("CardPressTesting", in: "Products", uses: ["CardPress", "Goldens", "Model", "Rendering", "Support"]),
    // The command has no more than any other program, apart from the files of its starters.
    .executableTarget(
        name: "CardPressCLI", dependencies: dependencies(["CardPress", "CStarters"]),
        path: "Sources/Products/CardPressCLI", packageAccess: false),
]

let shims: [Target] = [
    module("CPlatform", in: "C"),
    module("CKernels", in: "C"),
    module("CUnicode", in: "C", uses: ["CICU"]),
    module("CCodecShims", in: "C", uses: ["CPNG", "CJPEG"]),
    module("CStarters", in: "C"),
    .target(name: prefixed("CAssets"), path: "Sources/C/CAssets", sources: ["assets.c"]),
    .target(name: prefixed("CFonts"), path: "Fonts", sources: ["fonts.c"]),
]

let libraries: [Target] = [
    library("CPNG", "libpng", apt: "libpng-dev", brew: "libpng"),
    library("CFreeType", "freetype2", apt: "libfreetype-dev", brew: "freetype"),
    library("CHarfBuzz", "harfbuzz", apt: "libharfbuzz-dev", brew: "harfbuzz"),
    library("CICU", "icu-uc", apt: "libicu-dev", brew: "icu4c"),
    library("CZlib", "zlib", apt: "zlib1g-dev", brew: "zlib"),
    library("CDeflate", "libdeflate", apt: "libdeflate-dev", brew: "libdeflate"),
    library("CJPEG", "libjpeg", apt: "libjpeg-dev", brew: "jpeg-turbo"),
    library("CWebP", "libwebp", apt: "libwebp-dev", brew: "webp"),
    library("CLCMS", "lcms2", apt: "liblcms2-dev", brew: "little-cms2"),
    library("CFontconfig", "fontconfig", apt: "libfontconfig-dev", brew: "fontconfig"),
    library("CMinizip", "minizip", apt: "libminizip-dev", brew: "minizip"),
    library("CExpat", "expat", apt: "libexpat1-dev", brew: "expat"),
    library("CYAML", "yaml-0.1", apt: "libyaml-dev", brew: "libyaml"),
    library("CMarkdown", "md4c", apt: "libmd4c-dev", brew: "md4c"),
    library("CHyphen", nil, apt: "libhyphen-dev", brew: nil),
    library("CXXHash", "libxxhash", apt: "libxxhash-dev", brew: "xxhash"),
]

let testTargets: [Target] = [
    .target(name: prefixed("TestSupport"), path: "Tests/TestSupport"),
    .target(
        name: prefixed("TestCards"),
        dependencies: dependencies(["Formats", "Model", "Rendering", "Support", "TestSupport", "TextFormats"]),
        path: "Tests/TestCards"),
    tests(of: "Support"),
    tests(of: "Geometry", uses: ["Support"]),
    tests(of: "Pixels", uses: ["Support"]),
    tests(of: "TextFormats", uses: ["Model", "Support"]),
    tests(of: "Tables", uses: ["Model", "Support", "TextFormats"]),
    tests(of: "Formats", uses: ["Geometry", "Model", "Support", "TextFormats"]),
    tests(of: "Resolve", uses: ["Formats", "Model", "Support"]),
    tests(of: "Typesetting", uses: ["Geometry", "Model", "Support"]),
    tests(
        of: "Layout",
        uses: ["Formats", "Geometry", "Model", "Pixels", "Resolve", "Scene", "Support", "Typesetting"]),
    tests(of: "Drawing", uses: ["Geometry", "Model", "Pixels", "Raster", "Scene"]),
    tests(of: "Raster", uses: ["Geometry", "Model", "Pixels", "Support"]),
    tests(
        of: "Codecs", uses: ["Colors", "Decoders", "Encoders", "Geometry", "Model", "Pixels", "Support", "CDeflate"]),
    tests(of: "PDF", uses: ["Geometry", "Support"]),
    tests(of: "SVG", uses: ["Decoders", "Geometry", "Pixels", "Support"]),
    tests(of: "Rendering", uses: ["Formats", "Model", "Raster", "Resolve", "Support", "TestCards", "Typesetting"]),
    tests(of: "Batch", uses: ["Model", "Rendering", "Resolve", "Support", "TestCards", "TextFormats"]),
    tests(
        of: "Goldens",
        uses: [
            "Batch", "Decoders", "Encoders", "Formats", "Geometry", "Model", "Rendering", "Support",
            "TestCards", "TextFormats",
        ]),
    tests(
        of: "Printing",
        uses: [
            "Batch", "Geometry", "Model", "PDF", "Rendering", "Support", "TestCards", "TextFormats",
        ]),
    tests(of: "Store", uses: ["CardPress", "Formats", "Model", "Rendering", "Support", "TestCards"]),
    tests(of: "CardPressTesting", uses: ["Goldens", "Model", "Rendering", "TestCards"]),
    // These start the command, and do not link it.
    .testTarget(
        name: "CardPressCLITests",
        dependencies: dependencies(["Model", "Rendering", "TestCards", "TestSupport", "TextFormats"]),
        exclude: ["Goldens"]),
    .testTarget(
        name: "CardPressTests",
        dependencies: dependencies(["CardPress", "CardPressTesting", "TestCards", "TestSupport"]),
        exclude: ["Goldens"]),
]

let package = Package(
    name: "cardpress",
    platforms: [.macOS(.v15)],
    products: [
        .library(name: "CardPress", targets: ["CardPress"]),
        .library(name: "CardPressTesting", targets: ["CardPressTesting"]),
        .executable(name: "cardpress", targets: ["CardPressCLI"]),
    ],
    targets: base + stages + workflows + products + shims + libraries + testTargets
)

// It links only with the fuzzer's runtime, so it is there only for `make fuzz`.
if Context.environment["CARDPRESS_FUZZ"] != nil {
    package.targets.append(
        .executableTarget(
            name: "Fuzz",
            dependencies: dependencies([
                "Decoders", "Drawing", "Encoders", "Formats", "Geometry", "Goldens", "Model", "PDF", "Rendering",
                "Resolve", "SVG", "Support", "Tables", "TextFormats",
            ]), path: "Tests/Fuzz", exclude: ["description.json", "run", "seeds"]))
}

// Only `make bench-library` and `make races` need it.
if Context.environment["CARDPRESS_BENCHMARK"] != nil {
    package.targets.append(
        .executableTarget(
            name: "LibraryBenchmark", dependencies: dependencies(["CardPress"]), path: "Benchmarks/Library"))
}
