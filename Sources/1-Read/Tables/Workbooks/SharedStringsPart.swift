import CardPressTextFormats

/// The texts that cells refer to by number (section 18.4).
struct SharedStringsPart: XMLPart {
    private(set) var strings: [RichText] = []
    private var current = RichTextReader()

    mutating func take(_ event: XMLEvent) {
        if case .close("si", _) = event {
            strings.append(current.finish())
        } else {
            current.take(event)
        }
    }
}
