"""Hold cardpress against public test files and independent decoders: corpus.py CARDPRESS DATA_FOLDER."""

import io
import json
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
import openpyxl
import png
from PIL import Image, ImageCms, ImageOps

CARDPRESS, DATA = sys.argv[1], Path(sys.argv[2]).resolve()


def run(*words: str | Path, card: dict | None = None) -> subprocess.CompletedProcess[bytes]:
    return subprocess.run([CARDPRESS, *words], input=json.dumps(card).encode(), capture_output=True)


def draw(file: Path, size: tuple[int, int]) -> subprocess.CompletedProcess[bytes]:
    card = {"size": size, "backgroundColor": "transparent", "elements": [{"image": str(file)}]}
    return run("render", "-", "-o", "-", card=card)


def levels_apart(file: Path, expected: np.ndarray) -> np.ndarray:
    """Compares premultiplied values, since colour under low alpha cannot be seen."""
    drawn = Image.open(io.BytesIO(draw(file, expected.shape[1::-1]).stdout)).convert("RGBA")
    a, b = (np.dstack([p[..., :3] * p[..., 3:] / 255, p[..., 3]]) for p in (np.asarray(drawn, float), expected))
    return np.abs(a - b)


def found(folder: str, pattern: str) -> list[Path]:
    files = sorted((DATA / folder).glob(pattern))
    assert files, f"{DATA / folder} has no {pattern}"
    return files


def pngsuite() -> str:
    files = found("pngsuite", "*.png")
    invalid = found("pngsuite", "x*.png")
    for file in files:
        if file in invalid:
            result = draw(file, (32, 32))
            assert result.returncode == 1 and file.name.encode() in result.stderr, file
            continue
        # sBIT only says how many bits mattered, but PyPNG would drop the others.
        plain = io.BytesIO()
        png.write_chunks(plain, [c for c in png.Reader(filename=file).chunks() if c[0] != b"sBIT"])
        width, height, rows, info = png.Reader(bytes=plain.getvalue()).asRGBA()
        pixels = np.array(list(rows), float).reshape(height, width, 4) / (2 ** info["bitdepth"] - 1)
        gamma = info.get("gamma", 1 / 2.2)
        is_srgb = abs(gamma - 1 / 2.2) < 0.01
        pixels[..., :3] **= 1 if is_srgb else 1 / (2.2 * gamma)
        apart = levels_apart(file, (pixels * 255).round())
        # libpng's gamma tables for 16-bit samples are coarse near black.
        most = 0.51 if is_srgb else 1.6 if info["bitdepth"] <= 8 else 8
        assert apart.max() <= most and apart.mean() < 0.5, (file, apart.max(), apart.mean())
    return f"{len(files) - len(invalid)} decode as in PyPNG, {len(invalid)} are refused"


def photos() -> str:
    files = [*found("exif", "*.jpg"), *found("colour", "*.jpg"), *found("colour", "*.webp")]
    worst = 0.0
    for file in files:
        image = ImageOps.exif_transpose(Image.open(file))
        if profile := image.info.get("icc_profile"):
            image = ImageCms.profileToProfile(image, io.BytesIO(profile), ImageCms.createProfile("sRGB"), outputMode="RGB")
        apart = levels_apart(file, np.asarray(image.convert("RGBA"), float)).mean()
        assert apart < 0.5, (file, apart)
        worst = max(worst, apart)
    return f"{len(files)} agree with Pillow and ImageCms, at worst {worst:.2f} levels apart on average"


def json_files() -> str:
    files = found("json", "y_*.json")
    with tempfile.TemporaryDirectory() as folder:
        card = Path(folder, "card.json")
        for file in files:
            card.write_bytes(b'{"elements": [], "$schema": ' + file.read_bytes() + b"}")
            assert run("check", card, "--strict").returncode == 0, file
    return f"{len(files)} are accepted"


def cells(data: str | Path, fields: list[str]) -> list[list[str]]:
    card = {"elements": [{"text": "{{" + field + "}}"} for field in fields]}
    result = json.loads(run("check", "-", "--json", "--data", data, card=card).stdout)
    return [[element["text"] for element in checked["sides"][0]["elements"]] for checked in result["cards"]]


def tables() -> str:
    files = found("csv/csvs", "*.csv")
    for file in files:
        twin = json.loads((DATA / "csv" / "json" / f"{file.stem}.json").read_text())
        assert cells(file, list(twin[0])) == [list(record.values()) for record in twin], file
    book = DATA / "decks" / "spider-monkey" / "deck.xlsx"
    header, *rows = (row for row in openpyxl.load_workbook(book, data_only=True)["Deck"].values if any(row))
    named = [index for index, name in enumerate(header) if name]
    assert cells(f"{book}#Deck", [header[i] for i in named]) == [["" if r[i] is None else str(r[i]) for i in named] for r in rows]
    return f"{len(files)} equal their JSON twins, and the workbook reads as in openpyxl"


def decks() -> str:
    jobs = [
        ("spider-monkey/deck.xlsx", "--front", "Name", "--back", "{{Type}}<br>{{Description}}"),
        ("gratticartes/cartes.csv", "--front", "Type", "--back", "Texte"),
        ("jlpt/n5.csv", "--front", "expression", "--back", "{{reading}}<br>{{meaning}}", "--language", "ja"),
        ("anki-czech/Literatura - Test kartičky.txt",),
    ]
    with tempfile.TemporaryDirectory() as out:
        for name, *flags in jobs:
            result = run("render", DATA / "decks" / name, "-o", out, "--scale", "0.3", *flags)
            # One Anki note shows a painting that the export does not include.
            errors = [line for line in result.stderr.splitlines() if b"error:" in line]
            assert [b"no image at" in line for line in errors] == [True] * name.startswith("anki"), result.stderr
        pictures = sorted(Path(out).glob("*.png"))
        assert len(pictures) > 2 * 718 and subprocess.run(["pngcheck", "-q", *pictures]).returncode == 0
    return f"{len(jobs)} give {len(pictures)} valid pictures"


if __name__ == "__main__":
    for check in (pngsuite, photos, json_files, tables, decks):
        print(f"{check.__name__}: {check()}", flush=True)
