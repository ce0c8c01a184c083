import CardModel
import Support
import TextFormats

/// A card in the native format, leaving out what has its default value.
extension Card {
    package var json: JSON {
        let backJSON = back.map { back in
            switch back {
            case .card(let card): card.json
            case .file(let path): JSON(path)
            }
        }
        let tokens = icons.sorted { $0.key < $1.key }.map { JSON.Member($0.key, $0.value.json) }
        return JSON(
            object: [
                "id": id.map(JSON.init), "name": name.map(JSON.init), "tags": tags.unless([])?.json,
                "count": count.unless(1).map(JSON.init),
                "size": size.map { $0.presetName.map(JSON.init) ?? Pair($0.width, $0.height).json },
                "dpi": dpi.map(JSON.init),
                "bleed": bleed?.json, "cornerRadius": cornerRadius.unless(0)?.json, "backgroundColor": background.json,
                "language": language.map(JSON.init), "fonts": fonts.unless([])?.json,
                "icons": icons.isEmpty ? nil : JSON(.object(tokens)),
                "elements": JSON(elements.map(\.json)), "back": backJSON,
            ], and: origin.otherKeys)
    }
}

extension Element {
    package var json: JSON {
        let common = JSON(
            object: [
                "transform": transform.unless(Transform())?.json, "opacity": opacity.unless(1).map(JSON.init),
                "shadow": shadow.map {
                    JSON(object: ["color": $0.color.json, "radius": $0.radius.json, "offset": $0.offset.json])
                },
                "border": border.map { JSON(object: ["color": $0.color.json, "width": $0.width.json]) },
            ], and: origin.otherKeys)
        let own: JSON =
            switch content {
            case .image(let image):
                JSON(object: [
                    "image": image.image?.json ?? JSON(.null), "contentMode": image.contentMode.unless(.fit)?.json,
                    "focus": image.focus.unless([0.5, 0.5]).map { JSON([JSON($0.x), JSON($0.y)]) },
                    "frame": image.frame?.json,
                    "cornerRadius": image.cornerRadius?.json, "flip": image.flip?.json,
                ])
            case .text(let text):
                JSON(object: [
                    "text": JSON(text.text), "textColor": text.color.unless(.color(.black))?.json,
                    "textFont": text.font.unless("sans-serif").map(JSON.init), "fontSize": text.fontSize?.json,
                    "minFontSize": text.minFontSize.unless(8)?.json, "lineLimit": text.lineLimit.map(JSON.init),
                    "alignment": text.alignment.unless(.center)?.json,
                    "verticalAlignment": text.verticalAlignment.unless(.center)?.json,
                    "lineHeight": text.lineHeight.map(JSON.init),
                    "letterSpacing": text.letterSpacing.unless(0).map(JSON.init),
                    "language": text.language.map(JSON.init), "markup": text.markup.unless(false).map(JSON.init),
                ])
            case .shape(let shape):
                JSON(object: [
                    "shape": shape.shape.json, "color": shape.color?.json, "cornerRadius": shape.cornerRadius?.json,
                ])
            }
        let needsType = origin.otherKeys.contains { ["image", "text", "shape"].contains($0.key.lowercased()) }
        return JSON(
            object: ["id": id.map(JSON.init), "type": needsType ? JSON(kindName) : nil],
            and: (own.members ?? []) + (common.members ?? []))
    }
}

extension Transform {
    var json: JSON {
        JSON(object: [
            "offset": position == nil ? offset.unless([0, 0])?.json : nil, "position": position?.json,
            "size": size?.json,
            "rotation": rotation.unless(0).map(JSON.init),
        ])
    }
}

extension Paint {
    var json: JSON {
        let list = { (stops: [Double]?) in stops.map { JSON($0.map(JSON.init)) } }
        return switch self {
        case .color(let color): color.json
        case .linear(let colors, let angle, let stops):
            JSON(object: ["linear": JSON(colors.map(\.json)), "angle": JSON(angle), "stops": list(stops)])
        case .radial(let colors, let stops): JSON(object: ["radial": JSON(colors.map(\.json)), "stops": list(stops)])
        }
    }
}

extension Color {
    var parts: [Double] { [red, green, blue, alpha] }

    /// Hexadecimal where that is exact.
    var json: JSON {
        let bytes = parts.map { Int($0 * 255, within: 0...255) }
        guard bytes.map({ Double($0) / 255 }) == parts else { return JSON(parts.map(JSON.init)) }
        return JSON("#" + bytes.prefix(alpha == 1 ? 3 : 4).map { String($0, radix: 16).padded(to: 2) }.joined())
    }
}

extension ImageSource {
    var json: JSON {
        switch self {
        case .file(let path): JSON(path)
        case .bytes(let bytes): JSON("data:;base64," + Base64.encode(bytes))
        }
    }
}

extension Length {
    var json: JSON { unit == .pixels ? JSON(value) : JSON(value.plain + unit.rawValue) }
}

extension Pair {
    var json: JSON { JSON([x.json, y.json]) }
}

extension [String] {
    package var json: JSON { JSON(map(JSON.init)) }
}

extension RawRepresentable<String> {
    fileprivate var json: JSON { JSON(rawValue) }
}

extension Equatable {
    fileprivate func unless(_ usual: Self) -> Self? { self == usual ? nil : self }
}
