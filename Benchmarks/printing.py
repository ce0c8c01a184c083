"""Time `cardpress sheet` beside Typst, with one card to a page: printing.py CARDPRESS. Prints a Markdown table."""

import json
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from decks import PROJECT, Maker, deck
from designs import DESIGNS, TEMPLATES, phrase
from run import Command, table

ROUNDS = 5
FLASHCARDS = 1000
COMPILE_WITH_TYPST = (
    "import sys, typst; "
    "typst.compile(sys.argv[2], output=sys.argv[3], font_paths=[sys.argv[1]], ignore_system_fonts=True)"
)


def words(make: Maker) -> None:
    records = [
        {"term": f"{phrase(make, 1, 1)} {number}", "sense": phrase(make, 12, 12)} for number in range(FLASHCARDS)
    ]
    (make.folder / "records.json").write_text(json.dumps(records))
    (make.folder / "card.json").write_text((TEMPLATES / "words.json").read_text())


def measure(command: Command) -> tuple[float, float, float]:
    """The seconds, the megabytes of the file and the peak megabytes of a command whose last word is to be a PDF."""
    with tempfile.TemporaryDirectory(dir="/dev/shm") as scratch:
        pdf, peak = Path(scratch, "deck.pdf"), Path(scratch, "peak")
        start = time.perf_counter()
        subprocess.run(["/usr/bin/time", "-f", "%M", "-o", peak, *command, pdf], check=True, capture_output=True)
        return time.perf_counter() - start, pdf.stat().st_size / 1e6, int(peak.read_text()) / 1024


def compare(name: str, folder: Path, commands: dict[str, Command]) -> None:
    cards = len(json.loads((folder / "records.json").read_text()))
    rounds = [[measure(command) for command in commands.values()] for _ in range(ROUNDS)]
    medians = [[statistics.median(figures) for figures in zip(*runs)] for runs in zip(*rounds)]
    for engine, (seconds, size, peak) in zip(commands, medians):
        ratio = seconds / medians[0][0]
        print(
            f"| {name} | {engine} | {1000 * seconds / cards:.2f} | {ratio:.2f} | {size:.2f} | {peak:.0f} |", flush=True
        )


def main(cardpress: str) -> None:
    def sheet(card: Path) -> Command:
        return [cardpress, "sheet", card, "--paper", "card", "--strict", "-o"]

    def typst(name: str, folder: Path) -> Command:
        source = folder / "deck.typ"
        source.write_text((TEMPLATES / f"{name}.typ").read_text())
        return [sys.executable, "-c", COMPILE_WITH_TYPST, PROJECT / "Fonts", source]

    table("Deck", "Engine", "ms a card", "Time ratio", "MB", "Peak MB")
    trading = deck("trading", {"trading": DESIGNS["trading"]})
    # Typst has no shadows.
    unshadowed = json.loads((trading / "card.json").read_text())
    del unshadowed["styles"]["raised"]["shadow"]
    (trading / "unshadowed.json").write_text(json.dumps(unshadowed))
    engines = {"cardpress": sheet(trading / "unshadowed.json"), "typst": typst("trading", trading)}
    compare("trading", trading, engines | {"cardpress, with shadows": sheet(trading / "card.json")})

    flashcards = deck("words", {"words": words})
    compare("words", flashcards, {"cardpress": sheet(flashcards / "card.json"), "typst": typst("words", flashcards)})


if __name__ == "__main__":
    main(sys.argv[1])
