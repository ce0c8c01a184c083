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
    private let lookupFiles: LookupFiles
    /// By the back's path and what it inherits.
    private let backTemplates = Cache<Result<Template, any Error>>(entries: 64)

    package init(files: FileSource, options: ReadingOptions = ReadingOptions()) {
        var context = RecordContext(files: files, language: options.language)
        context.settings = Bindings(options.settings.map(\.binding))
        self.context = context
        settings = options.settings
        jsonFiles = JSONFiles(files)
        lookupFiles = LookupFiles(options: options.table, context: context)
    }

    /// Resolves a card that is a value, from its JSON. Without `withBack`, the result has nothing of its back, which is
    /// read only if the front would look different without it.
    package func resolve(_ card: Card, as part: CardPart? = nil, withBack: Bool = true) -> ResolvedCard {
        let context = context.with(part)
        // A back from another file has paths and positions of its own.
        let separateBack = card.backInPlace.flatMap { withBack && $0.origin.isSame(as: card.origin) ? nil : $0 }
        var (front, template) = read(
            (separateBack == nil ? card : card.with(\.back, nil)).values.json, origin: card.origin, context: context)
        front.diagnostics = [front.warningOfPlaceholders].compactMap { $0 } + card.warnings + front.diagnostics

        guard withBack else {
            var alone = ResolvedCard(front: front, back: nil)
            if card.back != nil, alone.front?.dependsOnOtherSide == true {
                alone.shareWords(ofBack: resolve(card).back?.wordsOfCard ?? [])
            }
            return alone
        }
        guard let separateBack else { return resolve(front, of: template, context: context) }
        let back = self.template(of: compose(separateBack.values.json, origin: separateBack.origin), behind: template)
        return ResolvedCard(front: front, back: back.card(for: context))
    }

    /// Reads the front of a card that has no data, through a template if it needs one.
    func read(_ json: JSON, origin: Origin, context: RecordContext) -> (front: ReadFace, template: Template?) {
        guard json.needsTemplate || context.makesTemplate else { return (ReadFace(json, origin: origin), nil) }
        let template = template(of: compose(json, origin: origin))
        return (template.card(for: context), template)
    }

    /// `template` and `context` are what the front was made from.
    func resolve(_ front: ReadFace, of template: Template?, context: RecordContext) -> ResolvedCard {
        guard let card = front.card else { return ResolvedCard(front: front, back: nil) }
        switch card.back {
        case nil:
            return ResolvedCard(front: front, back: nil)
        case .card(let back):
            return ResolvedCard(front: front, back: ReadFace(card: back))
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
        let template = Template(card, behind: front, files: lookupFiles)
        noteUse(of: template.fieldNames.union(template.fieldsInPaths))
        return template
    }

    /// For the names of the files that a card takes its records from.
    func contextOfPaths(in card: ComposedCard) -> RecordContext {
        var context = context
        context.variables = Bindings(members: card.json[Card.keys.variables]?.members ?? [])
        return context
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

    private func back(named name: String, of front: Card, template: Template?, context: RecordContext) -> ReadFace {
        let path = FilePath.join(front.folder, name)
        let key = Digest(combining: path, template?.definitionsDigest ?? .zero)
        let found = backTemplates.value(for: key) {
            Result {
                let back = try self.template(ofBack: path, behind: template)
                return context.records.map { back.checked(against: $0, settings: context.settings) } ?? back
            }
        }

        do {
            return try found.get().card(for: context)
        } catch let syntaxError as CardError {
            return ReadFace(diagnostics: syntaxError.diagnostics)
        } catch {
            return ReadFace(diagnostics: [front.diagnostic(.error, Failure(error), key: Card.keys.back)])
        }
    }
}
