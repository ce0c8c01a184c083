"""Time the jobs that people wait for, beside a plain render of the same deck: waits.py CARDPRESS. Prints a table."""

import resource
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

from decks import deck, poker
from designs import social as social_design
from run import Command, table

ROUNDS = 3
PRESS_PROFILE = "/usr/share/color/icc/ghostscript/default_cmyk.icc"
Job = Callable[[], tuple[float, float | None]]


def cpu_seconds_of_children() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def run(command: Command, output: str = "") -> tuple[float, float]:
    """The CPU seconds and the megabytes written. The output is an empty folder, or a file of that name in one."""
    with tempfile.TemporaryDirectory(dir="/dev/shm") as folder:
        before = cpu_seconds_of_children()
        subprocess.run([*command, "-j", "1", "-q", "-o", Path(folder, output)], check=True)
        return cpu_seconds_of_children() - before, sum(file.stat().st_size for file in Path(folder).iterdir()) / 1e6


class Watch:
    """A `watch` that has drawn a copy of a deck."""

    def __init__(self, cardpress: str, source: Path, scratch: Path) -> None:
        shutil.copytree(source, scratch / "deck")
        self.table = scratch / "deck" / "cards.csv"
        command: Command = [cardpress, "watch", scratch / "deck", "-j", "1", "-o", scratch / "out"]
        self.process = subprocess.Popen(command, stderr=subprocess.PIPE, text=True)
        self.await_round()

    def await_round(self) -> str:
        assert self.process.stderr
        return next(line for line in self.process.stderr if line.startswith("Wrote"))

    def cpu_seconds(self) -> float:
        threads = Path(f"/proc/{self.process.pid}/task").glob("*/schedstat")
        return sum(int(thread.read_text().split()[0]) for thread in threads) / 1e9

    def change_a_cell(self) -> tuple[float, None]:
        before = self.cpu_seconds()
        self.table.write_text(self.table.read_text().replace("Dawn.", "Dusk.", 1))
        summary = self.await_round()
        assert summary.startswith("Wrote 1 picture"), summary
        # The gallery is written after the summary.
        time.sleep(0.5)
        return self.cpu_seconds() - before, None

    def stop(self) -> None:
        self.process.terminate()
        self.process.wait()


def compare(jobs: dict[str, Job]) -> None:
    rounds = [[job() for job in jobs.values()] for _ in range(ROUNDS)]
    times = [statistics.median(seconds for seconds, _ in runs) for runs in zip(*rounds)]
    for name, seconds, (_, megabytes) in zip(jobs, times, rounds[0]):
        size = "" if megabytes is None else f"{megabytes:.3g}"
        print(f"| {name} | {seconds:.3g} | {seconds / times[0]:.3g} | {size} |", flush=True)


def main(cardpress: str) -> None:
    table("Job", "CPU seconds", "Time ratio in its group", "MB")
    previews = deck("social", {"social": social_design}) / "card.json"
    social: Command = [cardpress, "render", previews, "--only", "1-100"]
    compare(
        {
            "100 link previews as PNG": partial(run, social),
            "as JPEG": partial(run, [*social, "--format", "jpeg"]),
            "as lossless WebP": partial(run, [*social, "--format", "webp"]),
            "the same, `balanced`": partial(run, [*social, "--format", "webp", "--compression", "balanced"]),
            "as WebP of quality 90": partial(run, [*social, "--format", "webp", "--quality", "90"]),
        }
    )

    sheet: Command = [cardpress, "sheet", deck("poker"), "--only", "1-24", "--paper", "card"]
    compare(
        {
            "24 poker cards as a flattened PDF": partial(run, [*sheet, "--flatten"], "deck.pdf"),
            "in CMYK": partial(run, [*sheet, "--cmyk", PRESS_PROFILE], "deck.pdf"),
        }
    )

    large = deck("poker-5000", {"poker-5000": partial(poker, count=5000)})
    with tempfile.TemporaryDirectory() as first, tempfile.TemporaryDirectory() as second:
        watches = [Watch(cardpress, deck("poker"), Path(first)), Watch(cardpress, large, Path(second))]
        try:
            compare(
                {
                    "1,000 poker cards": partial(run, [cardpress, "render", deck("poker")]),
                    "one of them, by `--only`": partial(run, [cardpress, "render", deck("poker"), "--only", "400 *"]),
                    "one changed cell, in `watch`": watches[0].change_a_cell,
                    "the same among 5,000 cards": watches[1].change_a_cell,
                }
            )
        finally:
            for watch in watches:
                watch.stop()


if __name__ == "__main__":
    main(sys.argv[1])
