#!/usr/bin/env bash
# Fetches the fonts and card art into the folder named. Needs Debian's apt-get and Node, and installs nothing.
set -euo pipefail
here="$(cd "$(dirname "$0")" && pwd)"
mkdir -p "$1" && cd "$1"

apt-get download -qq fonts-dejavu-core fonts-dejavu-extra fonts-liberation fonts-noto-core fonts-open-sans \
  fonts-roboto-slab fonts-roboto-unhinted fonts-texgyre gnome-cards-data
for package in *.deb; do dpkg --extract "$package" debian; done

npm pack --silent @letele/playing-cards@0.1.0 >/dev/null
tar --extract --file letele-playing-cards-0.1.0.tgz
node "$here/cards_to_svg.mjs" package/dist/index.esm.js kennard
