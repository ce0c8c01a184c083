import CardPressFormats
import CardPressGeometry
import CardPressModel

extension Arrangement.Axis {
    var other: Arrangement.Axis { self == .horizontal ? .vertical : .horizontal }
}

extension Point {
    subscript(axis: Arrangement.Axis) -> Double {
        get { axis == .horizontal ? x : y }
        set { if axis == .horizontal { x = newValue } else { y = newValue } }
    }
}

extension Pair {
    subscript(axis: Arrangement.Axis) -> Length { axis == .horizontal ? x : y }
}
