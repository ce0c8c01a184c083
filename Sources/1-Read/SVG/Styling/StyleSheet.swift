import CardPressSupport

/// The rules of all the `<style>` elements of one file.
struct StyleSheet {
    private struct Rule {
        let selector: Selector
        let declarations: [CSS.Declaration]
        /// Its place in the file.
        let order: Int
    }

    /// A declaration of this name stands for a rule that may or may not apply, and its value says what it is.
    static let doubtfulRule = "@"

    private static let mostNesting = 8
    /// A card is a still picture on a light page.
    private static let trueQueries: Set<String> = [
        "only", "and", "all", "screen", "(color)", "(prefers-color-scheme:light)", "(prefers-reduced-motion:reduce)",
        "(prefers-reduced-motion)",
    ]
    /// An address with one of these in it is taken for a font service's.
    private static let fontWords = ["font", "typekit", "typography"]

    /// The addresses of other sheets, but for those that only bring fonts.
    private(set) var links: [String] = []
    /// By the `key` of their selectors.
    private var rules: [String: [Rule]] = [:]
    private var count = 0

    mutating func add(_ text: String, media: String) {
        // CSS passes over the marks that once hid a sheet from old browsers.
        let bare = CSS.withoutComments(text).replacing("<!--", with: " ").replacing("-->", with: " ")
        add(bare[...], under: media, doubt: nil, nesting: 0)
    }

    mutating func link(to address: String) {
        let bringsFonts = Self.fontWords.contains { address.lowercased().firstRange(of: $0) != nil }
        if !bringsFonts, !address.hasPrefix("#") { links.append(address) }
    }

    /// Those of the rules that match and of its own `style`, with the weakest first.
    func declarations(for element: SVGElement, steps: inout Int) throws -> [CSS.Declaration] {
        var matching: [Rule] = []
        if count > 0 {
            let keys = ["*", element.name, "#" + (element["id"] ?? "")] + element.classes.map { "." + $0 }
            for key in keys {
                for rule in rules[key] ?? [] where try rule.selector.matches(element, steps: &steps) {
                    matching.append(rule)
                    steps += rule.declarations.count
                }
            }
            matching.sort { ($0.selector.specificity, $0.order) < ($1.selector.specificity, $1.order) }
        }
        let inline = CSS.withoutComments(element["style"] ?? "")
        let all = matching.flatMap(\.declarations) + SVGProperty.declarations(in: inline[...])
        return all.filter { !$0.isImportant } + all.filter(\.isImportant)
    }

    /// `doubt` is a condition around the rules that cannot be judged.
    private mutating func add(_ text: Substring, under media: String, doubt: String?, nesting: Int) {
        let applies = Self.holds(media)
        guard applies != false, nesting < Self.mostNesting else { return }
        let doubt = applies == nil ? "@media " + media : doubt

        for rule in CSS.rules(in: text) {
            let keyword = rule.prelude.prefix { $0 == "@" || $0.isLetter }
            let condition = rule.prelude[keyword.endIndex...].trimmed
            switch keyword.lowercased() {
            case "@import":
                link(to: CSS.unquoted(CSS.functions(in: condition).first?.arguments ?? condition[...]))
            case "@media":
                add(rule.body, under: condition, doubt: doubt, nesting: nesting + 1)
            case "@layer", "@supports":
                if !condition.hasPrefix("not") { add(rule.body, under: "", doubt: doubt, nesting: nesting + 1) }
            default:
                if !keyword.hasPrefix("@") { add(rule, doubt: doubt) }
            }
        }
    }

    private mutating func add(_ rule: CSS.Rule, doubt: String?) {
        let doubt = rule.prelude.contains(":has(") ? ":has()" : doubt
        var declarations = SVGProperty.declarations(in: rule.body)
        if let doubt, !declarations.isEmpty { declarations = [CSS.Declaration(name: Self.doubtfulRule, value: doubt)] }
        if rule.body.utf8.contains(.openBrace) {
            declarations.append(CSS.Declaration(name: Self.doubtfulRule, value: "nested CSS rules"))
        }
        guard !declarations.isEmpty else { return }

        for selector in Selector.list(rule.prelude[...]) {
            rules[selector.key, default: []].append(Rule(selector: selector, declarations: declarations, order: count))
            count += 1
        }
    }

    /// Nil if it asks about the size of a window, which a card does not have.
    private static func holds(_ media: String) -> Bool? {
        let queries = CSS.split(media.lowercased()[...], at: .comma).map { query in
            CSS.split(query[...], at: .space).map { $0.filter { !$0.isWhitespace } }.filter {
                !trueQueries.contains($0)
            }
        }
        if queries.isEmpty || queries.contains(where: { $0.isEmpty || $0 == ["not", "print"] }) { return true }
        let asksForSize = queries.contains { terms in
            terms.allSatisfy { $0.firstRange(of: "width") != nil || $0.firstRange(of: "height") != nil }
        }
        return asksForSize ? nil : false
    }
}
