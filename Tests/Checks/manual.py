"""Run the examples in the README and docs/, and hold the cards against the schema: manual.py CARDPRESS."""

import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import textwrap
from pathlib import Path

import jsonschema

PROJECT = Path(__file__).resolve().parents[2]
ENVIRONMENT = os.environ | {"PATH": f"{Path(sys.argv[1]).resolve().parent}:{os.environ['PATH']}"}
SCHEMA = json.loads((PROJECT / "docs" / "card.schema.json").read_text())
BLOCK = re.compile(r"(?:<!-- (?:file: (\S+)|(fails|output)) -->\n+)? *```(\w+)\n(.*?) *```", re.S)
STRING_OR_COMMENT = re.compile(r'("(?:\\.|[^"\\])*")|//.*')
SECONDS = re.compile(r"in [\d.]+ s\b")
INSERTION_POINT = "    // The other examples on this page go here.\n"
# The names of modules are global in a build, and these are those of some of our folders.
OWN_TARGETS = {
    "Support/Support.swift": "public let support = 1",
    "Layout/Layout.swift": "public let layout = 1",
    "Store/Store.swift": "public let store = 1",
    "CZlib/zlib.c": "int own_zlib(void) { return 1; }",
    "CZlib/include/own_zlib.h": "int own_zlib(void);",
    "Example/Own.swift": """import CardPress
import CZlib
import Layout
import Store
import Support

func sumOfOwnTargets() -> Int { Support.support + Layout.layout + Store.store + Int(own_zlib()) }""",
}
MANIFEST = """// swift-tools-version: 6.2
import PackageDescription
let package = Package(name: "Example", dependencies: [.package(url: "%s", revision: "%s")], targets: [
    .target(name: "Support"), .target(name: "Layout"), .target(name: "Store"), .target(name: "CZlib"),
    .executableTarget(name: "Example", dependencies: [
        "Support", "Layout", "Store", "CZlib", .product(name: "CardPress", package: "cardpress")]),
    .testTarget(name: "ExampleTests", dependencies: [.product(name: "CardPressTesting", package: "cardpress")]),
])
"""


def read_json(text: str) -> object:
    """Cards may have comments. Strings are matched too, so that the slashes of an address in one are kept."""
    return json.loads(STRING_OR_COMMENT.sub(r"\1", text))


def wording(output: str) -> str:
    """Output without its times, which vary, or its line breaks, since a page wraps long messages."""
    return " ".join(SECONDS.sub("", output).split())


def shell(script: str, folder: Path, succeeds: bool = True) -> str:
    result = subprocess.run(["bash", "-ec", script], cwd=folder, env=ENVIRONMENT, text=True, capture_output=True)
    assert (result.returncode == 0) == succeeds, f"{script}\n{result.stdout}{result.stderr}"
    return result.stdout + result.stderr


def check_links(page: Path) -> None:
    prose = re.sub("`[^`]*`", "", BLOCK.sub("", page.read_text()))
    for path, anchor in re.findall(r'(?:\]\(|src=")([^)"#:]*)(?:#([^)]+))?[)"]', prose):
        target = page.parent / path if path else page
        assert target.exists(), f"{page.name} links to {path}"
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(), re.M)
            anchors = [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]
            assert anchor in anchors, f"{page.name} links to {path}#{anchor}"


def run_page(page: Path, folder: Path, package: Path) -> None:
    """Run a page's blocks in order. A comment before a block says what to do with it:

    file: NAME   Save it, over any earlier version. Swift goes into the package. With no name, it goes into its page's
                 last file, at the comment that says so.
    fails        The commands must end with an error.
    output       The last commands must have printed this.
    """
    text, file, printed = page.read_text(), None, ""
    check_links(page)
    for name, mark, language, body in BLOCK.findall(text):
        if name:
            file = (package if language == "swift" else folder) / name
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_text(body)
        elif language == "swift":
            program = file.read_text()
            assert INSERTION_POINT in program, f"{page.name} has no place for\n{body}"
            file.write_text(program.replace(INSERTION_POINT, body + INSERTION_POINT))
        if language == "json":
            jsonschema.validate(read_json(body), SCHEMA)
        if language == "sh":
            printed = shell(textwrap.dedent(body), folder, succeeds=mark != "fails")
        if mark == "output":
            assert wording(body) in wording(printed), f"{page.name} shows\n{body}but got\n{printed}"
    print(f"{page.name}: its examples run", flush=True)


def run_package(package: Path, clone: Path) -> None:
    shell(f"git clone -q '{PROJECT}' '{clone}'", package)
    (package / "Package.swift").write_text(MANIFEST % (clone.as_uri(), shell("git rev-parse HEAD", clone).strip()))
    shutil.copytree(PROJECT / "fixtures", package / "fixtures")
    for name, text in OWN_TARGETS.items():
        (package / "Sources" / name).parent.mkdir(parents=True, exist_ok=True)
        (package / "Sources" / name).write_text(text + "\n")

    built = shell("swift build --build-tests", package)
    assert "warning:" not in built, built
    printed = shell(".build/debug/Example", package)
    assert "3 of 12" in printed and "1 deleted" in printed and "with --fonts" in printed, printed
    assert all((package / name).exists() for name in ["hello.png", "preview/index.html", "report/junit.xml"])
    assert not re.search("XCTest|libTesting", shell("ldd .build/debug/Example", package))
    missing = shell("swift test", package, succeeds=False)
    assert "GreetingTests.swift:8" in missing and "GreetingTests.swift:13" in missing, missing
    shell("CARDPRESS_RECORD=1 swift test --skip-build && swift test --skip-build", package)
    print("a package that depends on this one builds with no warning, renders and runs golden tests")


if __name__ == "__main__":
    for card in (PROJECT / "fixtures").glob("*/*.json"):
        if isinstance(content := read_json(card.read_text()), dict):
            jsonschema.validate(content, SCHEMA)
    check_links(PROJECT / "CHANGELOG.md")
    with tempfile.TemporaryDirectory() as scratch:
        for manual_page in [PROJECT / "README.md", *sorted((PROJECT / "docs").glob("*.md"))]:
            Path(scratch, manual_page.stem).mkdir()
            run_page(manual_page, Path(scratch, manual_page.stem), Path(scratch, "example"))
        run_package(Path(scratch, "example"), Path(scratch, "cardpress"))
