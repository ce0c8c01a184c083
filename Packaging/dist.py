"""Makes the downloads, for `make dist`: dist.py OBJECTS BUNDLE DESTINATION.

OBJECTS is SwiftPM's list of the command's objects, and BUNDLE a folder that `make install` has filled. What is needed
on the way is put beside BUNDLE.
"""

import hashlib
import os
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from archives import Release, lines, pack_deb, pack_tarball, pack_wheel
from bundle import complete
from linking import PACKAGING, output


def release_date() -> int:
    """SOURCE_DATE_EPOCH, or else the time of the last commit. Outside a clone, that of the changelog."""
    if "SOURCE_DATE_EPOCH" in os.environ:
        return int(os.environ["SOURCE_DATE_EPOCH"])
    if (PACKAGING.parent / ".git").exists():
        return int(output("git", "-C", PACKAGING, "log", "-1", "--format=%ct"))
    return int((PACKAGING.parent / "CHANGELOG.md").stat().st_mtime)


def main(objects: Path, bundle: Path, destination: Path) -> None:
    complete(bundle, objects, scratch=bundle.parent)
    version = output(bundle / "bin/cardpress", "--version").split()[1]
    release = Release(bundle, version, release_date())

    destination.mkdir(parents=True)
    with ThreadPoolExecutor() as threads:
        downloads = list(threads.map(lambda pack: pack(release, destination), [pack_tarball, pack_wheel, pack_deb]))

    checksums = [f"{hashlib.sha256(file.read_bytes()).hexdigest()}  {file.name}" for file in downloads]
    (destination / "SHA256SUMS").write_text(lines(checksums))
    for file in downloads:
        print(f"Wrote {os.path.relpath(file)} ({file.stat().st_size / 1e6:.1f} MB)")


if __name__ == "__main__":
    main(*[Path(argument).resolve() for argument in sys.argv[1:]])
