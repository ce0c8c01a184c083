PREFIX ?= /usr/local
SWIFT_FLAGS ?=
RELEASE = -c release $(SWIFT_FLAGS)
BINARY = .build/release/cardpress
SHARE = $(DESTDIR)$(PREFIX)/share

# The libraries that are linked are those that Package.swift names. librsvg and libheif are loaded when a card needs them.
linked = $(shell sed -n 's/.*$(1): "\([^"]*\)".*/\1/p' Package.swift)

ifeq ($(shell uname),Darwin)
# This branch is untested. The Swift runtime is part of macOS.
PACKAGES = pkgconf librsvg libheif $(call linked,brew)
GNU_TOOLS = coreutils findutils gnu-sed grep
TEST_PACKAGES = bash fish font-noto-sans-cjk ghostscript groff pngcheck poppler qpdf $(GNU_TOOLS)
HOMEBREW := $(shell brew --prefix)
# Homebrew keeps some libraries and GNU's tools out of the usual folders. The tests' lines of shell are GNU's.
folders = $(subst $() ,:,$(foreach formula,$(1),$(HOMEBREW)/opt/$(formula)/$(2)))
export PKG_CONFIG_PATH := $(call folders,$(call linked,brew),lib/pkgconfig):$(PKG_CONFIG_PATH)
TEST_ENVIRONMENT = PATH="$(call folders,$(GNU_TOOLS),libexec/gnubin):$(HOMEBREW)/bin:$$PATH" \
	CARDPRESS_PROFILES=$(HOMEBREW)/share/ghostscript/iccprofiles/
else
PACKAGES = pkg-config fonts-noto-cjk librsvg2-2 libheif1 $(call linked,apt)
TEST_PACKAGES = fish git ghostscript groff-base hyphen-de pngcheck poppler-utils qpdf zsh
# The Swift runtime is linked in: the binary then needs no toolchain, and starts sooner.
# lld is the linker because gold warns of a call in FoundationEssentials that cardpress never reaches.
STATIC = --static-swift-stdlib -Xswiftc -use-ld=lld
# It covers the runtime and FoundationEssentials, which are both inside the binary.
SWIFT_LICENCE ?= $(shell swift -print-target-info | sed -n 's/.*"runtimeResourcePath": "\(.*\)".*/\1/p')/../../share/swift/LICENSE.txt
endif

DIST_PACKAGES = binutils g++ git icu-devtools python3 xz-utils
BENCH_PACKAGES = python3-venv python3-dev gcc libcairo2-dev libegl1 libgl1 fonts-cabin ghostscript time
DEMO_FOLDERS = $(addprefix fixtures/,game playing-cards social spells collage flashcards profiles specimens)

.PHONY: build demo test schema lint format setup install dist bench bench-library races fuzz clean

build: setup
	swift build $(RELEASE) $(STATIC) --product cardpress

demo: build
	$(BINARY) render $(DEMO_FOLDERS) -o .build/demo --gallery
	@echo "The cards are in .build/demo; open .build/demo/index.html"

# FILTER is a regular expression for the tests to run, such as ResolveTests or LayoutTests.BoxTests.
test: setup
	@.ci/install-packages $(TEST_PACKAGES)
	$(TEST_ENVIRONMENT) swift test $(RELEASE) --scratch-path .build/test $(if $(FILTER),--filter '$(FILTER)')

# docs/card.schema.json follows from the declarations of the keys. A test fails while it is out of date.
schema:
	CARDPRESS_RECORD=1 $(MAKE) test FILTER=SchemaTests

lint:
	swift format lint --strict --recursive --parallel Package.swift Sources Tests Benchmarks

format:
	swift format --in-place --recursive --parallel Package.swift Sources Tests Benchmarks

# From Debian 13 and Ubuntu 24.04 on, libheif's decoders are packages of their own, which libheif1 names.
setup:
	@.ci/install-packages $(PACKAGES)
	@.ci/install-packages $$(dpkg-query --status libheif1 2>/dev/null | grep -Eo 'libheif-plugin-(libde265|dav1d)' | sort -u)

install: build
	install -d $(DESTDIR)$(PREFIX)/bin $(SHARE)/man/man1 $(SHARE)/doc/cardpress/font-licences \
		$(SHARE)/bash-completion/completions $(SHARE)/zsh/site-functions $(SHARE)/fish/vendor_completions.d
	install -s $(BINARY) $(DESTDIR)$(PREFIX)/bin/cardpress
	install -m 644 LICENSE $(SHARE)/doc/cardpress/copyright
	$(if $(SWIFT_LICENCE),install -m 644 $(SWIFT_LICENCE) $(SHARE)/doc/cardpress/swift-runtime-licence.txt)
	install -m 644 Fonts/licences/* $(SHARE)/doc/cardpress/font-licences
	$(BINARY) help man > $(SHARE)/man/man1/cardpress.1
	$(BINARY) help bash > $(SHARE)/bash-completion/completions/cardpress
	$(BINARY) help zsh > $(SHARE)/zsh/site-functions/_cardpress
	$(BINARY) help fish > $(SHARE)/fish/vendor_completions.d/cardpress.fish

# The tarball, the wheel and the Debian package. docs/install.md says what they are made of.
dist:
	@command -v micromamba >/dev/null || { echo "$(NO_MICROMAMBA)" >&2; exit 1; }
	@.ci/install-packages $(DIST_PACKAGES)
	rm -rf .build/bundling .build/dist
	$(MAKE) install DESTDIR= PREFIX=.build/bundling/bundle
	umask 022; python3 -B Packaging/dist.py $(BINARY).product/Objects.LinkFileList .build/bundling/bundle .build/dist
NO_MICROMAMBA = make dist needs micromamba on the PATH, to fetch libraries from conda-forge. No other target needs it.

bench: build
	@.ci/install-packages $(BENCH_PACKAGES)
	test -d .build/bench || python3 -m venv .build/bench
	.build/bench/bin/pip install --quiet -r Benchmarks/requirements.txt
	.build/bench/bin/python Benchmarks/run.py $(BINARY) $(BENCH_FLAGS)
	.build/bench/bin/python Benchmarks/waits.py $(BINARY)
	.build/bench/bin/python Benchmarks/printing.py $(BINARY)

bench-library: setup
	CARDPRESS_BENCHMARK=1 swift build $(RELEASE) $(STATIC) --product LibraryBenchmark
	.build/release/LibraryBenchmark

# One renderer serves many tasks, and the command draws decks of stacks and SVG, under ThreadSanitizer.
# It ends with an error if it has seen a race.
RACES = CARDPRESS_BENCHMARK=1 swift run -c release --sanitize thread --scratch-path .build/races
races: setup
	$(RACES) LibraryBenchmark 1000
	$(RACES) cardpress render fixtures/game fixtures/playing-cards fixtures/social fixtures/spells -o .build/races/cards --jobs 4

fuzz: setup
	Tests/Fuzz/run $(FUZZ_TARGETS)

clean:
	rm -rf .build
