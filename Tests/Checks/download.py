"""Try what `make dist` built, here and in a bare root of each Debian release: download.py DIST RELEASE..."""

import hashlib
import os
import shutil
import subprocess
import sys
import tarfile
import tempfile
import zipfile
from pathlib import Path

PROJECT = Path(__file__).resolve().parents[2]
TOOLS = Path(sys.executable).parent
MOST_TARBALL_BYTES = 32_000_000
STARTER_PICTURES = 152
SHARED_FILES = [
    "man/man1/cardpress.1",
    "bash-completion/completions/cardpress",
    "doc/cardpress/copyright",
    "doc/cardpress/font-licences/inter.txt",
    "doc/cardpress/library-licences/SOURCES.txt",
    "doc/cardpress/library-licences/librsvg/COPYING.LIB",
]


def run(*command, **options):
    result = subprocess.run(command, capture_output=True, text=True, check=False, **options)
    assert result.returncode == 0, f"{command}\n{result.stdout}{result.stderr}"
    return result.stdout + result.stderr


def contents(folder):
    return {str(path.relative_to(folder)): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def check_sums(dist):
    listed = dict(reversed(line.split()) for line in (dist / "SHA256SUMS").read_text().splitlines())
    assert listed == {file.name: hashlib.sha256(file.read_bytes()).hexdigest() for file in dist.glob("cardpress*")}


def unpack_tarball(tarball, folder):
    assert tarball.stat().st_size < MOST_TARBALL_BYTES, tarball.stat().st_size
    with tarfile.open(tarball) as archive:
        assert {(member.uid, member.uname) for member in archive} == {(0, "")}
        archive.extractall(folder)
    bundle = (folder / tarball.name.removesuffix(".tar.xz")).rename(folder / "un packed")
    for name in SHARED_FILES:
        assert (bundle / "share" / name).stat().st_size > 0, name
    return bundle


def check_no_folder_is_named(files):
    toolchain = Path(shutil.which("swift")).resolve().parents[1]
    for folder in [PROJECT / "Sources", PROJECT / ".build", toolchain, Path.home() / ".local"]:
        naming = [name for name, content in files.items() if os.fsencode(folder) in content]
        assert not naming, f"{naming} name {folder}"


def check_wheel(wheel, bundle, scratch):
    verdict = " ".join(run(TOOLS / "auditwheel", "show", wheel).split())
    tag = wheel.stem.rpartition("-")[2]
    assert f'consistent with the following platform tag: "{tag}"' in verdict, verdict
    with zipfile.ZipFile(wheel) as archive:
        data = {name.partition(".data/data/")[2]: archive.read(name) for name in archive.namelist() if ".data/" in name}
    assert data == contents(bundle)

    homes = {"PIPX_HOME": "pipx", "PIPX_BIN_DIR": "bin", "PIPX_MAN_DIR": "man", "UV_CACHE_DIR": "uv"}
    environment = os.environ | {name: str(scratch / folder) for name, folder in homes.items()}
    run(TOOLS / "pipx", "install", wheel, env=environment)
    for command in [[scratch / "bin/cardpress"], [TOOLS / "uvx", "--from", wheel, "cardpress"]]:
        printed = run(*command, "render", PROJECT / "fixtures/game", "-o", scratch / "game", env=environment)
        assert "Wrote 24 pictures" in printed, printed
    print("auditwheel accepts the wheel, and pipx and uvx run it")


def prepare_trial(folder, bundle, package):
    shutil.copytree(bundle, folder / bundle.name)
    shutil.copy(package, folder / "cardpress.deb")
    shutil.copy(Path(__file__).with_name("in-bare-root.sh"), folder)
    for sample in ["badge.svg", "block.ttf", "turned.heic"]:
        shutil.copy(PROJECT / "Tests/Samples" / sample, folder)
    return folder


def try_in_root(release, trial):
    """The root has only Debian's essential packages. mmdebstrap mounts /proc and /dev in it for its hooks."""
    hooks = [
        'mkdir "$1/trial"',
        f"sync-in {trial} /trial",
        'chroot "$1" chown -R nobody /trial',
        'chroot --userspec=nobody "$1" env -i -C /trial PATH=/usr/bin:/bin sh in-bare-root.sh >"$1/trial/log" 2>&1',
        'chroot "$1" dpkg --install /trial/cardpress.deb',
        'chroot "$1" cardpress render /trial/game -o /trial/from-deb --quiet >>"$1/trial/log" 2>&1',
        f"sync-out /trial {trial}",
    ]
    options = ["--variant=essential", "--format=null", *[f"--customize-hook={hook}" for hook in hooks]]
    run("mmdebstrap", *options, release, "/dev/null", "http://deb.debian.org/debian")

    assert (trial / "log").read_text() == "", (trial / "log").read_text()
    assert "/trial/home/.local/share/fonts/block.ttf" in (trial / "fonts.txt").read_text()
    assert "the package is libheif1" in (trial / "heic.txt").read_text()
    assert contents(trial / "from-deb") == contents(trial / "pictures/game")


def main(dist, releases, scratch):
    [tarball], [wheel], [package] = (list(dist.glob(f"*.{ending}")) for ending in ["tar.xz", "whl", "deb"])
    check_sums(dist)
    bundle = unpack_tarball(tarball, scratch)
    run("dpkg-deb", "--raw-extract", package, scratch / "deb")
    check_no_folder_is_named(contents(bundle) | contents(scratch / "deb"))
    run("lintian", "--fail-on", "error,warning", package)
    check_wheel(wheel, bundle, scratch)

    here = prepare_trial(scratch / "here", bundle, package)
    assert run("sh", "in-bare-root.sh", cwd=here) == ""
    expected = contents(here / "pictures")
    assert len(expected) >= STARTER_PICTURES, len(expected)

    assert releases, "no release of Debian is named"
    for release in releases:
        trial = prepare_trial(scratch / release, bundle, package)
        try_in_root(release, trial)
        assert contents(trial / "pictures") == expected, f"{release} draws other pictures"
        print(f"{release}: the same {len(expected)} pictures as here")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        main(Path(sys.argv[1]).resolve(), sys.argv[2:], Path(temporary))
