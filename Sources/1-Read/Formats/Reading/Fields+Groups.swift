import CardPressModel
import CardPressSupport
import CardPressTextFormats

/// The keys that groups share with cards, with texts, or with every element.
extension Fields {
    private static let shares = 0.0...1e9

    func arrangement() -> Arrangement {
        var arrangement = Arrangement(padding: padding())
        arrangement.stack = read(.stack) { try $0.asChoice() }
        arrangement.gap = read(.gap) { try $0.asSize() } ?? arrangement.gap
        arrangement.alignItems = read(.alignItems) { try $0.asChoice() } ?? arrangement.alignItems
        arrangement.justifyContent = read(.justifyContent) { try $0.asChoice() } ?? arrangement.justifyContent
        arrangement.wraps = read(.wrap) { try $0.asFlag() } ?? arrangement.wraps

        if !has(.stack) { warn(ofIdle: .gap, .alignItems, .justifyContent, .wrap, without: #"a "stack""#) }
        return arrangement
    }

    /// One length, a pair, or an object with a length for each side.
    func padding(_ key: Key = .padding) -> Padding {
        guard let value = self[key] else { return Padding(0) }
        guard value.members != nil, value.pair == nil, let sides = object(key, keys: .padding) else {
            return read(key, Self.evenPadding) ?? Padding(0)
        }

        func side(_ key: Key) -> Length { sides.read(key) { try $0.asSize() } ?? 0 }
        return Padding(top: side(.top), right: side(.right), bottom: side(.bottom), left: side(.left))
    }

    func panel() -> Panel {
        var panel = Panel(paint(.backgroundColor))
        (panel.frame, panel.framePath) = frame()
        panel.cornerRadii = read(.cornerRadius) { try $0.asCornerRadii() }
        return panel
    }

    func flex() -> Flex {
        var flex = Flex()
        flex.grow = read(.grow) { try $0.asNumber(in: Self.shares) } ?? flex.grow
        flex.alignSelf = read(.alignSelf) { $0.isAuto ? nil : try $0.asChoice() } ?? nil
        flex.minSize = read(.minSize) { try $0.asBoxSize(standard: .auto) } ?? flex.minSize
        flex.maxSize = read(.maxSize) { try $0.asBoxSize(standard: .auto) } ?? flex.maxSize
        return flex
    }

    /// Those of `with` or `variables`.
    func fieldValues(_ key: Key) -> [String: FieldValue] {
        let members = read(key) { try $0.asFields() } ?? []
        return Dictionary(members.map { ($0.key, FieldValue(json: $0.value)) }) { _, last in last }
    }

    private static func evenPadding(_ json: JSON) throws -> Padding {
        if json.text != nil { return Padding(try json.asSize()) }
        guard json.pair != nil else {
            throw json.mismatch(
                "a padding", #"write a length, [x, y] or {"top": a, "right": b, "bottom": c, "left": d}"#)
        }
        let pair = try json.asSizePair(standard: [0, 0])
        return Padding(x: pair.x, y: pair.y)
    }
}
