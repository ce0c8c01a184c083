"""Work the golden report and the live gallery in headless Chromium: browser.py CARDPRESS [SCREENSHOT_FOLDER]."""

import re
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from selenium import webdriver
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.remote.webelement import WebElement

CARDPRESS = sys.argv[1]
HOSTILE = "<img src=x onerror=document.title=1>"


def script(page: webdriver.Chrome, expression: str) -> object:
    return page.execute_script(f"const $ = (s) => document.querySelector(s); return {expression}")


def wait(page: webdriver.Chrome, condition: str) -> float:
    start = time.perf_counter()
    while not script(page, condition):
        assert time.perf_counter() - start < 30, condition
        time.sleep(0.01)
    return time.perf_counter() - start


def screenshot(page: webdriver.Chrome, name: str) -> None:
    if len(sys.argv) > 2:
        time.sleep(0.3)
        page.save_screenshot(f"{sys.argv[2]}/{name}.png")


def make_deck(folder: Path, count: int) -> Callable[[str, str], None]:
    """The game starter with that many cards. The result edits its table as editors do, by renaming."""
    subprocess.run([CARDPRESS, "init", "game", folder], check=True, capture_output=True)
    table = folder / "cards.csv"
    header, *rows = table.read_text().splitlines()
    lines = [header] + [f"N{index} {rows[index % len(rows)]}" for index in range(count)]
    table.write_text("\n".join(lines).replace("N2 Wildfire", HOSTILE))

    def edit(old: str, new: str) -> None:
        (folder / ".saving").write_text(table.read_text().replace(old, new))
        (folder / ".saving").rename(table)

    return edit


def report(page: webdriver.Chrome, folder: Path) -> None:
    edit = make_deck(folder, 1000)
    command = [CARDPRESS, "test", folder, "--golden", folder / "goldens", "--side", "front", "--scale", "0.5"]
    subprocess.run([*command, "--update"], check=True, capture_output=True)
    edit("N901 Kiln Fox,Ember,Creature,1", "N901 Kiln Fox,Ember,Creature,2")
    assert subprocess.run([*command, "--report", folder / "report"], capture_output=True).returncode == 1
    page.get((folder / "report" / "index.html").as_uri())
    wait(page, "[...document.querySelectorAll('.pane img')].filter((i) => i.naturalWidth).length == 5")
    assert script(page, "$('h2').textContent") == "N901 Kiln Fox.png"
    assert script(page, "$('.changes').textContent") == 'text "cost": ":gold:" → ":gold::gold:"'
    edge, width = "parseFloat($('.edge').style.left)", "$('.stack').offsetWidth"
    before = script(page, f"[{edge}, {width}]")
    ActionChains(page).send_keys(Keys.ARROW_RIGHT * 4).perform()
    assert script(page, f"{edge} > {before}[0] && $('#slider').value == 70")
    screenshot(page, "report")
    ActionChains(page).send_keys("++").perform()
    assert script(page, f"{width} > 3 * {before}[1]")
    screenshot(page, "report-zoomed")
    ActionChains(page).send_keys(Keys.ARROW_DOWN).perform()
    assert script(page, "$('h2').textContent") == "N0 Cinder Dragon.png"
    assert script(page, "performance.getEntriesByType('resource').every((r) => r.name.startsWith('file:'))")
    print("report: failures come first; the slider, zoom and list follow the keyboard")


def long_report(page: webdriver.Chrome, folder: Path) -> None:
    """Every name has other spacing, one card has another cost too, and forty goldens are unused."""
    edit = make_deck(folder, 2000)
    command = [CARDPRESS, "test", folder, "--golden", folder / "goldens", "--side", "front", "--scale", "0.5"]
    subprocess.run([*command, "--update"], check=True, capture_output=True)
    for index in range(40):
        (folder / "goldens" / f"{HOSTILE} {index}.png").touch()
    edit("N901 Kiln Fox,Ember,Creature,1", "N901 Kiln Fox,Ember,Creature,3")
    template = folder / "card.json"
    template.write_text(template.read_text().replace('"id": "name",', '"id": "name", "letterSpacing": 0.1,'))
    command += ["--allow", "text-cut"]  # With that spacing the longest name is cut.
    assert subprocess.run([*command, "--report", folder / "report"], capture_output=True).returncode == 1

    start = time.perf_counter()
    page.get((folder / "report" / "index.html").as_uri())
    wait(page, "[...document.querySelectorAll('.pane img')].filter((i) => i.naturalWidth).length == 5")
    opening = time.perf_counter() - start
    assert script(page, "[$('h2').textContent, document.title]") == ["N901 Kiln Fox.png", "Golden images"]
    shared = 'text "name": letterSpacing none → 0.1, on 2,000 cards'
    assert script(page, "[...document.querySelectorAll('#list h3')].map((h) => h.textContent)") == ["Failed", shared]
    assert script(page, "[$('#unused').open, $('#unused').offsetHeight < 40, $('#unused ul').children.length]") == [False, True, 40]
    assert script(page, "$('.panes').getBoundingClientRect().top < 300 && $('.outline').offsetWidth > 0")
    screenshot(page, "report-grouped")

    start = time.perf_counter()
    ActionChains(page).send_keys(Keys.ARROW_DOWN * 50, "o").perform()
    stepping = (time.perf_counter() - start) / 50
    assert script(page, "[$('#groups').value, $('.outline').offsetWidth]") == [shared, 0]
    print(f"report: 2,000 failures open in {opening:.2f} s, and a step takes {1000 * stepping:.0f} ms")


def gallery(page: webdriver.Chrome, folder: Path) -> None:
    edit, index = make_deck(folder, 100), folder / "out" / "index.html"
    with subprocess.Popen([CARDPRESS, "watch", folder, "-o", index.parent], stderr=subprocess.PIPE) as watch:
        try:
            while not index.exists():
                assert watch.poll() is None
                time.sleep(0.05)
            page.get(index.as_uri())
            page.find_elements("css selector", ".tile")[2].click()
            assert script(page, "[$('h2').textContent, document.title]") == [HOSTILE, "Cards"]
            ActionChains(page).send_keys(Keys.ARROW_LEFT).perform()
            name = script(page, "boxes.find((box) => box.title == 'text \"name\"').node")
            assert isinstance(name, WebElement)
            ActionChains(page).move_to_element(name).perform()
            told = str(script(page, "$('#inspector').textContent"))
            assert re.fullmatch(r'text "name" · [\d.]+ × [\d.]+ px · set at .* pt\) · .*card.json:\d+', told), told
            screenshot(page, "gallery-card")

            link = "$('#sides image').getAttribute('href')"
            old = script(page, link)
            edit("N1 Kiln Fox,Ember", "N1 Kiln Fox,Tide")
            seconds = wait(page, f"{link} != {old!r}")
            assert script(page, "$('#inspector').textContent") == told
            edit("N1 Kiln Fox,Tide", "N1 Kiln Fox,Tied")
            wait(page, "$('#messages .failed')?.textContent.includes('Tied')")
            assert script(page, "$('h2').textContent") == "N1 Kiln Fox"
            ActionChains(page).send_keys(Keys.ESCAPE).perform()
            wait(page, "document.activeElement.matches('.tile.failed')")
            screenshot(page, "gallery")

            ActionChains(page).send_keys(Keys.ARROW_DOWN * 8).perform()
            place = "[scrollY, document.activeElement.title]"
            before = script(page, place)
            assert script(page, "scrollY > 500")
            edit("Tied", "Tide")
            wait(page, "!$('.tile.failed')")
            template = (folder / "card.json").read_text()
            (folder / "card.json").write_text(template[:20])
            wait(page, "$('#notes').textContent.includes('card.json')")
            (folder / "card.json").write_text(template.replace('"id": "name",', '"id": "name", "letterSpacing": 0.1,'))
            wait(page, "!$('#notes').textContent")
            assert script(page, place) == before

            ActionChains(page).send_keys("/tag:spell dusk").perform()
            assert script(page, "document.querySelectorAll('.tile:not([hidden])').length") == 8
        finally:
            watch.send_signal(signal.SIGINT)
        assert b"Tied" in watch.communicate()[1] and watch.returncode == 0
    print(f"gallery: a save showed after {seconds:.2f} s; errors come and go, and the place stays")


def long_live_gallery(page: webdriver.Chrome, folder: Path) -> None:
    """A page of so many cards is sent only what has changed."""
    edit, index = make_deck(folder, 420), folder / "out" / "index.html"
    names = "[...document.querySelectorAll('.label')].map((label) => label.textContent)"
    with subprocess.Popen([CARDPRESS, "watch", folder, "-o", index.parent, "--width", "100", "-q"]) as watch:
        try:
            while not index.exists():
                assert watch.poll() is None
                time.sleep(0.05)
            page.get(index.as_uri())
            before, written = script(page, names), index.read_bytes()
            edit("N1 Kiln Fox", "First Fox")
            wait(page, f"{names}[1] == 'First Fox'")
            edit("First Fox", "Second Fox")
            seconds = wait(page, f"{names}[1] == 'Second Fox'")
            after = [name.replace("N1 Kiln Fox", "Second Fox") for name in before]
            assert script(page, names) == after and index.read_bytes() == written

            # A page that is opened now finds the change, and so does one that has missed a version.
            page.get(index.as_uri())
            wait(page, f"{names}[1] == 'Second Fox'")
            script(page, "base = {version: 'missed'}")
            edit("Second Fox", "Third Fox")
            wait(page, f"{names}[1] == 'Third Fox'")
        finally:
            watch.send_signal(signal.SIGINT)
    assert watch.returncode == 0 and b"Third Fox" in index.read_bytes()
    print(f"gallery: among 420 cards, a save showed after {seconds:.2f} s")


def long_gallery(page: webdriver.Chrome, folder: Path) -> None:
    make_deck(folder, 2000)
    command = [CARDPRESS, "render", folder, "-o", folder / "out", "--gallery", "--shared-back"]
    subprocess.run(command, check=True, capture_output=True)
    start = time.perf_counter()
    page.get((folder / "out" / "index.html").as_uri())
    wait(page, "$('.tile img').naturalWidth > 0")
    opening = time.perf_counter() - start
    assert script(page, "[...document.images].filter((image) => image.naturalWidth).length < 300")

    start = time.perf_counter()
    ActionChains(page).send_keys(Keys.ARROW_RIGHT * 50).perform()
    stepping = (time.perf_counter() - start) / 50
    ActionChains(page).send_keys(Keys.END, Keys.ENTER, Keys.ARROW_DOWN).perform()
    assert script(page, "$('h2').textContent.startsWith('N1999 ') && $('.pointed') == boxes[0].node")

    phone = {"width": 390, "height": 800, "deviceScaleFactor": 1, "mobile": True}
    page.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", phone)
    screenshot(page, "gallery-card-phone")
    ActionChains(page).send_keys(Keys.ESCAPE, Keys.HOME).perform()
    screenshot(page, "gallery-phone")
    assert script(page, "document.documentElement.scrollWidth") == 390
    print(f"gallery: 2,000 cards open in {opening:.2f} s, and a step takes {1000 * stepping:.0f} ms")


if __name__ == "__main__":
    options = webdriver.ChromeOptions()
    for flag in ("--headless", "--no-sandbox", "--disable-background-networking", "--window-size=1400,800"):
        options.add_argument(flag)
    with webdriver.Chrome(options, webdriver.ChromeService("/usr/bin/chromedriver")) as browser:
        for check in (report, long_report, gallery, long_live_gallery, long_gallery):
            with tempfile.TemporaryDirectory() as scratch:
                check(browser, Path(scratch))
