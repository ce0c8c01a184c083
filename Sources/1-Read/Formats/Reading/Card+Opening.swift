import CardPressModel
import CardPressSupport
import CardPressTextFormats

extension Card {
    /// Reads one card from a native or `.rwcard` file. `Renderer.check` gives its warnings.
    public init(contentsOfFile path: String) throws {
        try self.init(origin: Origin(file: path)) { try FileSource().openInput(path).blob() }
    }

    /// Reads one card from JSON whose paths are relative to `folder`.
    public init(json: String, folder: String = ".") throws {
        try self.init(origin: Origin(file: "<json>")) { Blob(Array(json.utf8)) }
        self.folder = folder
    }

    private init(origin: Origin, content: () throws -> Blob) throws {
        let file = origin.file ?? ""
        do {
            let text = try TextFile(content(), path: file)
            let json = try JSONParser.parse(text)
            guard json.items == nil, json["cards"] == nil, json[.data] == nil else {
                throw Failure(.invalidValue, "this is a deck, not one card", hint: "open it as a Deck")
            }
            self = try CardReader.read(json, origin: origin).soundCard()
        } catch {
            throw CardError(Diagnostic.all(in: error, at: Diagnostic.Location(file: file)))
        }
    }
}

extension ReadCard {
    /// The card, if it has no errors.
    func soundCard() throws(CardError) -> Card {
        guard let card, !diagnostics.hasErrors else { throw CardError(diagnostics) }
        return card
    }
}
