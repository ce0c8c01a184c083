import CardPressModel

/// The keys that one kind of object may have. A test keeps these and docs/card.schema.json in step.
package struct KeySet: Sendable {
    /// In the order in which messages list them.
    private let keys: [Key]
    private let members: KeyMask

    private init(_ keys: [Key]) {
        self.keys = keys
        members = keys.reduce(into: KeyMask()) { $0.insert($1) }
    }

    package var names: [String] { keys.map(\.rawValue) }

    func contains(_ key: Key) -> Bool { members.contains(key) }

    func meets(_ other: KeyMask) -> Bool { members.meets(other) }

    private static let arrangement: [Key] = [.stack, .gap, .alignItems, .justifyContent, .wrap, .padding]
    private static let panel: [Key] = [.backgroundColor, .frame, .cornerRadius]
    fileprivate static let textStyle: [Key] = [
        .textColor, .textFont, .fontSize, .minFontSize, .lineLimit, .alignment, .verticalAlignment, .lineHeight,
        .letterSpacing, .language, .markup, .fontWeight, .fontFeatures, .fontVariations, .paragraphSpacing, .overflow,
        .showIcons,
    ]
    static let effects: KeySet = KeySet([
        .tint, .duotone, .saturation, .brightness, .contrast, .blur, .mask, .blendMode,
    ])

    package static let card: KeySet = KeySet(
        [
            .schema, .version, .id, .name, .tags, .count, .size, .dpi, .bleed, .cornerRadius, .backgroundColor, .fonts,
            .icons, .back, .elements, .data, .lookups, .styles, .include, .variables, .snap, .frame,
        ] + arrangement + textStyle)

    private static let element: [Key] =
        [
            .type, .id, .transform, .opacity, .shadow, .border, .if, .unless, .style, .each, .as, .with, .grow,
            .alignSelf,
            .minSize, .maxSize, .snap,
        ] + effects.keys
    package static let image: KeySet = KeySet(
        element + [
            .image, .contentMode, .focus, .frame, .frameAnchor, .cornerRadius, .flip, .tileSize, .capInsets,
            .interpolation,
        ])
    package static let shape: KeySet = KeySet(element + [.shape, .color, .cornerRadius, .path, .fillRule, .points])
    package static let text: KeySet = KeySet(element + [.text] + textStyle + [.padding] + panel)
    package static let group: KeySet = KeySet(element + [.elements] + arrangement + panel + [.clip] + textStyle)
    /// For a style, and for an element whose kind a style will settle.
    package static let anyElement: KeySet = KeySet(
        Key.allCases.filter { key in Element.Kind.allCases.contains { $0.keys.contains(key) } })

    package static let transform: KeySet = KeySet([.size, .offset, .position, .anchor, .rotation])
    package static let padding: KeySet = KeySet([.top, .right, .bottom, .left])
    package static let shadow: KeySet = KeySet([.color, .radius, .offset])
    package static let border: KeySet = KeySet([.color, .width, .dash])
    package static let gradient: KeySet = KeySet([.linear, .radial, .angle, .stops, .center, .dither])
    package static let framePath: KeySet = KeySet([.path, .fillRule])
    package static let icon: KeySet = KeySet([.image, .size, .tint, .duotone])

    static let appCard: KeySet = KeySet([.id, .backgroundColor, .imageElements, .textElements])
    static let appImage: KeySet = KeySet([.id, .imageFilename, .frameIndex, .frame, .transform])
    static let appText: KeySet = KeySet([.id, .text, .textColor, .textFont, .transform])
}

extension Key {
    /// Whether a text takes it from its group or card if it does not have it.
    package var isInheritedByText: Bool { KeySet.textStyle.contains(self) }
}
