import CardPressFormats
import CardPressModel
import CardPressSupport
import CardPressTables
import CardPressTextFormats

/// Strings that have placeholders.
extension TemplateFiller {
    mutating func fillText(
        _ node: TemplateNode,
        key: Key?,
        usage: Key.Usage? = nil,
        escaping: TemplateText.Escaping = .nothing,
        lists: TemplateText.Lists
    ) -> JSON {
        guard case .text(let parsed, let source) = node else { return fill(node, key: key) }
        guard scope.readsPlaceholders else { return copy(of: source, key: key) }

        let position = place(source.position)
        var value: JSON
        var fields: [Range<Int>] = []
        do {
            let usage = usage ?? key?.usage ?? .other
            let filled = try Self.text(parsed).fill(&context, usage: usage, escaping: escaping, lists: lists)
            if key == .text {
                _ = try filled.value.asPartOfText()
                fields = filled.fields
            }
            value = key == .image ? imagePath(filled, at: position) : filled.value
            if usage == .number, filled.isUnitAlone { value = JSON("") }
            value.provenance = .data
        } catch let fault as TemplateFault {
            value = unfilled(for: fault.failure, at: position, provenance: .file)
        } catch {
            value = unfilled(for: Failure(error), at: position, provenance: .data)
        }
        value.position = position
        if scope.isCopy, key != .elements { budget.addCopy(of: value, key: key) }
        if !fields.isEmpty, let text = value.string { value.value = JSON(filledText: text, fields: fields).value }
        return value
    }

    private static func text(_ parsed: Result<TemplateText, any Error>) throws(TemplateFault) -> TemplateText {
        try parsed.mapError { TemplateFault(failure: Failure($0)) }.get()
    }

    private mutating func unfilled(for failure: Failure, at position: JSON.Position, provenance: JSON.Provenance)
        -> JSON
    {
        report(failure, at: position, provenance: provenance)
        var value = JSON("")
        value.provenance = .unfilled
        return value
    }

    /// A path with an empty cell in it names no image. One that starts with a field is looked for first beside the
    /// data, and then beside the file that the field's value was written in.
    private func imagePath(_ filled: TemplateText.Filled, at position: JSON.Position) -> JSON {
        if filled.hasEmptyField { return JSON("") }
        guard let lead = filled.leadingPosition, let path = filled.value.string else { return filled.value }

        let ownFolder = folder(of: position)
        for folder in [context.dataFolder, folder(of: lead)].compactMap({ $0 }) where folder != ownFolder {
            guard context.files.stamp(of: FilePath.join(folder, path))?.isRegular == true else { continue }
            return JSON(FilePath.join(FilePath.resolved(folder), path))
        }
        return filled.value
    }

    /// From the working folder.
    private func folder(of position: JSON.Position) -> String {
        let inner = origin.source(of: position).folder
        return inner == Origin.noFolder ? origin.folder : FilePath.join(origin.folder, inner)
    }
}
