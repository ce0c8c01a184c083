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

/// A CSS selector, such as `g.node > rect:first-child`.
struct Selector {
    private enum Combinator: Character {
        case descendant = " "
        case child = ">"
        case nextSibling = "+"
        case laterSibling = "~"
    }

    private enum Test {
        case name(String)
        case id(String)
        case className(Substring)
        /// `relation` is what stands before the `=`, and `value` is nil if there is no `=`.
        case attribute(String, relation: Character?, value: String?)
        case root
        case empty
        case language(String)
        /// Its place among its siblings, counted from 1, is `step` × n + `first`.
        case place(step: Int, first: Int, isFromEnd: Bool, isOfType: Bool)
        case any([Selector], isNegated: Bool)
        /// A state that a still picture is never in, such as `:hover`.
        case never
        /// It is taken to hold, and the style sheet marks its rule as doubtful.
        case unjudged
    }

    /// The tests of one element, and how the element before it in the selector is found.
    private struct Compound {
        var combinator = Combinator.descendant
        var tests: [Test] = []
    }

    private static let mostNesting = 8
    /// What an id, a class and a name add to the specificity.
    private static let weights = (id: 1 << 20, className: 1 << 10, name: 1)

    private var compounds = [Compound()]
    private(set) var specificity = 0

    /// Those of a list with commas. One that cannot be read is passed over.
    static func list(_ text: Substring, nesting: Int = 0) -> [Selector] {
        nesting < mostNesting ? CSS.split(text, at: .comma).compactMap { Selector($0, nesting: nesting) } : []
    }

    /// An id, a class or a name that all that it matches have, spelled as in a selector. It is `*` if there is none.
    var key: String {
        let keys = compounds[compounds.count - 1].tests.compactMap { test -> String? in
            switch test {
            case .name(let name): name
            case .id(let id): "#" + id
            case .className(let name): "." + name
            default: nil
            }
        }
        return keys.last ?? "*"
    }

    /// `steps` counts the work of a whole file, since a selector can take very long to fail.
    func matches(_ element: SVGElement, steps: inout Int) throws -> Bool {
        try matches(element, upTo: compounds.count - 1, steps: &steps)
    }

    private func matches(_ element: SVGElement, upTo last: Int, steps: inout Int) throws -> Bool {
        steps += 1 + compounds[last].tests.count
        guard steps <= SVGLimit.styleSteps else { throw SVGProblem.tooManyStyles }
        guard try compounds[last].tests.allSatisfy({ try Self.passes($0, element, steps: &steps) }) else {
            return false
        }
        guard last > 0 else { return true }

        let earlier = element.parent?.children[..<element.index] ?? []
        let candidates: ArraySlice<SVGElement> =
            switch compounds[last].combinator {
            case .descendant: element.ancestors[...]
            case .child: element.parent.map { [$0] } ?? []
            case .nextSibling: earlier.suffix(1)
            case .laterSibling: earlier
            }
        return try candidates.contains { try matches($0, upTo: last - 1, steps: &steps) }
    }

    private static func passes(_ test: Test, _ element: SVGElement, steps: inout Int) throws -> Bool {
        switch test {
        case .name(let name): return element.name == name
        case .id(let id): return element["id"] == id
        case .className(let name): return element.classes.contains(name)
        case .root: return element.parent == nil
        case .empty: return element.content.isEmpty
        case .never: return false
        case .unjudged: return true
        case .attribute(let name, let relation, let value):
            return element[name].map { own in value.map { holds(own, relation, $0) } ?? true } ?? false
        case .language(let tag):
            let languages = ([element] + element.ancestors).compactMap { $0["xml:lang"] ?? $0["lang"] }
            return holds(languages.first?.lowercased() ?? "", "|", tag.lowercased())
        case .any(let selectors, let isNegated):
            return try selectors.contains { try $0.matches(element, steps: &steps) } != isNegated
        case .place(let step, let first, let isFromEnd, let isOfType):
            let all = element.parent?.children ?? [element]
            let others = isFromEnd ? all[(element.index + 1)...] : all[..<element.index]
            if isOfType { steps += others.count }
            let distance = 1 + (isOfType ? others.count { $0.name == element.name } : others.count) - first
            return step == 0 ? distance == 0 : distance % step == 0 && distance / step >= 0
        }
    }

    private static func holds(_ own: String, _ relation: Character?, _ value: String) -> Bool {
        switch relation {
        case "~": own.split(whereSeparator: \.isWhitespace).contains(value[...])
        case "|": own == value || own.hasPrefix(value + "-")
        case "^": own.hasPrefix(value)
        case "$": own.hasSuffix(value)
        case "*": own.firstRange(of: value) != nil
        default: own == value
        }
    }
}

extension Selector {
    private init?(_ text: String, nesting: Int) {
        var rest = text[...]
        while let mark = rest.first {
            if mark.isWhitespace || Combinator(rawValue: mark) != nil {
                let gap = rest.prefix { $0.isWhitespace || Combinator(rawValue: $0) != nil }
                compounds.append(Compound(combinator: gap.trimmed.first.flatMap(Combinator.init) ?? .descendant))
                rest = rest[gap.endIndex...]
            } else if mark == "*" {
                rest.removeFirst()
            } else {
                guard let tests = Self.tests(takenFrom: &rest, nesting: nesting) else { return nil }
                compounds[compounds.count - 1].tests += tests
                specificity += mark == ":" && text.hasPrefix(":where(") ? 0 : Self.weight(of: tests[0])
            }
            guard compounds.count <= SVGLimit.depth else { return nil }
        }
    }

    private static func weight(of test: Test) -> Int {
        switch test {
        case .id: weights.id
        case .name: weights.name
        case .any(let selectors, _): selectors.map(\.specificity).max() ?? 0
        default: weights.className
        }
    }

    /// Those of the simple selector at the start of `rest`.
    private static func tests(takenFrom rest: inout Substring, nesting: Int) -> [Test]? {
        let mark = rest.first.flatMap { "#.[:".contains($0) ? rest.popFirst() : nil }
        if mark == "[" {
            let inside = rest.prefix { $0 != "]" }
            rest = rest[inside.endIndex...].dropFirst()
            return [attributeTest(inside)]
        }

        let name = identifier(takenFrom: &rest)
        guard !name.isEmpty else { return nil }
        switch mark {
        case "#": return [.id(name)]
        case ".": return [.className(name[...])]
        case ":": return pseudoClass(name.lowercased(), argument: argument(takenFrom: &rest), nesting: nesting)
        default: return [.name(name)]
        }
    }

    private static func identifier(takenFrom rest: inout Substring) -> String {
        var name = ""
        while let next = rest.first, !next.isASCII || next.isLetter || next.isNumber || "-_\\".contains(next) {
            rest.removeFirst()
            guard next == "\\" else {
                name.append(next)
                continue
            }
            // An escape is the next character, or a code in hex that a space may end.
            let digits = rest.prefix(6).prefix(while: \.isHexDigit)
            if let scalar = UInt32(digits, radix: 16).flatMap(Unicode.Scalar.init) {
                name.unicodeScalars.append(scalar)
                rest = rest[digits.endIndex...].trimmingPrefix(" ")
            } else if let escaped = rest.popFirst() {
                name.append(escaped)
            }
        }
        return name
    }

    private static func argument(takenFrom rest: inout Substring) -> Substring {
        guard rest.first == "(" else { return "" }
        var depth = 0
        let inside = rest.prefix { character in
            if character == "(" { depth += 1 }
            if character == ")" { depth -= 1 }
            return depth > 0
        }
        rest = rest[inside.endIndex...].dropFirst()
        return inside.dropFirst()
    }

    private static func attributeTest(_ text: Substring) -> Test {
        let name = text.prefix { !"~|^$*=".contains($0) }
        let sides = text[name.endIndex...].split(separator: "=", maxSplits: 1, omittingEmptySubsequences: false)
        return .attribute(name.trimmed, relation: sides[0].first, value: sides.dropFirst().first.map(CSS.unquoted))
    }

    private static func pseudoClass(_ name: String, argument: Substring, nesting: Int) -> [Test] {
        func place(_ formula: String, isFromEnd: Bool) -> Test {
            let spelled = ["odd": "2n+1", "even": "2n"][formula] ?? formula
            let terms = (spelled.contains("n") ? spelled : "0n" + spelled).prefix(while: \.isASCII)
                .split(separator: "n", omittingEmptySubsequences: false)
            guard terms.count == 2, let step = ["": 1, "+": 1, "-": -1][terms[0]] ?? Int32(terms[0]),
                let first = terms[1].isEmpty ? 0 : Int32(terms[1])
            else { return .never }
            return .place(step: Int(step), first: Int(first), isFromEnd: isFromEnd, isOfType: name.hasSuffix("type"))
        }

        let formula = argument.lowercased().filter { !$0.isWhitespace }
        switch name {
        case "root": return [.root]
        case "empty": return [.empty]
        case "lang": return [.language(CSS.unquoted(argument))]
        case "not", "is", "where": return [.any(list(argument, nesting: nesting + 1), isNegated: name == "not")]
        case "has": return [.unjudged]
        case "first-child", "first-of-type": return [place("1", isFromEnd: false)]
        case "last-child", "last-of-type": return [place("1", isFromEnd: true)]
        case "only-child", "only-of-type": return [place("1", isFromEnd: false), place("1", isFromEnd: true)]
        case "nth-child", "nth-of-type": return [place(formula, isFromEnd: false)]
        case "nth-last-child", "nth-last-of-type": return [place(formula, isFromEnd: true)]
        default: return [.never]
        }
    }
}
