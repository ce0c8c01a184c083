/// What is the same for every element of a card.
struct LayoutContext {
    let units: Units
    let assets: any LayoutAssets
    /// For texts whose card names none.
    let language: String?
    /// What the letters on both sides of the card suggest, or else empty.
    let likelyLanguage: String
}
