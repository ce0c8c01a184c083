"""Fetches the pinned packages of conda-forge, and tells what each one holds."""

import json
import platform
import re
import subprocess
from dataclasses import dataclass
from pathlib import Path

PINS = Path(__file__).with_name("conda-packages.txt")
PINNED_PLATFORM = "linux-64"
PLATFORM = {"x86_64": PINNED_PLATFORM}.get(platform.machine(), f"linux-{platform.machine()}")
# Several libraries look for modules and settings under the prefix that they were installed in. Nobody can own this one.
ABSENT_PREFIX = "/nonexistent"


@dataclass(frozen=True)
class Package:
    name: str
    version: str
    build: str
    licence: str
    # The folder of its licences and its recipe.
    info: Path

    @property
    def licence_folder(self) -> Path:
        return self.info / "licenses"

    @property
    def sources(self) -> list[str]:
        """Where to get the source that it was built from, and the recipe that built it."""
        recipes = [path for name in ["rendered_recipe.yaml", "meta.yaml"] for path in self.info.glob(f"recipe/{name}")]
        archive = re.search(r"source:.*?(https?://\S+)", recipes[0].read_text(), re.DOTALL)
        if archive is None:
            raise SystemExit(f"The recipe of {self.name} names no source.")
        origin = json.loads((self.info / "about.json").read_text())["extra"]
        return [archive[1], f"{origin['remote_url']} at {origin['sha']}"]


def install(folder: Path) -> list[Package]:
    """Makes an environment of just the pinned packages. They are named by address, so no solver adds or refuses any."""
    lines = PINS.read_text().format(platform=PLATFORM).splitlines()
    addresses = [address(*line.split()) for line in lines if line and not line.startswith("#")]
    listing = folder.with_suffix(".txt")
    listing.write_text("\n".join(["@EXPLICIT", *addresses]))

    command = ["micromamba", "create", "--yes", "--quiet", "--no-rc", "--always-copy", "--file", str(listing)]
    subprocess.run([*command, "--prefix", folder, "--relocate-prefix", ABSENT_PREFIX], check=True)
    return [read_package(record) for record in sorted(folder.glob("conda-meta/*.json"))]


def address(name: str, version: str, pinned_build: str) -> str:
    wanted = f"{name}=={version}={pinned_build if PLATFORM == PINNED_PLATFORM else '*'}"
    command = ["micromamba", "search", "--json", "--no-rc", "--override-channels", "--channel", "conda-forge", wanted]
    builds = json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout)["result"]["pkgs"]
    if not builds:
        raise SystemExit(f"conda-forge has no {wanted} for {PLATFORM}; pin another in {PINS.name}.")

    def merit(build: dict) -> tuple[bool, int]:
        """A second ICU would add 35 MB."""
        return not any(needed.startswith("icu ") for needed in build["depends"]), build["build_number"]

    best = max(builds, key=merit)
    return f"{best['url']}#{best['sha256']}"


def read_package(record_file: Path) -> Package:
    record = json.loads(record_file.read_text())
    return Package(
        name=record["name"],
        version=record["version"],
        build=record["build"],
        licence=record["license"],
        info=Path(record["extracted_package_dir"]) / "info",
    )
