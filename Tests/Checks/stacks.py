"""Compare the boxes of seeded stacks with those of flexbox in Chromium: stacks.py CARDPRESS [SEED].

The trees wrap, run in both directions, share baselines, have limits, and hold texts and images. Those that overflow anywhere are left out,
since a stack is then scaled to fit, which flexbox does not do.
"""

import html
import json
import random
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal

PROJECT = Path(__file__).resolve().parents[2]
FONT = PROJECT / "Fonts/Inter-Regular.otf"
IMAGE = PROJECT / "Tests/Samples/halves.jpg"
TREE_COUNT = 600
CARD_SIDE = 900
DEEPEST = 3
TOLERANCE = 0.3
# Chromium rounds a font's ascent and descent to whole pixels, so its page is drawn this many times larger.
ZOOM = 16
LINE_HEIGHT = 1.5
WORDS = ["Draw", "two", "cards", "then", "discard", "a", "flying", "owl", "of", "your", "choice"]
ALIGNMENTS = ["stretch", "start", "center", "end", "baseline"]
JUSTIFICATIONS = ["start", "center", "end", "space-between", "space-around", "space-evenly"]
SIDES = ["top", "right", "bottom", "left"]

MEASURE = """
onload = () => document.fonts.ready.then(() => {
  const trees = [...document.querySelectorAll("section")].map(section => {
    const origin = section.getBoundingClientRect();
    const boxes = [];
    for (const node of section.querySelectorAll("*")) {
      const box = node.getBoundingClientRect();
      const outer = node.parentNode.getBoundingClientRect();
      const style = getComputedStyle(node.parentNode);
      const margins = [box.top - outer.top, outer.right - box.right, outer.bottom - box.bottom, box.left - outer.left];
      const paddings = [style.paddingTop, style.paddingRight, style.paddingBottom, style.paddingLeft];
      if (margins.some((margin, side) => margin < parseFloat(paddings[side]) - 0.5)) return null;
      if (node.tagName == "P") {
        const range = document.createRange();
        range.selectNodeContents(node);
        const own = getComputedStyle(node);
        const lines = [...range.getClientRects()];
        const height = lines.length * parseFloat(own.lineHeight) + parseFloat(own.paddingTop);
        if (height + parseFloat(own.paddingBottom) > box.height + 0.5) return null;
        if (lines.some(line => line.right > box.right - parseFloat(own.paddingRight) + 0.5)) return null;
        if (lines.some(line => line.left < box.left + parseFloat(own.paddingLeft) - 0.5)) return null;
      }
      boxes.push([box.x - origin.x, box.y - origin.y, box.width, box.height]);
    }
    return boxes;
  });
  document.body.innerHTML = `<output>${JSON.stringify(trees)}</output>`;
});
"""

Box = list[float]
Kind = Literal["stack", "shape", "text", "image"]
# A width and a height, where None is `auto`.
Size = list[int | None]


@dataclass
class Node:
    kind: Kind
    size: Size
    least: Size = field(default_factory=lambda: [None, None])
    most: Size = field(default_factory=lambda: [None, None])
    padding: list[int] = field(default_factory=lambda: [0, 0, 0, 0])
    grow: float = 0
    align_self: str | None = None
    words: str = ""
    font_size: int = 0
    is_row: bool = False
    wraps: bool = False
    gap: int = 0
    align_items: str = "stretch"
    justify: str = "start"
    direction: str | None = None
    children: list["Node"] = field(default_factory=list)

    def walk(self) -> Iterator["Node"]:
        yield self
        for child in self.children:
            yield from child.walk()


def avoid_known_differences(stack: Node) -> None:
    """Chromium widens some images after it has measured their stack, and takes that room from the other elements."""
    for image in (child for child in stack.children if child.kind == "image"):
        # Here, one that stretches to a row of `auto` height keeps the width that the row was measured with.
        if stack.is_row and stack.size[1] is None and (image.align_self or stack.align_items) == "stretch":
            image.align_self = "start"
        # Here, columns of `auto` width make room for one that has grown.
        if not stack.is_row and stack.wraps and stack.size[0] is None:
            image.grow = 0


class Grower:
    def __init__(self, seed: int) -> None:
        self.random = random.Random(seed)

    def tree(self) -> Node:
        root = self.stack(depth=0)
        root.size = [self.random.randint(300, CARD_SIDE) for _ in range(2)]
        return root

    def sometimes(self, chance: float, low: int, high: int) -> Size:
        return [self.random.randint(low, high) if self.random.random() < chance else None for _ in range(2)]

    def padding(self) -> list[int]:
        return [self.random.choice([0, 0, 3, 10]) for _ in SIDES]

    def stack(self, depth: int) -> Node:
        node = Node("stack", self.sometimes(0.35, 120, 300), padding=self.padding())
        node.is_row = self.random.random() < 0.55
        node.wraps = self.random.random() < 0.35
        node.gap = self.random.choice([0, 4, 11])
        node.align_items = self.random.choice(ALIGNMENTS)
        node.justify = self.random.choice(JUSTIFICATIONS)
        node.direction = self.random.choice([None, None, None, "rtl", "ltr"])
        count = self.random.randint(1, 8 if node.wraps else 3)
        node.children = [self.child(depth + 1) for _ in range(count)]
        avoid_known_differences(node)
        return node

    def child(self, depth: int) -> Node:
        node = self.stack(depth) if depth < DEEPEST and self.random.random() < 0.3 else self.leaf()
        node.least = self.sometimes(0.12, 20, 120)
        node.most = self.sometimes(0.12, 40, 250)
        node.grow = self.random.choice([0, 0, 0, 0, 0.2, 0.5, 1, 2.5])
        node.align_self = self.random.choice(ALIGNMENTS) if self.random.random() < 0.15 else None
        return node

    def leaf(self) -> Node:
        chance = self.random.random()
        if chance < 0.4:
            return Node("shape", self.sometimes(0.85, 10, 110))
        if chance < 0.6:
            return Node("image", self.sometimes(0.4, 10, 80))
        node = Node("text", self.sometimes(0.15, 70, 160), padding=self.padding())
        node.words = " ".join(self.random.choices(WORDS, k=self.random.randint(1, 5)))
        node.font_size = self.random.choice([10, 14, 22])
        return node


def element(node: Node) -> dict[str, Any]:
    def pair(size: Size) -> list[int | str]:
        return ["auto" if side is None else side for side in size]

    keys: dict[str, Any] = {"transform": {"size": pair(node.size)}}
    optional = {
        "minSize": any(node.least) and pair(node.least),
        "maxSize": any(node.most) and pair(node.most),
        "padding": any(node.padding) and dict(zip(SIDES, node.padding)),
        "grow": node.grow,
        "alignSelf": node.align_self,
        "direction": node.direction,
    }
    keys |= {key: value for key, value in optional.items() if value}
    match node.kind:
        case "shape":
            return keys | {"shape": "rectangle"}
        case "image":
            return keys | {"image": str(IMAGE)}
        case "text":
            return keys | {"text": node.words, "fontSize": node.font_size, "verticalAlignment": "top"}
        case "stack":
            return keys | {
                "stack": "horizontal" if node.is_row else "vertical",
                "wrap": node.wraps,
                "gap": node.gap,
                "alignItems": node.align_items,
                "justifyContent": node.justify,
                "elements": [element(child) for child in node.children],
            }


def markup(node: Node) -> str:
    def pixels(length: int) -> str:
        return f"{length * ZOOM}px"

    def keyword(name: str) -> str:
        return f"flex-{name}" if name in ("start", "end") else name

    rules = {
        "flex": f"{node.grow} 0 auto",
        "align-self": keyword(node.align_self or "auto"),
        "padding": " ".join(map(pixels, node.padding)),
    }
    for prefix, size in (("", node.size), ("min-", node.least), ("max-", node.most)):
        rules |= {prefix + name: pixels(side) for name, side in zip(("width", "height"), size) if side is not None}
    if node.kind == "text":
        rules["font-size"] = pixels(node.font_size)
    if node.kind == "stack":
        rules |= {
            "display": "flex",
            "flex-flow": f"{'row' if node.is_row else 'column'} {'wrap' if node.wraps else 'nowrap'}",
            "gap": pixels(node.gap),
            "align-items": keyword(node.align_items),
            "justify-content": keyword(node.justify),
            "direction": node.direction or "inherit",
        }

    style = ";".join(f"{name}:{value}" for name, value in rules.items())
    if node.kind == "image":
        return f'<img style="{style}" srcset="{IMAGE.as_uri()} {1 / ZOOM}x">'
    tag = "p" if node.kind == "text" else "div"
    return f'<{tag} style="{style}">{node.words}{"".join(map(markup, node.children))}</{tag}>'


def boxes_in_chromium(trees: list[Node]) -> list[list[Box] | None]:
    """Each tree's boxes in the order of `walk`, or None if it overflows."""
    sheet = f"""
        @font-face {{ font-family: Bundled; src: url({FONT.as_uri()}) }}
        section {{ position: absolute; top: 0; left: 0; font-family: Bundled; text-rendering: geometricPrecision }}
        section * {{ box-sizing: border-box; margin: 0; min-width: 0; min-height: 0; line-height: {LINE_HEIGHT} }}"""
    sections = "".join(f"<section>{markup(tree)}</section>" for tree in trees)
    with tempfile.TemporaryDirectory() as scratch:
        page = Path(scratch, "stacks.html")
        page.write_text(f"<!doctype html><style>{sheet}</style>{sections}<script>{MEASURE}</script>")
        flags = ["--headless", "--no-sandbox", "--disable-background-networking", "--virtual-time-budget=10000"]
        command = ["chromium", *flags, f"--user-data-dir={scratch}/profile", "--dump-dom", str(page)]
        dump = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    measured = json.loads(html.unescape(re.findall("<output>(.*)</output>", dump)[-1]))
    return [boxes and [[length / ZOOM for length in box] for box in boxes] for boxes in measured]


def boxes_in_cardpress(cardpress: str, trees: list[Node]) -> list[list[Box]]:
    cards = []
    for tree in trees:
        root = element(tree) | {"textFont": "Inter-Regular", "lineHeight": LINE_HEIGHT, "minFontSize": 4}
        cards.append({"size": tree.size, "elements": [root]})
    command = [cardpress, "check", "-", "--json"]
    listing = subprocess.run(command, input=json.dumps(cards), capture_output=True, text=True, check=True).stdout
    return [
        [[placed["box"][key] for key in ("x", "y", "width", "height")] for placed in card["sides"][0]["elements"]]
        for card in json.loads(listing)["cards"]
    ]


def first_difference(actual: list[Box], expected: list[Box]) -> str | None:
    for index, (ours, theirs) in enumerate(zip(actual, expected, strict=True)):
        if any(abs(a - b) > TOLERANCE for a, b in zip(ours, theirs)):
            return f"box {index} is {ours}, and in Chromium {theirs}"
    return None


def main(cardpress: str, seed: int) -> int:
    grower = Grower(seed)
    trees = [grower.tree() for _ in range(TREE_COUNT)]
    fitting = [(tree, boxes) for tree, boxes in zip(trees, boxes_in_chromium(trees), strict=True) if boxes]
    actual = boxes_in_cardpress(cardpress, [tree for tree, _ in fitting])

    faults = []
    for (tree, expected), boxes in zip(fitting, actual, strict=True):
        if difference := first_difference(boxes, expected):
            faults.append(f"{json.dumps(element(tree))}\n{difference}")
    if faults:
        print(min(faults, key=len))
    print(f"{len(fitting) - len(faults)} of {len(fitting)} stacks are laid out as in Chromium")
    return 1 if faults or not fitting else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1], int(sys.argv[2]) if len(sys.argv) > 2 else 1))
