import CardPressFormats
import CardPressGeometry
import CardPressSupport

/// One element, or the card, as a golden describes it and as it is now.
struct ElementPair {
    /// In pixels. Less than this is no change, since two decimals could not show it.
    fileprivate static let leastDistance = 0.011
    private static let absentValue = "none"

    let old: FaceDescription.Entry
    let new: FaceDescription.Entry

    var hasOtherBox: Bool { resizing != nil || move != nil }

    var changedKeys: [String] { Set(old.keys.keys).union(new.keys.keys).filter(hasChanged).sorted() }

    func hasChanged(_ key: String) -> Bool { old.keys[key] != new.keys[key] }

    /// Whether an element inside this group has the key from it, now or before.
    func handsDown(_ key: String, to inner: ElementPair) -> Bool {
        let isOfText = KeySet.textStyle.key(spelled: key) != nil && inner.new.kind == .text
        guard isOfText || key == Element.keys.snap.name else { return false }
        let hadIt = old.keys[key] == nil || old.keys[key] == inner.old.keys[key]
        let hasIt = new.keys[key] == nil || new.keys[key] == inner.new.keys[key]
        return hadIt && hasIt
    }

    /// Whether an element inside this group has only gone along with it.
    func carries(_ inner: ElementPair) -> Bool {
        turn != nil || (move != nil && Self.isNone(shift - inner.shift))
    }

    /// What has been changed in the card or its files. `isInherited` tells the keys that were changed further out.
    func edits(inheriting isInherited: (String) -> Bool) -> [ElementChange] {
        let changedKeys = changedKeys
        var edits = [textChange, imageChange].compactMap { $0 }
        // Other icons come with other words.
        for key in changedKeys where !isInherited(key) && (key != Card.keys.icons.name || old.text == new.text) {
            let edit = measuredEdit(of: key) ?? change(ofKey: key)
            if !edits.contains(edit) { edits.append(edit) }
        }

        // These can change with no key: a font's file, and the picture's scale or bleed.
        if changedKeys.isEmpty, edits.isEmpty, let other = fontChange ?? (new.kind == nil ? resizing : nil) {
            edits.append(other)
        }
        return edits
    }

    /// What a change of that key did, if that says more than the key's values.
    private func measuredEdit(of key: String) -> ElementChange? {
        if key == TextStyle.keys.textFont.name { return fontChange }
        let keys = Transform.keys
        return switch KeySet.transform.key(spelled: String(key.split(separator: ".").last ?? "")) {
        case keys.offset, keys.position, keys.anchor: move
        case keys.rotation: turn
        case keys.size: resizing
        default: nil
        }
    }

    private func change(ofKey key: String) -> ElementChange {
        let before = old.keys[key]
        let after = new.keys[key]
        let values = "\(before ?? Self.absentValue) → \(after ?? Self.absentValue)"
        switch key {
        case TextStyle.keys.textFont.name:
            return change(.font, from: before, to: after, ": font \(values)")
        case TextStyle.keys.fontSize.name:
            return change(.fontSize, from: before, to: after, ": font size \(values)")
        default:
            var change = change(.style, from: before, to: after, ": \(key) \(values)")
            change.key = key
            return change
        }
    }

    private var textChange: ElementChange? {
        guard let before = old.text, let after = new.text, before != after else { return nil }
        let shared = before.sharedOpening(with: after)
        let excerpts = [before, after].map { (shared > 0 ? "…" + $0.dropFirst(shared) : $0).quoted }
        return change(.text, from: before, to: after, ": \(excerpts[0]) → \(excerpts[1])")
    }

    private var imageChange: ElementChange? {
        guard old.text == new.text,
            let (before, after) = zip(old.images, new.images).first(where: { $0.fingerprint != $1.fingerprint })
        else { return nil }
        let wording =
            before.name == after.name ? ": the content of \(after.name) changed" : ": \(before.name) → \(after.name)"
        return change(.image, from: before.name, to: after.name, wording)
    }

    /// New words may need other fallback fonts, which is no news.
    var fontChange: ElementChange? {
        guard old.fonts != new.fonts, old.text == new.text || hasChanged(TextStyle.keys.textFont.name) else {
            return nil
        }
        let before = old.fonts.map(\.name).joined(separator: " + ")
        let after = new.fonts.map(\.name).joined(separator: " + ")
        let wording = before == after ? ": the file of the font \(after) changed" : ": font \(before) → \(after)"
        return change(.font, from: before, to: after, wording)
    }

    var fittingChange: ElementChange? {
        guard let before = old.fontSize, let after = new.fontSize, abs(after - before) >= Self.leastDistance else {
            return nil
        }
        let sizes = [before, after].map { $0.measure(showing: after - before) }
        return change(.fontSize, from: sizes[0], to: sizes[1], ": font size \(sizes[0]) → \(sizes[1])")
    }

    var move: ElementChange? {
        func step(_ distance: Double, back: String, forth: String) -> String? {
            if abs(distance) < Self.leastDistance { return nil }
            let direction = distance < 0 ? back : forth
            return "\(abs(distance).measure) px \(direction)"
        }

        let across = step(shift.x, back: "left", forth: "right")
        let down = step(shift.y, back: "up", forth: "down")
        let steps = [across, down].compactMap(\.self)
        guard !steps.isEmpty else { return nil }
        let corners = [old, new].map { $0.box.rect.low.measure(showing: shift, separator: ",") }
        return change(.moved, from: corners[0], to: corners[1], " moved \(steps.joined(separator: " and "))")
    }

    var resizing: ElementChange? {
        let growth = new.box.size - old.box.size
        guard !Self.isNone(growth) else { return nil }
        let sizes = [old, new].map { $0.box.size.measure(showing: growth, separator: "×") }
        return change(.resized, from: sizes[0], to: sizes[1], " resized \(sizes[0]) → \(sizes[1])")
    }

    var reordering: ElementChange {
        change(.moved, from: old.path, to: new.path, " moved from \(old.path) to \(new.path)")
    }

    private var turn: ElementChange? {
        let angle = new.box.rotation - old.box.rotation
        guard abs(angle) >= Self.leastDistance else { return nil }
        let angles = [old, new].map { "\($0.box.rotation.measure(showing: angle))°" }
        return change(.moved, from: angles[0], to: angles[1], " turned \(angles[0]) → \(angles[1])")
    }

    /// A box that grows from one edge, or about its centre, has not moved along that axis.
    private var shift: Point {
        let before = old.box.rect
        let after = new.box.rect
        let shifts = [after.low - before.low, after.centre - before.centre, after.high - before.high]
        func least(along axis: Int) -> Double {
            shifts.map { $0[axis] }.min { abs($0) < abs($1) } ?? 0
        }
        return Point(least(along: 0), least(along: 1))
    }

    private static func isNone(_ distance: Point) -> Bool {
        abs(distance.x) < leastDistance && abs(distance.y) < leastDistance
    }

    private func change(_ kind: ElementChange.Kind, from: String?, to: String?, _ wording: String) -> ElementChange {
        ElementChange(
            element: new.title, path: new.path, kind: kind, from: from, to: to, wording: wording, oldBox: old.box,
            newBox: new.box)
    }
}

extension Double {
    /// With as few decimals as still show a small change.
    fileprivate var measure: String { short(magnitude < 1 ? 2 : 1) }

    /// With decimals enough to tell it from a value that is `difference` away.
    fileprivate func measure(showing difference: Double) -> String {
        (ElementPair.leastDistance...0.1).contains(abs(difference)) ? short(2) : measure
    }
}

extension Point {
    fileprivate func measure(showing difference: Point, separator: String) -> String {
        x.measure(showing: difference.x) + separator + y.measure(showing: difference.y)
    }
}

extension String {
    /// In characters, how far into a text its first difference may lie and still be seen in a quotation.
    private static let nearOpening = 30
    /// How many characters before a later difference are kept, at least.
    private static let context = 10

    /// How many characters of both texts to leave out, so that their quotations show where they differ.
    fileprivate func sharedOpening(with other: String) -> Int {
        let shared = zip(self, other).prefix { $0 == $1 }.map(\.0)
        guard shared.count > Self.nearOpening else { return 0 }
        let lead = shared.suffix(Self.nearOpening).dropLast(Self.context)
        return lead.lastIndex(of: " ").map { $0 + 1 } ?? lead.endIndex
    }
}
