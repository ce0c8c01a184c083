// The public types live with the code that implements them. Importing CardPress gives them all, and nothing else,
// since whatever else these modules declare is `package` or internal.

@_exported import Batch  // Deck, CardTemplate
@_exported import CardFormats  // Card's JSON and Codable
@_exported import CardModel  // Card and its parts, Side, Diagnostic, CardError
@_exported import Goldens  // Tolerance, PictureComparison, GoldenResults
@_exported import Printing  // PrintOptions, SheetKind
@_exported import Rendering  // Bitmap, PictureFormat
@_exported import Store  // CardStore
