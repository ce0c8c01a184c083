import CardPressModel
import CardPressTextFormats

/// A value that has a form in the card format.
package protocol JSONWritable {
    var json: JSON { get }
}

/// Builds a JSON object, key by key.
struct ObjectWriter {
    private var members: [JSON.Member] = []

    var json: JSON { JSON(.object(members)) }

    /// Nil is left out.
    mutating func add(_ key: Key, _ value: (some JSONWritable)?) {
        guard let value else { return }
        members.append(JSON.Member(key.rawValue, value.json))
    }

    /// A value that is the default is left out.
    mutating func add<Value: JSONWritable & Equatable>(_ key: Key, _ value: Value, default usual: Value) {
        if value != usual { add(key, value) }
    }

    /// None at all is left out.
    mutating func add(_ key: Key, byName values: [String: some JSONWritable]) {
        if !values.isEmpty { add(key, values) }
    }

    /// Adds the keys that were read and that the model has no field for.
    mutating func addOtherKeys(of origin: Origin) {
        members += origin.otherKeys
    }
}

extension JSON: JSONWritable {
    package var json: JSON { self }
}

extension String: JSONWritable {
    package var json: JSON { JSON(self) }
}

extension Bool: JSONWritable {
    package var json: JSON { JSON(self) }
}

extension Int: JSONWritable {
    package var json: JSON { JSON(self) }
}

extension Double: JSONWritable {
    package var json: JSON { JSON(self) }
}

extension Array: JSONWritable where Element: JSONWritable {
    package var json: JSON { JSON(map(\.json)) }
}

extension Dictionary: JSONWritable where Key == String, Value: JSONWritable {
    /// In the order of the names.
    package var json: JSON { JSON(.object(sorted { $0.key < $1.key }.map { JSON.Member($0.key, $0.value.json) })) }
}

extension JSONWritable where Self: RawRepresentable<String> {
    package var json: JSON { JSON(rawValue) }
}
