/// A value on the heap. It keeps what is large and seldom set from making every copy of its owner slow, and lets a
/// struct hold a value of its own type.
package enum Boxed<Value: Sendable>: Sendable {
    indirect case holding(Value)

    package var value: Value {
        switch self {
        case .holding(let value): value
        }
    }
}

extension Boxed: Equatable where Value: Equatable {}
