// The public types live with the code that implements them. Importing CardPress gives them all, and nothing else,
// since whatever else these modules declare is `package` or internal.

@_exported import CardPressBatch  // Deck, DeckJob, DeckWatcher, CardTemplate
@_exported import CardPressFormats  // Card and its elements
@_exported import CardPressGoldens  // Tolerance, PictureComparison, GoldenOptions, GoldenResults
@_exported import CardPressModel  // Length, Paint, Side, Diagnostic, CardError
@_exported import CardPressPrinting  // PrintOptions, SheetKind
@_exported import CardPressRendering  // Bitmap, PictureFormat
@_exported import CardPressStore  // CardStore
