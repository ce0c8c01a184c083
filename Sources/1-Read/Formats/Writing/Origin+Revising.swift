import CardPressModel
import CardPressTextFormats

/// The model cannot hold a placeholder in the place of a number, the keys of an element whose kind a style gives, or a
/// default that overrides a style. So such a card or element is saved as it was written, but for what has been changed.
extension Origin {
    /// `now` is what the model holds. With `nullsRemovedKeys`, a key that has gone back to its default is kept as
    /// null, so that a style does not show through.
    func revised(to now: JSON, nullsRemovedKeys: Bool = false) -> JSON {
        guard let node else { return now }
        guard let asRead else { return now.placed(like: node) }
        return Revision(nullsRemovedKeys: nullsRemovedKeys).apply(from: asRead, to: now, on: node)
    }
}

extension JSON {
    /// With the places that the same keys have in `source`, so that messages can point there if it is read again.
    fileprivate func placed(like source: JSON) -> JSON {
        let placed = (members ?? []).map { member in
            guard let position = source[member.key]?.position else { return member }
            return Member(member.key, JSON(member.value.value, at: position), at: position)
        }
        return JSON(.object(placed), at: source.position)
    }
}

/// A three-way merge of objects, key by key.
private struct Revision {
    let nullsRemovedKeys: Bool

    func apply(from before: JSON, to now: JSON, on source: JSON) -> JSON {
        if before == now { return source }
        guard let written = source.members, let current = now.members else { return now }

        var members = written.compactMap { revised($0, from: before, to: now) }
        for member in current where value(of: member, in: source) == nil {
            let isUnchanged = value(of: member, in: before) == member.value
            if !isUnchanged { members.append(member) }
        }
        return JSON(.object(members), at: source.position)
    }

    private func revised(_ member: JSON.Member, from before: JSON, to now: JSON) -> JSON.Member? {
        var revised = member
        let isTransform = Key(spelled: member.key) == .transform
        let nothing = JSON(.object([]))

        switch (value(of: member, in: before), value(of: member, in: now)) {
        case (nil, nil): break
        case (let old, let new) where isTransform:
            revised.value = apply(from: old ?? nothing, to: new ?? nothing, on: member.value)
        case (let old?, let new?) where old == new: break
        case (_, let new?): revised.value = new
        case (_?, nil):
            guard nullsRemovedKeys else { return nil }
            revised.value = JSON(.null)
        }
        return revised
    }

    /// What another object has under the same key, however either spells it.
    private func value(of member: JSON.Member, in object: JSON) -> JSON? {
        guard let key = Key(spelled: member.key) else { return object[member.key] }
        return object.value(readAs: key)
    }
}
