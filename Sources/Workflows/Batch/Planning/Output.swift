import CardPressModel
import CardPressSupport

/// Something that a run writes, as messages tell of it.
package struct Output: Sendable {
    /// What it may take the place of. That is never an input.
    package enum Clearance: Sendable {
        /// Whatever is there, since the user has named that very file, or since nothing will be written.
        case anything
        /// Whatever is in a folder that the user has named. If that holds a card file, only cardpress's own pictures.
        case namedFolder
        case ownPictures
        /// Only what cardpress has written. The function finds the paths of what else is in the way.
        case own(strangers: @Sendable () -> [String])
    }

    package let destination: Destination
    /// Such as "the report".
    package let title: String
    /// The flag that chooses its place.
    package let flag: String
    package let clearance: Clearance
    /// The files that it is made from, besides those of the deck.
    package let inputs: [String]

    /// Without a `clearance`, the user has named the file or the folder.
    package init(
        _ title: String, at destination: Destination, flag: String, replacing clearance: Clearance? = nil,
        reading inputs: [String] = []
    ) {
        self.destination = destination
        self.title = title
        self.flag = flag
        self.inputs = inputs
        if case .file = destination {
            self.clearance = clearance ?? .anything
        } else {
            self.clearance = clearance ?? .namedFolder
        }
    }

    /// An error for each output that would take the place of one before it in the list.
    package static func collisions(among outputs: [Output]) -> [Diagnostic] {
        outputs.enumerated().compactMap { index, output in
            guard let victim = outputs[..<index].first(where: { $0.destination.overlaps(output.destination) }) else {
                return nil
            }
            let message = "\(output.title) would overwrite \(victim.title) in \(victim.destination.folder)"
            return Diagnostic(.error, .nameConflict, message, hint: "choose another place with \(output.flag)")
        }
    }
}
