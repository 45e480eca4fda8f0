#!/usr/bin/env bash
# Builds for release in a temporary clone, with warnings as errors. Installs that in both ways, with
# CMake and from the Debian package, and checks each: tests/e2e/test_installed.py.
#
# Usage: tests/install.sh [FILE]
# Nothing is left behind but FILE, a copy of the installed server.
set -euo pipefail

root=$(cd -- "$(dirname -- "$(readlink -f -- "${BASH_SOURCE[0]}")")/.." && pwd)
# shellcheck source=deploy/packages.sh
source "$root/deploy/packages.sh"
require_packages git systemd man-db lintian "${TEST_PACKAGES[@]}"

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

git clone --quiet "file://$root" "$work/source"
# The clone also gets whatever is yet to be committed.
git -C "$work/source" --work-tree "$root" add --all
git -C "$work/source" checkout-index --all --force
git -C "$work/source" clean --quiet --force -d

"$work/source/deploy/package.sh" -DSPRINGBERRY_WERROR=ON
cmake --install "$work/source/build-package" --prefix "$work/from-git/usr" >/dev/null
mv "$work"/source/build-package/*.deb "$work"
rm -rf "$work/source"
for package in "$work"/*.deb; do
    dpkg-deb --extract "$package" "$work/from-deb"
done
if (($# > 0)); then
    cp -- "$work/from-git/usr/bin/springberry" "$1"
fi

cd "$root"
SPRINGBERRY_INSTALLS=$work /usr/bin/python3 -m pytest -q tests/e2e/test_installed.py
