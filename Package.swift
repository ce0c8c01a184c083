// swift-tools-version: 6.3
import PackageDescription

/// A target whose files are in `Sources/<folder>/<name>`. docs/architecture.md says what each one does.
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
    module("Support", in: "Base", uses: ["CPlatform", "CXXHash"]),
    module("Geometry", in: "Base", uses: ["Support", "CFreeType"]),
    module("Pixels", in: "Base", uses: ["Geometry"]),
    module("CardModel", in: "Base"),
]

let stages: [Target] = [
    module("TextFormats", in: "1-Read", uses: ["CardModel", "Support", "CUnicode"]),
    module("Tables", in: "1-Read", uses: ["TextFormats", "CMinizip", "CExpat"]),
    module("CardFormats", in: "1-Read", uses: ["TextFormats"]),

    module("Resolve", in: "2-Resolve", uses: ["CardFormats", "Tables"]),

    module("Typesetting", in: "3-Layout", uses: ["Pixels", "CFonts", "CHarfBuzz", "CUnicode", "CFontconfig"]),
    module("Layout", in: "3-Layout", uses: ["Resolve", "Typesetting", "Scene"]),
    module("Scene", in: "3-Layout", uses: ["CardFormats", "Typesetting"]),

    module("Drawing", in: "4-Paint", uses: ["Scene", "Raster"]),
    module("Raster", in: "4-Paint", uses: ["Pixels", "CKernels"]),

    module(
        "ImageCodecs", in: "5-Encode",
        uses: ["Pixels", "CKernels", "CCodecShims", "CISAL", "CDeflate", "CWebP", "CLCMS"]),
]

let workflows: [Target] = [
    module("Rendering", in: "Workflows", uses: ["Resolve", "Layout", "Drawing", "ImageCodecs"]),
    module("Batch", in: "Workflows", uses: ["Rendering"]),
    module("Goldens", in: "Workflows", uses: ["Batch"]),
    module("Printing", in: "Workflows", uses: ["Batch"]),
    module("Pages", in: "Workflows", uses: ["Batch", "Goldens", "CAssets"]),
    module("Store", in: "Workflows", uses: ["Resolve", "ImageCodecs"]),
]

let products: [Target] = [
    module("CardPress", in: "Products", uses: ["Batch", "Goldens", "Store"]),
    module("CardPressTesting", in: "Products", uses: ["CardPress"]),
    .executableTarget(
        name: "CardPressCLI", dependencies: ["Batch", "Goldens", "Printing", "Pages"],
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
    library("CISAL", "libisal", apt: "libisal-dev", brew: "isa-l"),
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
    .target(name: "CardTestSupport", dependencies: ["Rendering", "TestSupport"], path: "Tests/CardTestSupport"),
    tests(of: "Support"),
    tests(of: "Geometry"),
    tests(of: "Pixels"),
    tests(of: "TextFormats"),
    tests(of: "Tables"),
    tests(of: "CardFormats"),
    tests(of: "Resolve"),
    tests(of: "Typesetting"),
    tests(of: "Layout"),
    tests(of: "Drawing"),
    tests(of: "Raster"),
    tests(of: "ImageCodecs"),
    tests(of: "Rendering", uses: ["CardTestSupport"]),
    tests(of: "Batch", uses: ["CardTestSupport"]),
    tests(of: "Goldens", uses: ["CardTestSupport"]),
    tests(of: "Printing", uses: ["CardTestSupport"]),
    tests(of: "Pages", uses: ["CardTestSupport"]),
    tests(of: "Store", uses: ["CardTestSupport"]),
    tests(of: "CardPressTesting", uses: ["CardTestSupport"]),
    // These start the command, and do not link it.
    .testTarget(name: "CardPressCLITests", dependencies: ["CardTestSupport"]),
    .testTarget(name: "CardPressTests", dependencies: ["CardPressTesting", "CardTestSupport"], exclude: ["Goldens"]),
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
        .executableTarget(name: "Fuzz", dependencies: ["Rendering"], path: "Tests/Fuzz", exclude: ["run"]))
}
