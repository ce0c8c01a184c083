"""Seeded cards that use every key that bears on paint. They name the files that `write_art` makes."""

import shutil
from pathlib import Path

import numpy as np
from PIL import Image

PROJECT = Path(__file__).resolve().parents[2]
SIZE = [360, 300]
FRAMES = ["rectangle", "roundedRectangle", "circle", "ellipse", "hexagon", "heart", "cloud", "chevron"]
BLEND_MODES = [
    "multiply",
    "screen",
    "overlay",
    "darken",
    "lighten",
    "color-dodge",
    "color-burn",
    "hard-light",
    "soft-light",
    "difference",
    "exclusion",
    "hue",
    "saturation",
    "color",
    "luminosity",
]
IMAGES = ["photo.jpg", "large.jpg", "turned.jpg", "grey.jpg", "blob.png", "opaque.png", "badge.svg", "badge.svg#star"]
FONTS = ["Inter", "Cabin", "serif", "Courier Prime", "Dancing Script", "Comic Neue Bold"]
PLAIN_TEXTS = ["Office waffles", "Kiln Fox 12", "لا سلام عَلَيْكُم", "हिन्दी क्षत्रिय", "שלום abc", "สวัสดี", "Go 👋 on"]
MARKED_TEXTS = [
    "<b>Bold</b> <i>and</i> <u>under</u> <s>out</s>",
    'of<span color="red">fi</span>ce H<sub>2</sub>O :star:',
    '<ul><li>One</li><li><span size="30" color="#00f8">two</span></li></ul>',
    "<b>∑ ♞</b> <i>سلام</i>",
]


def write_art(folder: Path) -> None:
    """The bitmaps are smooth, so that readers which scale them in other ways still agree."""

    def waves(width, height):
        y, x = np.mgrid[0 : 1 : height * 1j, 0 : 1 : width * 1j]
        channels = [np.sin(7 * x + 2 * y), np.cos(5 * y - 3 * x), np.sin(9 * x * y)]
        return Image.fromarray((127.5 + 100 * np.dstack(channels)).astype(np.uint8))

    waves(200, 150).save(folder / "photo.jpg", quality=95)
    waves(1600, 1200).save(folder / "large.jpg", quality=95, progressive=True)
    waves(120, 90).convert("L").save(folder / "grey.jpg", quality=95)
    waves(90, 120).save(folder / "opaque.png")
    turning = Image.Exif()
    turning[0x112] = 6
    waves(160, 100).save(folder / "turned.jpg", quality=95, exif=turning)

    blob = waves(96, 96)
    y, x = np.mgrid[-1:1:96j, -1:1:96j]
    blob.putalpha(Image.fromarray((255 * np.clip(3 - 3 * np.hypot(x, y), 0, 1)).astype(np.uint8)))
    blob.save(folder / "blob.png")
    shutil.copy(PROJECT / "Tests/Samples/badge.svg", folder)


def some(rng, chance, **makers):
    return {key: make() for key, make in makers.items() if rng.random() < chance}


def color(rng):
    return "#" + rng.randbytes(3).hex() + rng.choice(["", "", "", "c0", "60"])


def paint(rng):
    if rng.random() < 0.7:
        return color(rng)
    colors = [color(rng) for _ in range(rng.randint(2, 3))]
    if rng.random() < 0.5:
        course = {"linear": colors, "angle": rng.randint(0, 359)}
    else:
        course = {"radial": colors, "center": [rng.random(), rng.random()]}
    return course | some(
        rng, 0.3, stops=lambda: sorted(rng.choice([0, 0.4, 0.7, 1]) for _ in colors), dither=lambda: True
    )


def shadow(rng):
    return {"color": color(rng), "radius": rng.choice([0, 6, 16, 40]), "offset": [rng.randint(-12, 12), 8]}


def border(rng):
    return {"color": paint(rng), "width": rng.randint(2, 7)}


def shape(rng):
    outline = rng.choice(
        [
            {"shape": rng.choice(FRAMES)},
            {"shape": rng.choice(["star", "polygon"]), "points": rng.randint(3, 8)},
            {"shape": "line", "border": border(rng)},
            {"cornerRadius": [rng.randint(0, 40) for _ in range(4)]},
            {"path": "M0 0L90 20Q40 90 10 60L70 0 60 80Z", "fillRule": rng.choice(["evenodd", "nonzero"])},
        ]
    )
    return outline | {"color": paint(rng)} | some(rng, 0.2, border=lambda: border(rng) | {"dash": [14, 8]})


def image(rng):
    mode = rng.choice(
        [
            {"contentMode": "fit"},
            {"contentMode": "fill", "focus": [rng.random(), rng.random()]},
            {"contentMode": "stretch"},
            {"contentMode": "tile", "tileSize": [60, 45]},
            {"capInsets": 12},
        ]
    )
    return (
        {"image": rng.choice(IMAGES)}
        | mode
        | some(
            rng,
            0.25,
            flip=lambda: rng.choice(["horizontal", "vertical", "both"]),
            frame=lambda: rng.choice(FRAMES),
            interpolation=lambda: "none",
        )
    )


def text(rng):
    words = rng.choice([{"text": rng.choice(PLAIN_TEXTS)}, {"text": rng.choice(MARKED_TEXTS), "markup": True}])
    style = {"textFont": rng.choice(FONTS), "textColor": paint(rng), "fontSize": rng.randint(28, 64), "minFontSize": 24}
    return (
        words
        | style
        | some(
            rng,
            0.2,
            fontWeight=lambda: 700,
            letterSpacing=lambda: 0.1,
            hyphens=lambda: True,
            textWrap=lambda: "balance",
            direction=lambda: "rtl",
            lineHeight=lambda: 0.9,
            padding=lambda: 6,
            alignment=lambda: rng.choice(["left", "right", "justified"]),
            fontFeatures=lambda: ["smcp"],
            backgroundColor=lambda: paint(rng),
        )
    )


def group(rng, depth):
    return {"elements": [element(rng, depth + 1) for _ in range(rng.randint(1, 3))]} | some(
        rng,
        0.3,
        clip=lambda: True,
        cornerRadius=lambda: 30,
        backgroundColor=lambda: paint(rng),
        stack=lambda: rng.choice(["vertical", "horizontal"]),
    )


def element(rng, depth=0):
    kinds = [shape, image, text, text] + [lambda rng: group(rng, depth)] * (depth < 2)
    transform = {"size": [rng.uniform(90, 300), rng.uniform(70, 220)], "offset": [rng.uniform(-90, 90) for _ in "xy"]}
    transform |= some(rng, 0.3, rotation=lambda: rng.choice([90, 180, rng.uniform(-60, 60)]))
    common = some(
        rng,
        0.18,
        opacity=lambda: rng.uniform(0.3, 0.9),
        border=lambda: border(rng),
        snap=lambda: True,
        shadow=lambda: [shadow(rng) for _ in range(rng.randint(1, 2))],
        blendMode=lambda: rng.choice(BLEND_MODES),
    )
    rare = some(
        rng,
        0.05,
        tint=lambda: paint(rng),
        duotone=lambda: [color(rng), color(rng)],
        saturation=lambda: 0.3,
        brightness=lambda: 1.3,
        contrast=lambda: 1.4,
        blur=lambda: rng.choice([0.6, 3, 14]),
        mask=lambda: rng.choice(["blob.png", shape(rng), text(rng)]),
    )
    return {"transform": transform} | common | rare | rng.choice(kinds)(rng)


def card(rng):
    fixed = {"size": SIZE, "backgroundColor": paint(rng), "overflow": "ellipsis", "icons": {":star:": "badge.svg#star"}}
    edge = some(rng, 0.12, bleed=lambda: 12, frame=lambda: rng.choice(FRAMES), cornerRadius=lambda: 30)
    return fixed | edge | {"elements": [element(rng) for _ in range(rng.randint(2, 4))]}
