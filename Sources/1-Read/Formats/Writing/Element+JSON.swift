import CardPressModel
import CardPressTextFormats

extension Element: JSONWritable {
    package var json: JSON {
        var object = ObjectWriter()
        object.add(.id, id)
        if hasKeyOfAnotherKind { object.add(.type, kind?.rawValue) }
        if !styles.isEmpty { object.add(.style, styles.count == 1 ? styles[0].json : styles.json) }
        object.add(.each, each)
        object.add(.as, itemName)
        object.add(.with, byName: fields)

        switch content {
        case .image(let image): image.write(to: &object)
        case .text(let text): text.write(to: &object)
        case .shape(let shape): shape.write(to: &object)
        case .group(let group): group.write(to: &object)
        case .styled: break
        }

        object.add(.transform, transform, default: Transform())
        object.add(.opacity, opacity, default: 1)
        if !shadows.isEmpty { object.add(.shadow, shadows.count == 1 ? shadows[0].json : shadows.json) }
        object.add(.border, border)
        object.add(.snap, snaps)
        boxedEffects?.value.write(to: &object)
        flex.write(to: &object)
        object.addOtherKeys(of: origin)
        return origin.revised(to: object.json, nullsRemovedKeys: !styles.isEmpty)
    }

    /// Then its kind cannot be told from its keys.
    private var hasKeyOfAnotherKind: Bool {
        origin.otherKeys.contains { member in Kind.allCases.contains { member.hasKey($0.key) } }
    }
}

extension ImageElement {
    fileprivate func write(to object: inout ObjectWriter) {
        let usual = ImageElement(nil)
        object.add(.image, image?.json ?? JSON(.null))
        object.add(.contentMode, contentMode, default: usual.contentMode)
        object.add(.focus, [focus.x, focus.y], default: [usual.focus.x, usual.focus.y])
        object.add(.frame, framePath?.json ?? frame?.json)
        object.add(.frameAnchor, frameAnchor, default: usual.frameAnchor)
        object.add(.cornerRadius, cornerRadii)
        object.add(.flip, flip)
        object.add(.tileSize, tileSize)
        object.add(.capInsets, capInsets)
        object.add(.interpolation, interpolation, default: usual.interpolation)
    }
}

extension TextElement {
    fileprivate func write(to object: inout ObjectWriter) {
        object.add(.text, text)
        style.write(to: &object)
        object.add(.padding, padding, default: Padding(0))
        panel.write(to: &object)
    }
}

extension ShapeElement {
    fileprivate func write(to object: inout ObjectWriter) {
        switch form {
        case nil:
            object.add(.shape, shape)
        case .line:
            object.add(.shape, FormName.line)
        case .star(let points):
            object.add(.shape, FormName.star)
            object.add(.points, points)
        case .polygon(let points):
            object.add(.shape, FormName.polygon)
            object.add(.points, points)
        case .path(let path):
            path.write(to: &object)
        }
        object.add(.color, color)
        object.add(.cornerRadius, cornerRadii)
    }
}

extension GroupElement {
    fileprivate func write(to object: inout ObjectWriter) {
        arrangement.write(to: &object)
        panel.write(to: &object)
        object.add(.clip, clips, default: false)
        textStyle.write(to: &object)
        object.add(.elements, elements)
    }
}
