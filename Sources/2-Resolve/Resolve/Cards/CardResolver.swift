import CardPressFormats
import CardPressModel
import CardPressSupport
import CardPressTables
import CardPressTextFormats

/// Finishes the cards of one file: it reads each one's front, finds its back, and resolves both sides.
package final class CardResolver: Sendable {
    /// For a card with no record.
    let context: RecordContext
    private let settings: [ReadingOptions.Setting]
    private let jsonFiles: JSONFiles
    /// By the back's path and what it inherits.
    private let backTemplates = Cache<Result<Template, any Error>>(entries: 64)

    package init(files: FileSource, options: ReadingOptions = ReadingOptions()) {
        var context = RecordContext(files: files, language: options.language)
        context.settings = Bindings(options.settings.map(\.binding))
        self.context = context
        settings = options.settings
        jsonFiles = JSONFiles(files)
    }

    /// Resolves a card that is already a value. Without `withBack`, the result has nothing of its back, which is
    /// read only if the front would look different without it.
    package func resolve(_ card: Card, withBack: Bool = true, diagnostics: [Diagnostic] = []) -> ResolvedCard {
        let template = card.needsTemplate || context.makesTemplate ? template(of: card, behind: nil) : nil
        var front = template?.card(for: context) ?? ReadSide(card)
        front.diagnostics = [front.warningOfPlaceholders].compactMap { $0 } + front.diagnostics + diagnostics
        guard !withBack else { return resolve(front, withBackOf: card, template: template) }

        var alone = ResolvedCard(front: front, back: nil)
        if card.back != nil, alone.front?.dependsOnOtherSide == true {
            alone.shareWords(ofBack: resolve(front, withBackOf: card, template: template).back?.wordsOfCard ?? [])
        }
        return alone
    }

    private func resolve(_ front: ReadSide, withBackOf card: Card, template: Template?) -> ResolvedCard {
        guard case .card(var back) = card.back else { return resolve(front, of: template, context: context) }
        if back.folder == Origin.noFolder { back.folder = card.folder }
        guard template != nil || back.needsTemplate else { return ResolvedCard(front: front, back: ReadSide(back)) }
        return ResolvedCard(front: front, back: self.template(of: back, behind: template).card(for: context))
    }

    /// Resolves a card that has no data.
    func resolve(_ json: JSON, origin: Origin, amend: (inout ReadSide) -> Void) -> ResolvedCard {
        let template = json.needsTemplate || context.makesTemplate ? template(of: compose(json, origin: origin)) : nil
        var front = template?.card(for: context) ?? ReadSide(json, origin: origin)
        amend(&front)
        return resolve(front, of: template, context: context)
    }

    /// `template` and `context` are what the front was made from.
    func resolve(_ front: ReadSide, of template: Template?, context: RecordContext) -> ResolvedCard {
        guard let card = front.card else { return ResolvedCard(front: front, back: nil) }
        switch card.back {
        case nil:
            return ResolvedCard(front: front, back: nil)
        case .card(let back):
            return ResolvedCard(front: front, back: ReadSide(card: back))
        case .file(let name):
            // A back inherits the language of its front.
            var backContext = context
            backContext.language = card.language ?? context.language
            return ResolvedCard(
                front: front, back: back(named: name, of: card, template: template, context: backContext))
        }
    }

    func compose(_ json: JSON, origin: Origin) -> ComposedCard {
        CardComposer.compose(json, origin: origin, files: jsonFiles)
    }

    /// `front` is given for a back in a file of its own.
    func template(of card: ComposedCard, behind front: Template? = nil) -> Template {
        let template = Template(card, behind: front)
        noteUse(of: template.fieldNames)
        return template
    }

    /// Tells the settings which fields some card asks for.
    func noteUse(of fields: @autoclosure () -> Set<String>) {
        for setting in settings {
            setting.noteUse(among: fields())
        }
    }

    /// A syntax error in the file is a `CardError`.
    func template(ofBack path: String, behind front: Template?) throws -> Template {
        template(of: compose(try jsonFiles.read(path, as: .back), origin: Origin(file: path)), behind: front)
    }

    private func back(named name: String, of front: Card, template: Template?, context: RecordContext) -> ReadSide {
        let path = FilePath.join(front.folder, name)
        let key = Digest { key in
            key.add(path)
            key.add(template?.definitionsDigest ?? .zero)
        }
        let found = backTemplates.value(for: key) {
            Result {
                let back = try self.template(ofBack: path, behind: template)
                return context.records.map { back.checked(against: $0, settings: context.settings) } ?? back
            }
        }

        do {
            return try found.get().card(for: context)
        } catch let syntaxError as CardError {
            return ReadSide(diagnostics: syntaxError.diagnostics)
        } catch {
            return ReadSide(diagnostics: [front.origin.diagnostic(.error, Failure(error), key: .back)])
        }
    }

    /// Styles and repeats are applied to JSON, so a value that has some is written and read again.
    private func template(of card: Card, behind front: Template?) -> Template {
        var origin = Origin()
        origin.file = card.origin.file
        origin.folder = card.folder

        var json = card.json
        if case .card = card.back {
            json.value = .object((json.members ?? []).filter { Key(spelled: $0.key) != .back })
        }
        return template(of: compose(json, origin: origin), behind: front)
    }
}

extension Card {
    /// Whether this side has anything that only a `Template` can apply.
    fileprivate var needsTemplate: Bool {
        if origin.asRead != nil || !styles.isEmpty || !includes.isEmpty || !variables.isEmpty { return true }
        return elements.contains(where: \.needsTemplate)
    }
}

extension Element {
    fileprivate var needsTemplate: Bool {
        if origin.asRead != nil || kind == nil || !styles.isEmpty || each != nil || !fields.isEmpty { return true }
        return children.contains(where: \.needsTemplate)
    }
}
