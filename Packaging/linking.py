"""Links the objects of an ordinary build again, into a command that needs only glibc 2.17 and the bundled libraries."""

import re
import shutil
import subprocess
from fnmatch import fnmatch
from pathlib import Path

PACKAGING = Path(__file__).parent
# These go into the command, from Debian's archives.
STATIC_LIBRARIES = ["deflate", "hyphen", "icuuc", "jpeg", "minizip", "stdc++", "webp", "webpmux", "xxhash", "yaml"]
# Debian has no archive of these, and conda-forge no package, so Debian's own files are shipped.
DEBIAN_LIBRARIES = ["md4c"]
# These are conda-forge's. librsvg needs nearly all of them too, and a process must have only one of each.
SHARED_LIBRARIES = ["expat", "fontconfig", "freetype", "harfbuzz", "harfbuzz-subset", "lcms2", "png16", "z"]
# Of ICU's data: converters, character properties, break rules and dictionaries, and the script of each language.
ICU_ITEMS = ["*.cnv", "*.icu", "*.nrm", "brkitr/*", "likelySubtags.res", "metadata.res", "pool.res"]
# glibc's own, and the one that glibc itself depends on.
SYSTEM_LIBRARY = re.compile(r"ld-linux|lib(c|dl|m|pthread|resolv|rt|util|gcc_s)\.so")


def output(*command: str | Path) -> str:
    return subprocess.run(command, check=True, text=True, stdout=subprocess.PIPE).stdout


def debian_file(name: str) -> Path:
    return Path(output("gcc", f"-print-file-name={name}").strip()).resolve(strict=True)


def debian_archive(name: str) -> Path:
    return debian_file(f"lib{name}.a")


def link(objects: Path, environment: Path, scratch: Path, command: Path) -> None:
    """`objects` is SwiftPM's list of them, and `environment` holds conda-forge's packages."""
    scratch.mkdir()
    for name in STATIC_LIBRARIES:
        (scratch / f"lib{name}.a").symlink_to(debian_archive(name))
    for name in SHARED_LIBRARIES:
        (scratch / f"lib{name}.so").symlink_to(next(environment.glob(f"lib/lib{name}.so.*")))
    for name in DEBIAN_LIBRARIES:
        (scratch / f"lib{name}.so").symlink_to(debian_file(f"lib{name}.so"))
    (scratch / "libgcc_s.so.1").symlink_to(debian_file("libgcc_s.so.1"))

    sysroot = next(environment.glob("*-conda-linux-gnu/sysroot"))
    compiler_flags = [f"--sysroot={sysroot}", f"--gcc-install-dir={debian_archive('gcc').parent}"]
    linker_flags = [
        "--gc-sections",
        "--icf=safe",
        "--as-needed",
        "--allow-shlib-undefined",
        "--strip-all",
        "-zrelro",
        # An RPATH comes before LD_LIBRARY_PATH, which Python's and conda's tools set, so no other FreeType gets in.
        "--disable-new-dtags",
        "-rpath=$ORIGIN/../lib/cardpress",
    ]
    output(
        *["swiftc", "-static-stdlib", "-use-ld=lld", f"-L{scratch}", "-o", str(command)],
        *[f"@{objects}", str(compile_runtime(scratch))],
        *[f"-l{name}" for name in [*STATIC_LIBRARIES, *DEBIAN_LIBRARIES, *SHARED_LIBRARIES, "rt"]],
        *[word for flag in compiler_flags for word in ["-Xclang-linker", flag]],
        *[word for flag in linker_flags for word in ["-Xlinker", flag]],
    )


def compile_runtime(scratch: Path) -> Path:
    symbol = trim_icu_data(scratch / "icu.dat")
    # The toolchain's own, since Debian 12's has no #embed.
    clang = Path(shutil.which("swiftc") or "swiftc").resolve().with_name("clang")
    flags = ["-std=gnu23", "-O2", "-fPIE", f"--embed-dir={scratch}", f"-DICU_DATA_SYMBOL={symbol}"]
    output(clang, *flags, "-c", PACKAGING / "runtime.c", "-o", scratch / "runtime.o")
    return scratch / "runtime.o"


def trim_icu_data(trimmed: Path) -> str:
    """Writes the fifth of ICU's data that cards need, and returns the symbol under which ICU looks for it."""
    scratch = trimmed.parent
    archive = debian_archive("icudata")
    member = output("ar", "t", archive).strip()
    output("ar", "x", f"--output={scratch}", archive)

    # The items are named after their file, such as icudt72l.dat, where `l` is for little-endian.
    name = member.removesuffix("_dat.o")
    data = scratch / f"{name}.dat"
    output("objcopy", "--output-target=binary", "--only-section=.rodata", scratch / member, data)

    items = output("/usr/sbin/icupkg", "--list", data).split()
    unused = [item for item in items if not any(fnmatch(item, pattern) for pattern in ICU_ITEMS)]
    (scratch / "unused.txt").write_text("\n".join(unused))
    output("/usr/sbin/icupkg", "--remove", scratch / "unused.txt", data)
    data.rename(trimmed)
    return f"{name[:-1]}_dat"


def needed_libraries(file: Path) -> list[str]:
    """Those that the file links, and that a system need not have."""
    names = re.findall(r"NEEDED +(\S+)", output("objdump", "--private-headers", file))
    return [name for name in names if not SYSTEM_LIBRARY.match(name)]
