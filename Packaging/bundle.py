"""Turns what `make install` wrote into a folder that runs on any Linux: bin, lib and share."""

import shutil
from pathlib import Path

import conda
from linking import DEBIAN_LIBRARIES, PACKAGING, STATIC_LIBRARIES, debian_file, link, needed_libraries, output

# The command loads it when a card first needs it. libheif is left to the system, since every build of it links x265.
LOADED_LIBRARIES = ["librsvg-2.so.2"]
SOURCES_HEAD = """\
cardpress comes with the libraries below. The licence of each is in the folder of its name, beside this file.

Those from conda-forge are files in lib/cardpress, and any of them can be replaced by another build. They differ from
conda-forge's files only in being stripped, and in the prefix that every installation writes into them. The two
addresses are of the source, and of the recipe and patches that built it.

Those from Debian are inside the command, but for md4c, which is in lib/cardpress too. `apt-get source NAME=VERSION`
fetches the source.
"""


def complete(bundle: Path, objects: Path, scratch: Path) -> None:
    environment = scratch / "conda"
    packages = conda.install(environment)
    link(objects, environment, scratch / "link", bundle / "bin/cardpress")

    libraries = bundle / "lib/cardpress"
    libraries.mkdir(parents=True)
    shutil.copyfile(PACKAGING / "cardpress-fonts.conf", libraries / "cardpress-fonts.conf")
    for name in needed_libraries(bundle / "bin/cardpress") + LOADED_LIBRARIES:
        copy_library(name, environment / "lib", libraries)

    licences = bundle / "share/doc/cardpress/library-licences"
    shipped = [package for package in packages if not package.name.startswith("sysroot")]
    entries = [credit_conda_package(package, licences) for package in shipped]
    entries += [credit_debian_package(name, licences) for name in debian_packages()]
    (licences / "SOURCES.txt").write_text("\n".join([SOURCES_HEAD, *entries]))

    # They would otherwise depend on the builder's umask, and on micromamba's cache.
    for path in [bundle, *bundle.rglob("*")]:
        path.chmod(0o755 if path.is_dir() or path.parent.name == "bin" else 0o644)


def copy_library(name: str, source: Path, destination: Path) -> None:
    """With all that it links in turn. Each gets the name that it is linked by, since a wheel cannot hold links."""
    if (destination / name).exists():
        return
    is_debians = any(name.startswith(f"lib{library}.so") for library in DEBIAN_LIBRARIES)
    original = debian_file(name) if is_debians else source / name
    if not original.exists():
        raise SystemExit(f"No package of {conda.PINS.name} has {name}; add the one that does.")
    output("strip", "--strip-unneeded", "--remove-section=.comment", "-o", destination / name, original)
    for needed in needed_libraries(destination / name):
        copy_library(needed, source, destination)


def credit_conda_package(package: conda.Package, licences: Path) -> str:
    """Copies its licences, and returns its entry for the list of sources."""
    heading = f"{package.name} {package.version} ({package.build}), from conda-forge: {package.licence}"
    if package.name == "libfreetype6":
        heading += "; see freetype"
    else:
        shutil.copytree(package.licence_folder, licences / package.name, copy_function=shutil.copyfile)
    return "\n    ".join([heading, *package.sources]) + "\n"


def debian_packages() -> list[str]:
    files = [f"lib{name}.a" for name in STATIC_LIBRARIES] + [f"lib{name}.so" for name in DEBIAN_LIBRARIES]
    owners = [output("dpkg-query", "--search", debian_file(file)) for file in files]
    return sorted({owner.partition(":")[0] for owner in owners})


def credit_debian_package(name: str, licences: Path) -> str:
    source, version = output("dpkg-query", "--show", "-f=${source:Package} ${source:Version}\n", name).split()[:2]
    (licences / source).mkdir(exist_ok=True)
    shutil.copyfile(f"/usr/share/doc/{name}/copyright", licences / source / "debian-copyright")
    return f"{source} {version}, from Debian\n"
