"""Hold PDFs, as Poppler and MuPDF draw them, against our own pictures: pdf.py CARDPRESS [CARDS [KEEP_FOLDER]].

Readers shade an edge in their own ways, and put a picture up to two pixels off. So a pixel is *stray* only if it lies
outside the range of the other picture's pixels near it, and strays count only where they fill a square. A card may have
a few such squares, since a thin line is all edge.
"""

import json
import random
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import random_cards
from PIL import Image, ImageFilter

CARDPRESS = Path(sys.argv[1]).resolve()
RANDOM_CARDS = int(sys.argv[2]) if len(sys.argv) > 2 else 300
KEPT = Path(sys.argv[3]) if len(sys.argv) > 3 else None
ALLOWED = ["--allow", "text-cut"]
NEAR_PIXELS = 2
LEVELS = 12
SQUARE_PIXELS = 3
MOST_SQUARES = 32


def run(*command):
    result = subprocess.run(command, capture_output=True, text=True, check=False)
    assert result.returncode == 0, f"{command}\n{result.stderr[-2000:]}"
    return result.stdout + result.stderr


def over_squares(combine, pixels, side):
    """Combines the pixels of each square of that side."""
    for axis in [0, 1]:
        count = pixels.shape[axis] - side + 1
        pixels = combine.reduce([pixels.take(range(start, start + count), axis) for start in range(side)])
    return pixels


def stray_squares(ours, theirs):
    def strays(picture, other):
        padded = np.pad(other, [(NEAR_PIXELS,) * 2] * 2 + [(0, 0)], "edge")
        low, high = (over_squares(combine, padded, 2 * NEAR_PIXELS + 1) for combine in [np.minimum, np.maximum])
        return ((picture < low - LEVELS) | (picture > high + LEVELS)).any(axis=2)

    first, second = (np.asarray(picture.convert("RGB"), np.int16) for picture in [ours, theirs])
    return int(over_squares(np.logical_and, strays(first, second) | strays(second, first), SQUARE_PIXELS).sum())


def pictures(deck, folder, *flags):
    """In the order of the pages. A JPEG lies on paper as a page does, and at this quality is right to 3 levels."""
    printed = run(
        CARDPRESS, "render", deck, "-o", folder, "--format", "jpeg", "--quality", "100", "--json", *ALLOWED, *flags
    )
    cards = json.JSONDecoder().raw_decode(printed)[0]["cards"]
    return [Path(image["path"]) for card in cards for _ in range(card["count"]) for image in card["images"]]


def draw_page(pdf, page, size, reader):
    out = pdf.with_name(f"{reader}-{page}.ppm")
    width, height = map(str, size)
    if reader == "poppler":
        options = ["-f", str(page), "-singlefile", "-scale-to-x", width, "-scale-to-y", height]
        assert run("pdftoppm", *options, pdf, out.with_suffix("")) == ""
    else:
        printed = run("mutool", "draw", "-q", "-f", "-w", width, "-h", height, "-o", out, pdf, str(page))
        assert printed.replace("warning: ICC support is not available", "").strip() == "", printed
    drawn = Image.open(out).convert("RGB")
    out.unlink()
    return drawn


def make_pdf(deck, pdf, *flags):
    run(CARDPRESS, "sheet", deck, "-o", pdf, "--paper", "card", *ALLOWED, *flags)
    assert "No syntax or stream encoding errors" in run("qpdf", "--check", pdf)
    assert run("gs", "-q", "-dPDFSTOPONWARNING", "-sDEVICE=ppmraw", "-r20", "-o", "/dev/null", pdf) == ""
    return pdf


def faults(name, deck, scratch, both=(), sheet=()):
    """`both` are flags for the pictures and the PDF, and `sheet` for the PDF alone."""
    folder = scratch / name
    expected = pictures(deck, folder, *both)
    pdf = make_pdf(deck, folder / "deck.pdf", *both, *sheet)
    assert expected and int(run("qpdf", "--show-npages", pdf)) == len(expected), name

    def judge(page):
        ours = Image.open(expected[page - 1])
        for reader in ["poppler", "mupdf"]:
            theirs = draw_page(pdf, page, ours.size, reader)
            if (count := stray_squares(ours, theirs)) > MOST_SQUARES:
                if KEPT:
                    pair = Image.fromarray(np.hstack([ours.convert("RGB"), theirs]))
                    pair.save(KEPT / f"{name}-{page}-{reader}.png")
                yield f"{name}, page {page}, {reader}: {count} squares"

    with ThreadPoolExecutor(2) as threads:
        found = [
            fault for some in threads.map(lambda page: list(judge(page)), range(1, len(expected) + 1)) for fault in some
        ]
    print(f"{name}: {len(expected)} pages, {len(found)} faults", flush=True)
    return found


def check_the_measure(scratch):
    """It must notice a faint shadow that is missing, and a small word that has moved by four pixels, a third of a millimetre."""

    def card(shadow, left):
        box = {"color": "white", "transform": {"size": [80, 40], "offset": [0, -40]}, "shadow": {"color": shadow}}
        word = {"text": "Word", "fontSize": 32, "transform": {"size": [120, 50], "offset": [left, 40]}}
        return {"size": [200, 160], "backgroundColor": "white", "elements": [box, word]}

    deck = scratch / "measure.json"
    deck.write_text(json.dumps([card("#0004", 0), card("transparent", 0), card("#0004", 4)]))
    right, *wrong = (Image.open(path) for path in pictures(deck, scratch / "measure"))
    assert stray_squares(right, right.filter(ImageFilter.SMOOTH)) == 0
    counts = [stray_squares(right, picture) for picture in wrong]
    assert min(counts) > MOST_SQUARES, counts


def main(scratch):
    check_the_measure(scratch)
    random_cards.write_art(scratch)
    cards = [random_cards.card(random.Random(seed)) for seed in range(RANDOM_CARDS)]
    (scratch / "all.json").write_text(json.dumps(cards))
    (scratch / "few.json").write_text(json.dumps(cards[:40]))

    found = faults("random", scratch / "all.json", scratch)
    found += faults("flat", scratch / "few.json", scratch, sheet=["--flatten"])
    found += faults("turned", scratch / "few.json", scratch, both=["--rotate", "90", "--bleed", "15", "--extend-bleed"])
    for fixture in sorted(path for path in (random_cards.PROJECT / "fixtures").iterdir() if path.is_dir()):
        found += faults(fixture.name, fixture, scratch)
    assert not found, "\n".join(found)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        main(Path(temporary))
