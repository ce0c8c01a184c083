import CardModel
import Goldens
import Rendering
import Support
import TextFormats

func diff(_ arguments: Arguments, _ console: Console) throws -> Status {
    let (paths, tolerance) = (arguments.operands, try tolerance(arguments))
    guard paths.count == 2 else {
        throw Failure("diff needs two images", hint: "as in `cardpress diff old.png new.png`")
    }
    if let output = arguments[.output] {
        guard output == "-" || FilePath.suffix(of: output) == "png" else {
            throw Failure("the difference is a PNG file", hint: "end its name in .png")
        }
        guard !paths.map(FilePath.resolved).contains(FilePath.resolved(output)) else {
            throw Failure("the output \(output) would overwrite an input", hint: "choose another name")
        }
        if output == "-" { try arguments.forbid([.json], "cannot go with -o -") }
    }
    let files = try paths.map(Files.read)
    return try Stop.onError {
        let bitmaps = try Threads.map(2, jobs: 2) { try Bitmap(file: files[$0], name: paths[$0]) }
        let comparison = Comparison(expected: bitmaps[0], actual: bitmaps[1], tolerance: tolerance)
        if let output = arguments[.output] {
            try Files.makeFolder(FilePath.folder(of: output))
            try OutputFile.write(comparison.picture(), to: output)
        }
        let line = "\(paths[1]): \(comparison.description)"
        if comparison.isMatch {
            console.inform(line + (comparison.count > 0 ? ", within the tolerance" : ""))
        } else {
            console.say(line, color: 31)
        }
        try console.finish(
            ["ok": JSON(comparison.isMatch)], and: comparison.members.filter { $0.key != "elements" }, hasCards: false)
        return comparison.isMatch ? .done : .failed
    }
}
