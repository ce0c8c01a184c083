import CardPressModel
import CardPressRendering
import CardPressTypesetting

/// A font that a card can name, as `cardpress fonts` lists it.
public struct AvailableFont: Sendable, Equatable {
    /// Its PostScript name, such as `Inter-BoldItalic`.
    public let name: String
    /// Such as `Inter`.
    public let family: String
    /// Such as `Bold Italic`.
    public let style: String
    /// Nil if it is bundled, or was given as bytes.
    public let path: String?
}

extension Renderer {
    /// The fonts of the options, then the bundled ones and then those of the machine, in the order of searching.
    public func availableFonts() throws -> [AvailableFont] {
        try engine.refreshFonts()
        return engine.fonts.common.all.map {
            AvailableFont(name: $0.names.postScript, family: $0.names.family, style: $0.names.style, path: $0.path)
        }
    }
}
