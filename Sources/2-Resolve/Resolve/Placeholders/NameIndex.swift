import CardPressSupport

/// A list whose elements are found by name, letter case aside, in a time that does not grow with its length.
struct NameIndex<Element: Sendable>: Sendable {
    /// Up to this many are compared sooner than one name is folded.
    private static var longestScan: Int { 8 }

    private(set) var elements: [Element] = []
    private var names: [String] = []
    private var placesByFoldedName: [String: [Int]] = [:]

    init() {}

    init(_ elements: some Sequence<Element>, by nameOf: (Element) -> String) {
        for element in elements {
            append(element, named: nameOf(element))
        }
    }

    mutating func append(_ element: Element, named name: String) {
        elements.append(element)
        names.append(name)
        guard names.count > Self.longestScan else { return }

        let firstNew = placesByFoldedName.isEmpty ? 0 : names.count - 1
        for place in firstNew..<names.count {
            placesByFoldedName[names[place].caseFolded, default: []].append(place)
        }
    }

    /// That of the last element with this name in any letter case.
    func lastPlace(of name: String) -> Int? {
        guard names.count > Self.longestScan else { return names.lastIndex(where: name.equalsIgnoringCase) }
        return placesByFoldedName[name.caseFolded]?.last
    }

    /// The last of those whose spelling comes closest.
    func element(named name: String) -> Element? {
        let place =
            names.count > Self.longestScan
            ? placesByFoldedName[name.caseFolded]?.last(named: name) { names[$0] }
            : names.indices.last(named: name) { names[$0] }
        return place.map { elements[$0] }
    }
}
