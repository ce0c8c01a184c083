import CardPressFormats
import CardPressModel
import CardPressSupport

extension Card {
    /// This card as the back of `front`. Its own keys win over those that it inherits, but it always takes the
    /// front's name and has no back.
    func inheriting(from front: Card) -> Card {
        var back = self
        back.name = front.name
        back.back = nil
        back.size = size ?? front.size
        back.dpi = dpi ?? front.dpi
        back.bleed = bleed ?? front.bleed
        back.language = language ?? front.language
        if frame == nil, framePath == nil {
            back.frame = front.frame
            back.framePath = front.framePath
            back.mirrorsFrame = true
        }

        // The front's paths start from its own folder.
        let frontFolder = folder == front.folder ? "." : FilePath.resolved(front.folder)
        back.fonts += front.fonts.map { FilePath.join(frontFolder, $0) }
        for (token, icon) in front.icons where icons[token] == nil {
            back.iconStyles[token] = front.iconStyles[token]
            switch icon {
            case .file(let path): back.icons[token] = .file(FilePath.join(frontFolder, path))
            case .bytes: back.icons[token] = icon
            }
        }
        return back
    }
}
