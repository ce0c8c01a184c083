// swift-tools-version: 6.3
import PackageDescription

/// A target whose files are in `Sources/<folder>/<name>`. docs/architecture.md says what each one does.
/// `uses` names every module that it imports: SwiftPM does not rebuild a target when an indirect dependency changes.
func module(_ name: String, in folder: String, uses: [Target.Dependency] = []) -> Target {
    .target(name: name, dependencies: uses, path: "Sources/\(folder)/\(name)")
}

/// A C library that the system provides. The Makefile reads the Debian packages from these calls.
func library(_ name: String, _ pkgConfig: String, apt: String, brew: String) -> Target {
    .systemLibrary(
        name: name,
        path: "Sources/C/System/\(name)",
        pkgConfig: pkgConfig,
        providers: [.apt([apt]), .brew([brew])])
}

/// The tests of one module, in `Tests/<name>Tests`.
func tests(of name: String, uses: [Target.Dependency] = []) -> Target {
    .testTarget(name: name + "Tests", dependencies: [.byName(name: name), "TestSupport"] + uses)
}

let base: [Target] = [
    module("Support", in: "Base", uses: ["CPlatform", "CUnicode", "CXXHash"]),
    module("Geometry", in: "Base", uses: ["Support", "CFreeType"]),
    module("Pixels", in: "Base", uses: ["Geometry", "Support"]),
    module("CardModel", in: "Base", uses: ["Support"]),
]

let stages: [Target] = [
    module("TextFormats", in: "1-Read", uses: ["CardModel", "Support", "CUnicode"]),
    module("Tables", in: "1-Read", uses: ["CardModel", "Support", "TextFormats", "CExpat", "CMinizip"]),
    module("CardFormats", in: "1-Read", uses: ["CardModel", "Geometry", "Support", "TextFormats"]),

    module("Resolve", in: "2-Resolve", uses: ["CardFormats", "CardModel", "Support", "Tables", "TextFormats"]),

    module(
        "Typesetting", in: "3-Layout",
        uses: ["Geometry", "Pixels", "Support", "CFontconfig", "CFonts", "CFreeType", "CHarfBuzz", "CUnicode"]),
    module(
        "Layout", in: "3-Layout",
        uses: ["CardFormats", "CardModel", "Geometry", "Pixels", "Resolve", "Scene", "Support", "Typesetting"]),
    module(
        "Scene", in: "3-Layout", uses: ["CardFormats", "CardModel", "Geometry", "Pixels", "Support", "Typesetting"]),

    module(
        "Drawing", in: "4-Paint",
        uses: ["CardFormats", "CardModel", "Geometry", "Pixels", "Raster", "Scene", "Support", "Typesetting"]),
    module("Raster", in: "4-Paint", uses: ["Geometry", "Pixels", "Support", "CFreeType", "CKernels"]),

    module(
        "ImageCodecs", in: "5-Encode",
        uses: ["Geometry", "Pixels", "Support", "CCodecShims", "CDeflate", "CKernels", "CLCMS", "CWebP", "CZlib"]),
    module(
        "SVG", in: "5-Encode",
        uses: [
            "CardFormats", "CardModel", "Geometry", "ImageCodecs", "Pixels", "Support", "TextFormats", "CExpat",
            "CFontconfig", "CPlatform",
        ]),
]

let workflows: [Target] = [
    module(
        "Rendering", in: "Workflows",
        uses: [
            "CardFormats", "CardModel", "Drawing", "Geometry", "ImageCodecs", "Layout", "Pixels", "Raster", "Resolve",
            "SVG", "Scene", "Support", "Typesetting",
        ]),
    module(
        "Batch", in: "Workflows",
        uses: [
            "CardFormats", "CardModel", "Drawing", "Geometry", "ImageCodecs", "Raster", "Rendering", "Resolve", "Scene",
            "Support", "Tables", "TextFormats",
        ]),
    module(
        "Goldens", in: "Workflows",
        uses: [
            "Batch", "CardFormats", "CardModel", "Drawing", "Geometry", "ImageCodecs", "Rendering", "Resolve", "Scene",
            "Support", "TextFormats", "Typesetting",
        ]),
    module(
        "Printing", in: "Workflows",
        uses: [
            "Batch", "CardModel", "Drawing", "Geometry", "ImageCodecs", "Raster", "Rendering", "Scene", "Support",
            "TextFormats",
        ]),
    module(
        "Pages", in: "Workflows",
        uses: [
            "Batch", "CardFormats", "CardModel", "Geometry", "Goldens", "ImageCodecs", "Support", "TextFormats",
            "CAssets",
        ]),
    module(
        "Store", in: "Workflows",
        uses: ["CardFormats", "CardModel", "ImageCodecs", "Resolve", "SVG", "Support", "TextFormats"]),
]

let products: [Target] = [
    module(
        "CardPress", in: "Products",
        uses: [
            "Batch", "CardFormats", "CardModel", "Drawing", "Geometry", "Goldens", "Pages", "Printing", "Raster",
            "Rendering", "Scene", "Store", "Support", "Typesetting",
        ]),
    module("CardPressTesting", in: "Products", uses: ["CardModel", "CardPress", "Goldens", "Rendering", "Support"]),
    .executableTarget(
        name: "CardPressCLI",
        dependencies: [
            "Batch", "CardFormats", "CardModel", "CardPress", "Drawing", "Goldens", "Pages", "Printing", "Rendering",
            "Support", "Tables", "TextFormats", "Typesetting",
        ],
        path: "Sources/Products/CardPressCLI"),
]

let shims: [Target] = [
    module("CPlatform", in: "C"),
    module("CKernels", in: "C"),
    module("CUnicode", in: "C", uses: ["CICU"]),
    module("CCodecShims", in: "C", uses: ["CPNG", "CJPEG"]),
    .target(name: "CAssets", path: "Sources/C/CAssets", sources: ["assets.c"]),
    .target(name: "CFonts", path: "Fonts", sources: ["fonts.c"]),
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
    library("CXXHash", "libxxhash", apt: "libxxhash-dev", brew: "xxhash"),
]

let testTargets: [Target] = [
    .target(name: "TestSupport", path: "Tests/TestSupport"),
    .target(
        name: "CardTestSupport",
        dependencies: ["CardFormats", "CardModel", "Rendering", "Support", "TestSupport", "TextFormats"],
        path: "Tests/CardTestSupport"),
    tests(of: "Support"),
    tests(of: "Geometry", uses: ["Support"]),
    tests(of: "Pixels", uses: ["Support"]),
    tests(of: "TextFormats", uses: ["CardModel", "Support"]),
    tests(of: "Tables", uses: ["CardModel", "Support", "TextFormats"]),
    tests(of: "CardFormats", uses: ["CardModel", "Geometry", "Support", "TextFormats"]),
    tests(of: "Resolve", uses: ["CardModel", "Support"]),
    tests(of: "Typesetting", uses: ["Geometry", "Support"]),
    tests(
        of: "Layout",
        uses: ["CardFormats", "CardModel", "Geometry", "Pixels", "Resolve", "Scene", "Support", "Typesetting"]),
    tests(of: "Drawing", uses: ["CardFormats", "CardModel", "Geometry", "Pixels", "Raster", "Scene"]),
    tests(of: "Raster", uses: ["Geometry", "Pixels", "Support"]),
    tests(of: "ImageCodecs", uses: ["Geometry", "Pixels", "Support", "CDeflate"]),
    tests(of: "SVG", uses: ["Geometry", "ImageCodecs", "Pixels", "Support"]),
    tests(of: "Rendering", uses: ["CardModel", "CardTestSupport", "Raster", "Resolve", "Support", "Typesetting"]),
    tests(of: "Batch", uses: ["CardModel", "CardTestSupport", "Rendering", "Resolve", "Support"]),
    tests(
        of: "Goldens",
        uses: [
            "Batch", "CardModel", "CardTestSupport", "Geometry", "ImageCodecs", "Rendering", "Support", "TextFormats",
        ]),
    tests(
        of: "Printing",
        uses: ["Batch", "CardModel", "CardTestSupport", "Geometry", "ImageCodecs", "Rendering", "Support"]),
    tests(of: "Pages", uses: ["Batch", "CardModel", "CardTestSupport", "Goldens", "Rendering", "Support"]),
    tests(of: "Store", uses: ["Batch", "CardFormats", "CardModel", "CardTestSupport", "Rendering", "Support"]),
    tests(of: "CardPressTesting", uses: ["CardModel", "CardTestSupport", "Goldens", "Rendering"]),
    // These start the command, and do not link it.
    .testTarget(
        name: "CardPressCLITests", dependencies: ["CardModel", "CardTestSupport", "Rendering", "TestSupport"],
        exclude: ["Goldens"]),
    .testTarget(
        name: "CardPressTests", dependencies: ["CardPress", "CardPressTesting", "CardTestSupport", "TestSupport"],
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
            dependencies: [
                "CardFormats", "CardModel", "Drawing", "Goldens", "ImageCodecs", "Rendering", "Resolve", "SVG",
                "Support", "Tables", "TextFormats",
            ], path: "Tests/Fuzz", exclude: ["description.json", "run", "seeds"]))
}

// Only `make bench-library` and `make races` need it.
if Context.environment["CARDPRESS_BENCHMARK"] != nil {
    package.targets.append(
        .executableTarget(name: "LibraryBenchmark", dependencies: ["CardPress"], path: "Benchmarks/Library"))
}
