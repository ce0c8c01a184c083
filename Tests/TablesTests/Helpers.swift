import CardPressModel
import CardPressSupport
import CardPressTables

func table(
    _ text: String, path: String = "a.csv", wanted: Set<String> = [], options: TableOptions = TableOptions()
) throws -> Table {
    try Table(Blob(Array(text.utf8)), path: path, options: options, wanted: wanted)
}

func records(_ text: String, path: String = "a.csv") throws -> Records {
    try Records(Blob(Array(text.utf8)), path: path, sheet: nil, options: TableOptions(), wanted: [])
}

extension Table {
    var cells: [[String]] { rows().map(\.cells) }
}

extension Records {
    /// Each as its place and its cause.
    var problems: [String] {
        all().flatMap(\.problems).map { "\($0.location?.description ?? "nowhere"): \($0.message)" }
    }
}
