import CardPressGeometry

/// The place of one element in the space of its card or group.
struct Slot {
    let room: Room
    var centre: Point

    var top: Double { centre.y - room.size.y / 2 }

    /// How far it reaches out of a box whose centre is the origin, across and down.
    func excess(over box: Room) -> Point {
        pointwiseMax(centre, -centre) + (room.size - box.size) / 2
    }
}
