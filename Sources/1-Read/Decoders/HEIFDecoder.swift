internal import CardPressCCodecShims
import CardPressCodecs
import CardPressColors
import CardPressPixels
import CardPressSupport

/// Reads the primary picture of one HEIC or AVIF file; both use the HEIF container. It is for one thread.
final class HEIFDecoder {
    /// A file starts with a box of a size, "ftyp", the major brand, a version, and any number of compatible brands.
    private enum TypeBox {
        static let fieldSize = 4
        static let nameOffset = 4
        static let majorBrandOffset = 8
        /// No real file lists more brands than fit in this.
        static let mostBytes = 256
    }

    /// Where an ICC profile's header names its colour space.
    private static let profileSpaceOffset = 16
    private static let avifBrands = ["avif", "avis"]
    /// The last two say only that it is HEIF.
    private static let heicBrands = ["heic", "heix", "heim", "heis", "hevc", "hevx", "mif1", "msf1"]

    /// Nil for any other file, such as a video in the same container.
    static func format(of bytes: [UInt8]) -> ImageFile.Format? {
        guard bytes.has("ftyp", at: TypeBox.nameOffset), let size = bytes.number(at: 0, size: TypeBox.fieldSize) else {
            return nil
        }
        let offsets = stride(from: TypeBox.majorBrandOffset, to: min(size, TypeBox.mostBytes), by: TypeBox.fieldSize)
        func lists(_ brand: String) -> Bool {
            offsets.contains { bytes.has(brand, at: $0) }
        }

        if avifBrands.contains(where: lists) { return .avif }
        return heicBrands.contains(where: lists) ? .heic : nil
    }

    /// Nil until a file has needed the library.
    static var loadedVersion: String? { Libheif.loadedVersion.withLock { $0 } }

    private let library: Libheif
    private let format: ImageFile.Format
    private let context: OpaquePointer
    /// Of the primary image.
    private var handle: OpaquePointer?

    init(_ bytes: [UInt8], format: ImageFile.Format) throws(ImageProblem) {
        library = try Libheif.shared.mapError(ImageProblem.missingLibrary).get()
        guard let context = library.makeContext() else { throw .outOfMemory }
        self.context = context
        self.format = format

        try check(library.read(context, bytes, bytes.count, nil))
        try check(library.primaryHandle(context, &handle))
    }

    deinit {
        if let handle { library.releaseHandle(handle) }
        library.freeContext(context)
    }

    /// libheif applies the container's own rotation, mirroring and crop. An EXIF orientation only repeats those.
    var header: ImageFile {
        ImageFile(
            format: format, width: Int(library.handleWidth(handle)), height: Int(library.handleHeight(handle)),
            isOpaque: library.hasAlpha(handle) == 0, orientation: .upright)
    }

    /// A profile wins over code points. A file may have both, and then the code points only tell how to undo YCbCr.
    private var colorTransform: ColorTransform? {
        var profile = [UInt8](repeating: 0, count: library.profileSize(handle))
        guard !profile.isEmpty, library.copyProfile(handle, &profile).code == Libheif.success else {
            return codedSpace.flatMap { .needed(from: .rgb($0), layout: .rgba) }
        }
        return .needed(from: .icc(profile), layout: profile.has("GRAY", at: Self.profileSpaceOffset) ? .grey : .rgba)
    }

    /// The colour space that it names by the numbers of ITU-T H.273. A number that is not known stands for sRGB's.
    private var codedSpace: RGBSpace? {
        var profile: UnsafeMutablePointer<cp_heif_nclx>?
        guard library.codePoints(handle, &profile).code == Libheif.success, let profile else { return nil }
        defer { library.freeCodePoints(profile) }
        return RGBSpace(
            RGBSpace.Primaries.byCode[UInt8(clamping: profile.pointee.primaries)] ?? .sRGB,
            transfer: TransferFunction(code: UInt8(clamping: profile.pointee.transfer)) ?? .sRGB)
    }

    /// Writes upright sRGB with straight alpha at 8 bits, whatever the file's depth.
    func decode(into pixmap: Pixmap) throws(ImageProblem) {
        var image: OpaquePointer?
        try check(library.decode(handle, &image, Libheif.rgbColorSpace, Libheif.rgbaChroma, nil))
        defer { library.releaseImage(image) }

        let channel = Libheif.interleavedChannel
        var stride: Int32 = 0
        let rowBytes = pixmap.width * Pixmap.bytesPerPixel
        guard let rows = library.plane(image, channel, &stride),
            Int(library.imageWidth(image, channel)) == pixmap.width,
            Int(library.imageHeight(image, channel)) == pixmap.height,
            Int(stride) >= rowBytes
        else { throw .damaged(format, detail: "its pixels are not of the size that its header gives") }

        for y in 0..<pixmap.height {
            (pixmap.bytes + y * rowBytes).update(from: rows + y * Int(stride), count: rowBytes)
        }
        if library.isPremultiplied(handle) != 0 { Pixmap.unpremultiply(pixmap.pixels, count: pixmap.count) }
        colorTransform?.convert(pixmap)
    }

    private func check(_ error: cp_heif_error) throws(ImageProblem) {
        guard error.code != Libheif.success else { return }
        let detail = error.message.map { String(cString: $0).singleSpaced.printable } ?? "libheif gives no reason"

        if error.code == Libheif.memoryError { throw .outOfMemory }
        if error.subcode == Libheif.unsupportedCodec || error.code == Libheif.pluginError {
            let codec = format == .heic ? "libde265" : "dav1d"
            let plugin = SystemPackage(codec, debian: "libheif-plugin-\(codec)")
            throw .missingLibrary(
                Failure(
                    .missingLibrary, "libheif has no decoder for it (\(detail))",
                    hint: "install \(plugin.spelling)"))
        }
        if format == .heic, !library.readsIOS18 { throw .refusedByOldLibheif(version: library.version, detail: detail) }
        if error.code == Libheif.unsupportedFeature { throw .unsupportedVariant(format, detail: detail) }
        throw .damaged(format, detail: detail)
    }
}

/// The calls of libheif, which is loaded when they are first needed.
private struct Libheif: Sendable {
    typealias Object = OpaquePointer?
    typealias Out<Value> = UnsafeMutablePointer<Value>

    static let shared = Result { () throws(Failure) in try Libheif() }
    static let loadedVersion = Locked<String?>(nil)

    // These are from the enumerations of heif.h.
    static let success: Int32 = 0
    static let unsupportedFeature: Int32 = 4
    static let memoryError: Int32 = 6
    static let pluginError: Int32 = 11
    static let unsupportedCodec: Int32 = 3000
    static let rgbColorSpace: Int32 = 1
    static let rgbaChroma: Int32 = 11
    static let interleavedChannel: Int32 = 10

    /// Release 1.18.0, with a byte for each part.
    private static let firstForIOS18: UInt32 = 0x0112_0000

    let version: String
    let readsIOS18: Bool

    let makeContext: @convention(c) () -> Object
    let freeContext: @convention(c) (Object) -> Void
    let read: @convention(c) (Object, UnsafeRawPointer, Int, Object) -> cp_heif_error
    let primaryHandle: @convention(c) (Object, Out<Object>) -> cp_heif_error
    let releaseHandle: @convention(c) (Object) -> Void
    let handleWidth: @convention(c) (Object) -> Int32
    let handleHeight: @convention(c) (Object) -> Int32
    let hasAlpha: @convention(c) (Object) -> Int32
    let isPremultiplied: @convention(c) (Object) -> Int32
    let profileSize: @convention(c) (Object) -> Int
    let copyProfile: @convention(c) (Object, UnsafeMutableRawPointer) -> cp_heif_error
    let codePoints: @convention(c) (Object, Out<Out<cp_heif_nclx>?>) -> cp_heif_error
    let freeCodePoints: @convention(c) (Out<cp_heif_nclx>) -> Void
    let decode: @convention(c) (Object, Out<Object>, Int32, Int32, Object) -> cp_heif_error
    let releaseImage: @convention(c) (Object) -> Void
    let imageWidth: @convention(c) (Object, Int32) -> Int32
    let imageHeight: @convention(c) (Object, Int32) -> Int32
    let plane: @convention(c) (Object, Int32, Out<Int32>) -> UnsafePointer<UInt8>?

    private init() throws(Failure) {
        let library = try SharedLibrary("libheif", version: 1, from: SystemPackage("libheif", debian: "libheif1"))
        makeContext = try library.symbol("heif_context_alloc")
        freeContext = try library.symbol("heif_context_free")
        read = try library.symbol("heif_context_read_from_memory")
        primaryHandle = try library.symbol("heif_context_get_primary_image_handle")
        releaseHandle = try library.symbol("heif_image_handle_release")
        handleWidth = try library.symbol("heif_image_handle_get_width")
        handleHeight = try library.symbol("heif_image_handle_get_height")
        hasAlpha = try library.symbol("heif_image_handle_has_alpha_channel")
        isPremultiplied = try library.symbol("heif_image_handle_is_premultiplied_alpha")
        profileSize = try library.symbol("heif_image_handle_get_raw_color_profile_size")
        copyProfile = try library.symbol("heif_image_handle_get_raw_color_profile")
        codePoints = try library.symbol("heif_image_handle_get_nclx_color_profile")
        freeCodePoints = try library.symbol("heif_nclx_color_profile_free")
        decode = try library.symbol("heif_decode_image")
        releaseImage = try library.symbol("heif_image_release")
        imageWidth = try library.symbol("heif_image_get_width")
        imageHeight = try library.symbol("heif_image_get_height")
        plane = try library.symbol("heif_image_get_plane_readonly")

        let versionText: @convention(c) () -> UnsafePointer<CChar> = try library.symbol("heif_get_version")
        let versionNumber: @convention(c) () -> UInt32 = try library.symbol("heif_get_version_number")
        version = String(cString: versionText())
        readsIOS18 = versionNumber() >= Self.firstForIOS18
        let loaded = version
        Self.loadedVersion.withLock { $0 = loaded }

        // This loads the decoders that are plugins. One that fails to load is reported by the file that needs it.
        // Releases before 1.13 have neither plugins nor this call.
        typealias Start = @convention(c) (Object) -> cp_heif_error
        if let start = try? library.symbol("heif_init") as Start { _ = start(nil) }
    }
}
