import CardPressDrawing
import CardPressModel
import CardPressScene
import CardPressTypesetting

/// One side of a card, settled and ready to paint.
package struct LaidOutFace: Sendable {
    /// What it was made from.
    package let loaded: LoadedFace
    package let scene: CardScene
    package let drawing: CardDrawing
    /// With an error among them, it must not be painted.
    package let diagnostics: [Diagnostic]

    /// The PostScript names of the installed fonts that it uses, which another machine may lack.
    package var systemFonts: [String] {
        let fonts = (drawing.elements.map(\.placed) + drawing.maskElements).flatMap { $0.text?.fonts ?? [] }
        let installed = fonts.filter { $0.source == .system }.map(\.names.postScript)
        return Set(installed + loaded.systemFontsOfImages).sorted()
    }
}
