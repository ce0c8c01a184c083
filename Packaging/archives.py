"""Packs a bundle as a tarball, as a wheel and as a Debian package."""

import base64
import gzip
import hashlib
import os
import platform
import shutil
import time
import zipfile
from dataclasses import dataclass
from email.utils import formatdate
from pathlib import Path

from linking import PACKAGING, output

SUMMARY = "turn card JSON into PNG images"
DESCRIPTION = [
    "Renders single cards and whole decks from templates and spreadsheets,",
    "makes print sheets, and runs golden-image tests.",
]
DEBIAN_COPYRIGHT = """
The program holds the Swift runtime and FoundationEssentials, copyright Apple
Inc. and the Swift project authors. They are under the Apache License 2.0
(/usr/share/common-licenses/Apache-2.0) with the Runtime Library Exception; see
swift-runtime-licence.txt. The fonts inside it are covered by the files in
font-licences, and its libraries by those in library-licences.
"""


@dataclass(frozen=True)
class Release:
    bundle: Path
    version: str
    # Every packed file gets it, in seconds since 1970, so that one commit gives the same archives each time.
    date: int


def files_in(folder: Path) -> list[Path]:
    return sorted(path for path in folder.rglob("*") if path.is_file())


def pack_tarball(release: Release, destination: Path) -> Path:
    """It holds no folders, so that unpacking it over ~/.local leaves the permissions of those there alone."""
    name = f"cardpress-{release.version}-linux-{platform.machine()}"
    tarball = destination / f"{name}.tar.xz"
    output(
        *["tar", "--create", "--use-compress-program=xz -6", f"--file={tarball}", f"--directory={release.bundle}"],
        *["--owner=0", "--group=0", "--numeric-owner", f"--mtime=@{release.date}"],
        f"--transform=s,^,{name}/,",
        *[file.relative_to(release.bundle) for file in files_in(release.bundle)],
    )
    return tarball


def pack_wheel(release: Release, destination: Path) -> Path:
    """The bundle is the wheel's `data`, which is installed as it is into the environment. It holds no Python."""
    name = f"cardpress-{release.version}"
    tag = f"py3-none-manylinux_2_17_{platform.machine()}"
    metadata = ["Metadata-Version: 2.1", "Name: cardpress", f"Version: {release.version}", f"Summary: {SUMMARY}"]
    metadata += ["License: MIT; the fonts and libraries keep theirs, which are in share/doc/cardpress"]
    layout = ["Wheel-Version: 1.0", "Generator: cardpress", "Root-Is-Purelib: false", f"Tag: {tag}"]

    members = {f"{name}.data/data/{f.relative_to(release.bundle)}": f.read_bytes() for f in files_in(release.bundle)}
    members[f"{name}.dist-info/METADATA"] = lines([*metadata, "", *DESCRIPTION]).encode()
    members[f"{name}.dist-info/WHEEL"] = lines(layout).encode()
    record = [f"{path},sha256={wheel_digest(content)},{len(content)}" for path, content in members.items()]
    members[f"{name}.dist-info/RECORD"] = lines([*record, f"{name}.dist-info/RECORD,,"]).encode()

    wheel = destination / f"{name}-{tag}.whl"
    with zipfile.ZipFile(wheel, "w") as archive:
        for path, content in members.items():
            entry = zipfile.ZipInfo(path, time.gmtime(release.date)[:6])
            mode = 0o100755 if path.endswith("/bin/cardpress") else 0o100644
            entry.external_attr = mode << 16
            archive.writestr(entry, content, zipfile.ZIP_DEFLATED)
    return wheel


def wheel_digest(content: bytes) -> str:
    return base64.urlsafe_b64encode(hashlib.sha256(content).digest()).rstrip(b"=").decode()


def pack_deb(release: Release, destination: Path) -> Path:
    """DEBFULLNAME and DEBEMAIL name the maintainer, as for Debian's own tools. The default address reaches nobody."""
    name = os.environ.get("DEBFULLNAME", "The cardpress authors")
    maintainer = f"{name} <{os.environ.get('DEBEMAIL', 'nobody@cardpress.invalid')}>"
    architecture = output("dpkg", "--print-architecture").strip()

    root = release.bundle.with_name("deb")
    shutil.copytree(release.bundle, root / "usr")
    follow_debian_policy(root / "usr/share", release, maintainer)

    control = [
        "Package: cardpress",
        f"Version: {release.version}",
        f"Architecture: {architecture}",
        f"Maintainer: {maintainer}",
        f"Installed-Size: {sum(file.stat().st_size for file in files_in(root)) // 1024}",
        "Depends: libc6 (>= 2.17), libgcc-s1 | libgcc1",
        "Recommends: fonts-noto-cjk, libheif1, libheif-plugin-libde265",
        "Section: graphics",
        "Priority: optional",
        f"Description: {SUMMARY}",
        *[f" {line}" for line in DESCRIPTION],
    ]
    (root / "DEBIAN").mkdir()
    (root / "DEBIAN/control").write_text(lines(control))

    package = destination / f"cardpress_{release.version}_{architecture}.deb"
    output("env", f"SOURCE_DATE_EPOCH={release.date}", "dpkg-deb", "--root-owner-group", "-Zxz", "-b", root, package)
    return package


def follow_debian_policy(share: Path, release: Release, maintainer: str) -> None:
    (share / "zsh/site-functions").rename(share / "zsh/vendor-completions")
    output("gzip", "-9n", share / "man/man1/cardpress.1")

    docs = share / "doc/cardpress"
    with (docs / "copyright").open("a") as notice:
        notice.write(DEBIAN_COPYRIGHT)
    changelog = [
        f"cardpress ({release.version}) stable; urgency=medium\n",
        f"  * Release {release.version}.\n",
        f" -- {maintainer}  {formatdate(release.date).replace('-0000', '+0000')}",
    ]
    (docs / "changelog.gz").write_bytes(gzip.compress(lines(changelog).encode(), mtime=0))

    (share / "lintian/overrides").mkdir(parents=True)
    shutil.copyfile(PACKAGING / "lintian-overrides", share / "lintian/overrides/cardpress")


def lines(texts: list[str]) -> str:
    return "".join(f"{text}\n" for text in texts)
