import CardPressBatch
import CardPressModel
import CardPressTextFormats

/// The JSON file from which Tabletop Simulator loads a deck.
/// Its keys are those of https://kb.tabletopsimulator.com/custom-content/save-file-format/.
struct SavedObject {
    /// A sheet of faces and its backs, which the game calls a custom deck.
    struct CustomDeck {
        let faceURL: String
        let backURL: String
        let columns: Int
        let rows: Int
        let shape: TabletopShape
        /// Whether the backs are a sheet like that of the faces, or else one picture for all cards.
        let hasUniqueBacks: Bool

        fileprivate var json: JSON {
            JSON(object: [
                "FaceURL": JSON(faceURL),
                "BackURL": JSON(backURL),
                "NumWidth": JSON(columns),
                "NumHeight": JSON(rows),
                // A card in a hand shows the last slot of the faces, and not its back.
                "BackIsHidden": JSON(false),
                "UniqueBack": JSON(hasUniqueBacks),
                "Type": JSON(shape.kind.rawValue),
            ])
        }
    }

    /// One copy of a card.
    private struct Copy {
        let id: Int
        let title: String
        let isSideways: Bool
        /// The member of `customDecks` that shows it.
        let customDeck: JSON.Member
    }

    /// A card's id is its sheet's number in the hundreds, plus its slot.
    private static let idsPerSheet = 100

    /// Face down, just above the middle of the table. Angles are in degrees.
    private static let transform = JSON(object: [
        "posX": JSON(0), "posY": JSON(1), "posZ": JSON(0),
        "rotX": JSON(0), "rotY": JSON(180), "rotZ": JSON(180),
        "scaleX": JSON(1), "scaleY": JSON(1), "scaleZ": JSON(1),
    ])

    private let name: String
    /// Each sheet under its number.
    private var customDecks: [JSON.Member] = []
    private var copies: [Copy] = []

    init(name: String) {
        self.name = name
    }

    var isEmpty: Bool { copies.isEmpty }

    /// Sheets count from 1.
    var nextSheetNumber: Int { customDecks.count + 1 }

    /// `cards` are those on the sheet, slot by slot.
    mutating func add(_ sheet: CustomDeck, showing cards: [CardSummary]) {
        let number = nextSheetNumber
        let member = JSON.Member(String(number), sheet.json)
        customDecks.append(member)

        for (slot, card) in cards.enumerated() {
            let copy = Copy(
                id: Self.idsPerSheet * number + slot, title: card.title, isSideways: sheet.shape.isSideways,
                customDeck: member)
            copies += repeatElement(copy, count: card.copies)
        }
    }

    var json: JSON {
        // The game has no deck of one card.
        let object = copies.count == 1 ? Self.cardObject(copies[0]) : deckObject
        return JSON(object: ["SaveName": JSON(name), "ObjectStates": JSON([object])])
    }

    private var deckObject: JSON {
        JSON(object: [
            "Name": JSON("DeckCustom"),
            "Nickname": JSON(name),
            "Transform": Self.transform,
            "SidewaysCard": JSON(copies.allSatisfy(\.isSideways)),
            "DeckIDs": JSON(copies.map { JSON($0.id) }),
            "CustomDeck": JSON(.object(customDecks)),
            "ContainedObjects": JSON(copies.map(Self.cardObject)),
        ])
    }

    private static func cardObject(_ copy: Copy) -> JSON {
        JSON(object: [
            "Name": JSON("Card"),
            "Nickname": JSON(copy.title),
            "Transform": transform,
            "CardID": JSON(copy.id),
            "SidewaysCard": JSON(copy.isSideways),
            "CustomDeck": JSON(.object([copy.customDeck])),
        ])
    }
}
