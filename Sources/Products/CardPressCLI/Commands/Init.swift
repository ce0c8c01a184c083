import Pages
import Support

let starters: [String] = ["collage", "game", "flashcards"]

func initialise(_ arguments: Arguments, _ console: Console) throws -> Status {
    guard arguments.operands.count == 2 else {
        throw Failure("init needs a kind and a folder", hint: "as in `cardpress init game my-deck`")
    }
    let (kind, folder) = (arguments.operands[0], arguments.operands[1])
    guard starters.contains(kind) else {
        throw Failure("unknown kind \(kind.quoted)", hint: kind.suggestion(from: starters))
    }
    let files = Assets.files(in: kind).map { (path: FilePath.join(folder, $0.path), bytes: $0.bytes) }
    if let taken = files.first(where: { Files.isTaken($0.path) }) {
        throw Failure("\(taken.path) exists already, so nothing was written", hint: "choose another folder")
    }
    try Files.makeFolder(folder)
    try Stop.onError {
        for file in files {
            try Files.makeFolder(FilePath.folder(of: file.path))
            try OutputFile.write([file.bytes], to: file.path)
        }
    }
    let word = { (path: String) in
        path.utf8.allSatisfy { $0.isASCIILetter || $0.isASCIIDigit || "-._~/".utf8.contains($0) }
            ? path : "'" + path.replacing("'", with: "'\\''") + "'"
    }
    let (input, output) = (word(folder), word(FilePath.join(folder, "out")))
    let sheet =
        kind == "collage"
        ? "" : "  cardpress sheet \(input) -o \(word(FilePath.join(folder, "deck.pdf"))) --duplex long\n"
    try Console.output(
        "Wrote \(files.count.counted("file")) to \(folder). Next:\n  cardpress render \(input) -o \(output)\n  cardpress watch \(input) -o \(output)\n\(sheet)"
    )
    return .done
}
