"""The benchmark's bar chart, as a card that cardpress draws."""

import json
import subprocess
from pathlib import Path

Element = dict[str, object]
PANEL_WIDTH, BAR_ROOM, ROW, TOP = 700, 400, 44, 100


def figure(value: float) -> str:
    """Three significant digits, and never an exponent."""
    return f"{float(f'{value:.3g}'):,g}"


def label(text: str, x: float, y: float, width: float, alignment: str = "left", font: str = "Inter", size: int = 24) -> Element:
    box = {"position": [x, y], "size": [width, ROW]}
    return {"text": text, "textFont": font, "fontSize": size, "textColor": "#22262e", "alignment": alignment, "transform": box}


def panel(deck: str, times: dict[str, float], x: float, y: float) -> list[Element]:
    elements = [label(deck, x + 160, y, BAR_ROOM, font="Inter Bold")]
    for index, (engine, time) in enumerate(times.items(), 1):
        top, length = y + index * ROW, BAR_ROOM * time / max(times.values())
        bar = {"position": [x + 160, top + 7], "size": [length, ROW - 14]}
        elements += [
            label(engine, x, top, 145, "right"),
            {"shape": "rectangle", "color": "#e0602f" if index == 1 else "#a9b2c1", "transform": bar},
            label(figure(time), x + 172 + length, top, 110),
        ]
    return elements


def draw(cardpress: str, decks: dict[str, dict[str, float]], path: Path) -> None:
    """`decks` holds each engine's milliseconds a picture, with cardpress first."""
    height = ROW * (max(map(len, decks.values())) + 2)
    elements = [label("Milliseconds a picture (each deck on its own scale)", 40, 28, 1300, font="Inter Bold", size=30)]
    for index, (deck, times) in enumerate(decks.items()):
        elements += panel(deck, times, 20 + index % 2 * PANEL_WIDTH, TOP + index // 2 * height)
    card = {"size": [2 * PANEL_WIDTH + 20, TOP + (len(decks) + 1) // 2 * height], "backgroundColor": "white", "elements": elements}
    subprocess.run([cardpress, "render", "-", "-o", path, "--compression", "small", "--strict", "--quiet"], input=json.dumps(card), text=True, check=True)
