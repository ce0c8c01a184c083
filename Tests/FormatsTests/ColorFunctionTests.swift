import CardPressFormats
import CardPressModel
import CardPressTestSupport
import Testing

struct ColorFunctionTests {
    private func bytes(of text: String) throws -> [Int] {
        let color = try Color(parsing: text)
        return [color.red, color.green, color.blue, color.alpha].map { Int(($0 * 255).rounded()) }
    }

    @Test(arguments: [
        "hwb(20 19.61 21.57)",
        "lab(54.22 38.2 46.25)",
        "lch(54.22 59.98 50.45)",
        "oklab(0.6138 0.1005 0.1007)",
        "oklch(0.6138 0.1423 45.08)",
        "color(srgb 0.7843 0.3922 0.1961)",
        "color(srgb-linear 0.5776 0.1274 0.0319)",
        "color(display-p3 0.7338 0.4133 0.243)",
        "color(a98-rgb 0.6951 0.3919 0.2201)",
        "color(prophoto-rgb 0.5601 0.3725 0.1942)",
        "color(rec2020 0.6867 0.4629 0.2852)",
        "color(xyz-d65 0.2895 0.2163 0.0567)",
        "color(xyz-d50 0.3055 0.2218 0.0432)",
    ])
    func everySpaceLeadsToSRGB(text: String) throws {
        #expect(try bytes(of: text) == [200, 100, 50, 255])
    }

    @Test(arguments: ["180", "180deg", "0.5turn", "200grad", "3.14159rad", "-0.5TURN", "540"])
    func aHueIsAnyAngle(hue: String) throws {
        #expect(try bytes(of: "hsl(\(hue) 100% 50%)") == [0, 255, 255, 255])
        #expect(try bytes(of: "oklch(0.7 0.1 \(hue))") == bytes(of: "oklab(0.7 -0.1 0)"))
    }

    @Test(arguments: [
        ("lab(50% 20% -40%)", "lab(50 25 -50)"),
        ("lch(50% 20% 90)", "lab(50 0 30)"),
        ("oklab(50% 25% -25%)", "oklab(0.5 0.1 -0.1)"),
        ("oklch(50% 25% none)", "oklab(0.5 0.1 0)"),
        ("oklch(0.5 -1 30)", "oklab(0.5 0 0)"),
        ("color(srgb 100% 20% none / 40%)", "#ff330066"),
        ("rgb(none\t255\n0 / none)", "#00ff0000"),
        ("rgba(255,0,0,.4)", "#ff000066"),
        ("hwb(90 80% 80%)", "#808080"),
        ("lab(120 0 0)", "white"),
        ("color(display-p3 1 0 0)", "red"),
    ])
    func twoSpellingsAgree(text: String, other: String) throws {
        #expect(try bytes(of: text) == bytes(of: other))
    }

    @Test(arguments: [
        ("rgb(255 0 / 50%)", "write rgb(255"), ("lab(50,5 20 30)", "write lab(67"),
        ("oklch(0.5 0.1 5%)", "write oklch(0"),
        ("hwb(1 2 3 / 4 / 5)", "write hwb(30"), ("color(cmyk 0 0 0)", "display-p3"), ("color()", "display-p3"),
        ("hsl(1e308turn 0 0)", "write hsl(30"), ("rgb(calc(1 + 2) 0 0)", "plain numbers"),
        ("color-mix(in srgb, red, blue)", "plain numbers"),
    ])
    func aMistakeGetsAHintForItsFunction(text: String, hint: String) {
        #expect(message { try Color(parsing: text) }.contains(hint))
    }
}
