#!/bin/sh
# Uses the download as a user would, for download.py. Whatever this prints is a fault.
# The working folder holds the unpacked tarball as "un packed", the Debian package and two samples.
set -eu
trial=$PWD
mkdir -p bin
ln -s "$trial/un packed/bin/cardpress" bin/cardpress
PATH=$trial/bin:$PATH
cd /

for starter in collage flashcards game playing-cards social spells; do
    cardpress init "$starter" "$trial/$starter" >/dev/null 2>&1
    cardpress render "$trial/$starter" -o "$trial/pictures/$starter" --strict --quiet
done

cd "$trial"
echo '{"size": [200, 60], "elements": [{"image": "badge.svg"}]}' >art.json
cardpress render art.json -o pictures --strict --quiet

# Fontconfig has no configuration here, and no cache that it can write.
mkdir -p home/.local/share/fonts
cp block.ttf home/.local/share/fonts
HOME=$trial/home XDG_CACHE_HOME=/proc cardpress fonts >fonts.txt

echo '{"elements": [{"image": "turned.heic"}]}' | cardpress check - 2>heic.txt >/dev/null || true
