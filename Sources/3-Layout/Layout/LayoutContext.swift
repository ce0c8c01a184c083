/// What is the same for every element of a card.
struct LayoutContext {
    let units: Units
    let assets: any LayoutAssets
    /// For texts whose card names none.
    let language: String?
}
