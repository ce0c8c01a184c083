// swift-tools-version: 6.3
import PackageDescription

func library(_ name: String, _ pkgConfig: String, apt: String, brew: String) -> Target {
    .systemLibrary(
        name: name, path: "Sources/System/\(name)", pkgConfig: pkgConfig, providers: [.apt([apt]), .brew([brew])])
}

let package = Package(
    name: "cardpress",
    platforms: [.macOS(.v15)],
    products: [
        .library(name: "CardPress", targets: ["CardPress"]),
        .library(name: "CardPressTesting", targets: ["CardPressTesting"]),
        .executable(name: "cardpress", targets: ["CardPressCLI"]),
    ],
    targets: [
        .target(name: "Support", dependencies: ["CPlatform", "CXXHash"]),
        .target(name: "CardModel"),
        .target(name: "CardFormats", dependencies: ["CardModel", "Support", "CUnicode", "CMinizip", "CExpat"]),
        .target(name: "Raster", dependencies: ["Support", "CKernels", "CFreeType"]),
        .target(
            name: "ImageCodecs", dependencies: ["Raster", "CCodecShims", "CISAL", "CDeflate", "CWebP", "CLCMS"]),
        .target(name: "Typesetting", dependencies: ["Raster", "CFonts", "CHarfBuzz", "CUnicode", "CFontconfig"]),
        .target(name: "CardPress", dependencies: ["CardFormats", "ImageCodecs", "Typesetting", "CAssets"]),
        .target(name: "CardPressTesting", dependencies: ["CardPress"]),
        .executableTarget(name: "CardPressCLI", dependencies: ["CardPress"]),
        .testTarget(name: "CardPressTests", dependencies: ["CardPressTesting"], exclude: ["Goldens", "Samples"]),

        .target(name: "CPlatform"),
        .target(name: "CKernels"),
        .target(name: "CUnicode", dependencies: ["CICU"]),
        .target(name: "CCodecShims", dependencies: ["CPNG", "CJPEG"]),
        .target(name: "CAssets", sources: ["assets.c"]),
        .target(name: "CFonts", path: "Fonts", sources: ["fonts.c"]),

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
)

// It links only with the fuzzer's runtime, so it is there only for `make fuzz`.
if Context.environment["CARDPRESS_FUZZ"] != nil {
    package.targets.append(
        .executableTarget(name: "Fuzz", dependencies: ["CardPress"], path: "Tests/Fuzz", exclude: ["run"]))
}
