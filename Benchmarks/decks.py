"""The benchmark's decks, made from scikit-image's photos and the bundled emoji."""

import csv
import json
import random
import shutil
from collections.abc import Callable
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw, ImageFont
from skimage import data

PROJECT = Path(__file__).resolve().parent.parent
WORDS = "amber bridge canyon dinner evening festival garden holiday island January kitchen library morning".split()
Element = dict[str, object]


class Maker:
    """Writes one deck's files, the same ones each time."""

    def __init__(self, folder: Path) -> None:
        folder.mkdir(parents=True)
        self.folder, self.random, self.count = folder, random.Random(1), 0
        self.photos = [Image.fromarray(photo()) for photo in (data.astronaut, data.chelsea, data.coffee, data.rocket)]

    def save(self, image: Image.Image, suffix: str = "png") -> str:
        self.count += 1
        image.save(self.folder / f"{self.count}.{suffix}", compress_level=3, quality=90)
        return f"{self.count}.{suffix}"

    def photo(self, width: int, height: int, suffix: str = "png") -> str:
        """A crop that is not used twice. The sources are small, so grain stands in for a camera's detail."""
        source, inset = self.random.choice(self.photos), lambda: self.random.uniform(0, 40)
        crop = source.resize((width, height), Image.Resampling.BICUBIC, (inset(), inset(), source.width - inset(), source.height - inset()))
        grain = np.random.default_rng(self.count).integers(-4, 5, (height, width, 1), np.int16)
        return self.save(Image.fromarray((np.asarray(crop) + grain).clip(0, 255).astype(np.uint8)), suffix)

    def stickers(self) -> list[str]:
        font, names = ImageFont.truetype(PROJECT / "Fonts" / "NotoColorEmoji.ttf", 109), []
        for emoji in "🦊🐉🎂🌈⭐🎈🦔":
            sticker = Image.new("RGBA", (136, 136))
            ImageDraw.Draw(sticker).text((0, 4), emoji, font=font, embedded_color=True)
            names.append(self.save(sticker.resize((512, 512))))
        return names

    def image(self, name: str, box: list[float]) -> Element:
        return {"imageFilename": name, "transform": transform(*box)}

    def text(self, most: int, box: list[float], grey: float) -> Element:
        words = " ".join(self.random.choices(WORDS, k=self.random.randint(1, most))).capitalize()
        return {"text": words, "textColor": [grey] * 3 + [1], "textFont": "Cabin-Regular", "transform": transform(*box)}

    def scattered(self, width: float, height: float | None = None) -> list[float]:
        between = self.random.uniform
        return [between(-380, 380), between(-750, 750), width, height or width, between(-25, 25)]

    def card(self, images: list[Element], texts: list[Element]) -> None:
        self.count += 1
        colour = [self.random.uniform(0.6, 1) for _ in range(3)] + [1]
        card = {"backgroundColor": colour, "imageElements": images, "textElements": texts}
        (self.folder / f"card-{self.count}.rwcard").write_text(json.dumps(card))


def transform(x: float, y: float, width: float, height: float, degrees: float = 0) -> Element:
    return {"offset": [x, y], "size": [width, height], "rotation": {"degrees": degrees}}


def collage(make: Maker, count: int = 40, photo: tuple[int, int, str] = (1000, 667, "png")) -> None:
    stickers, pick = make.stickers(), make.random
    for _ in range(count):
        images = [make.image(make.photo(*photo), make.scattered(pick.uniform(700, 1100))) for _ in range(3)]
        images += [make.image(pick.choice(stickers), make.scattered(pick.uniform(200, 450))) for _ in range(2)]
        make.card(images, [make.text(3, make.scattered(900, 300), 0.2) for _ in range(2)])


def game(make: Maker) -> None:
    icons, backdrop, art = make.stickers(), make.photo(1300, 2000), [make.photo(1000, 667) for _ in range(20)]
    for _ in range(100):
        images = [make.image(backdrop, [0, 0, 1300, 2000]), make.image(make.random.choice(art), [0, -300, 1100, 740])]
        images += [make.image(make.random.choice(icons), [x, 860, 160, 160]) for x in (-480, 0, 480)]
        rules = [make.text(6, [0, 200 + 100 * line, 1100, 80], 1) for line in range(5)]
        make.card(images, [make.text(2, [0, -830, 1100, 170], 1), *rules])


def flash(make: Maker) -> None:
    for _ in range(200):
        make.card([], [make.text(4, [0, -200, 1150, 400], 0), make.text(6, [0, 250, 1000, 140], 0.3)])


def poker(make: Maker, count: int = 1000) -> None:
    """The game example with so many rows, each with rules of its own."""
    shutil.copytree(PROJECT / "fixtures" / "game", make.folder, dirs_exist_ok=True)
    table = make.folder / "cards.csv"
    rows = list(csv.DictReader(table.read_text().splitlines()))
    with table.open("w", newline="") as file:
        writer = csv.DictWriter(file, list(rows[0]))
        writer.writeheader()
        for index in range(count):
            row = rows[index % len(rows)]
            rules = f"<b>Dawn.</b> Pay :gold: to {' '.join(make.random.choices(WORDS, k=18))}."
            writer.writerow(row | {"name": f"{index} {row['name']}", "ability 1": rules, "ability 2": "", "ability 3": ""})


def cjk(make: Maker) -> None:
    def words(count: int) -> str:
        return "".join(chr(make.random.randrange(0x4E00, 0x5A00)) for _ in range(count))

    notes = [{"prompt": words(2), "answer": words(30)} for _ in range(500)]
    (make.folder / "words.json").write_text(json.dumps(notes))


def badges(make: Maker, count: int) -> None:
    card = {"data": "people.csv", "name": "{{id}}", "size": [240, 140], "elements": [{"text": "{{id}}\n{{word}}"}]}
    (make.folder / "badge.json").write_text(json.dumps(card))
    (make.folder / "people.csv").write_text("id,word\n" + "".join(f"{n},{make.random.choice(WORDS)}\n" for n in range(count)))


def lines(make: Maker, opacity: float) -> None:
    """A text that fills the card, of which only the last line varies."""
    shared = "\n".join(" ".join(WORDS[index : index + 3]) for index in range(16))
    text = {"text": shared + "\n{{line}}", "fontSize": 80, "opacity": opacity}
    (make.folder / "card.json").write_text(json.dumps({"data": "lines.csv", "elements": [text]}))
    (make.folder / "lines.csv").write_text("line\n" + "".join(f"number {n}\n" for n in range(1000)))


DECKS: dict[str, Callable[[Maker], None]] = {
    "collage": collage,
    "game": game,
    "flash": flash,
    "single": lambda make: collage(make, 1),
    "poker": poker,
    "photos": lambda make: collage(make, 8, (4000, 3000, "jpg")),
    "cjk": cjk,
    "lines-opaque": lambda make: lines(make, 1),
    "lines-translucent": lambda make: lines(make, 0.9),
    "badges-10000": lambda make: badges(make, 10_000),
    "badges-100000": lambda make: badges(make, 100_000),
}


def deck(name: str, recipes: dict[str, Callable[[Maker], None]] = DECKS) -> Path:
    """The deck's folder, made on first use."""
    folder = PROJECT / ".build" / "decks" / name
    if not (folder / ".complete").exists():
        shutil.rmtree(folder, ignore_errors=True)
        recipes[name](Maker(folder))
        (folder / ".complete").touch()
    return folder
