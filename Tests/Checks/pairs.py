"""Count differing pixels with `cardpress diff` and with numpy, on seeded pairs: pairs.py CARDPRESS."""

import json
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
from PIL import Image


def check(seed: int, folder: Path) -> None:
    random = np.random.default_rng(seed)
    first = random.choice([0, 1, 2, 100, 254, 255], (*random.integers(1, 60, 2), 4))
    second = first + random.integers(-6, 7, first.shape) * (random.random(first.shape) < 0.1)
    files, seen, threshold = [folder / "a.png", folder / "b.png"], [], seed % 3 * 2
    for file, pixels in zip(files, (first, second)):
        mode = random.choice(["RGBA", "RGBA", "RGBA", "RGB", "LA", "P"])
        Image.fromarray(pixels.clip(0, 255).astype(np.uint8)).convert(mode).save(file)
        stored = np.asarray(Image.open(file).convert("RGBA"), int)
        seen.append(stored * (stored[..., 3:] > 0))
    expected = int((np.abs(seen[0] - seen[1]).max(axis=2) > threshold).sum())
    run = subprocess.run([sys.argv[1], "diff", *files, "--json", "--threshold", str(threshold)], capture_output=True)
    assert (json.loads(run.stdout)["differingPixels"], run.returncode) == (expected, expected > 0), seed


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        for number in range(60):
            check(number, Path(scratch))
    print("diff counts as numpy does on 60 pairs")
