#!/usr/bin/env bash
# Installs the last commit outside the checkout in both ways, from a git URL and from the Debian
# package, and checks each: tests/e2e/test_installed.py. Nothing outside a temporary folder changes.
set -euo pipefail

root=$(cd -- "$(dirname -- "$(readlink -f -- "${BASH_SOURCE[0]}")")/.." && pwd)
# shellcheck source=deploy/packages.sh
source "$root/deploy/packages.sh"
require_packages git systemd man-db lintian "${TEST_PACKAGES[@]}"

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

git clone --quiet "file://$root" "$work/source"
"$work/source/deploy/package.sh" >/dev/null
cmake --install "$work/source/build-package" --prefix "$work/from-git/usr" >/dev/null
mv "$work"/source/build-package/*.deb "$work"
rm -rf "$work/source"
for package in "$work"/*.deb; do
    dpkg-deb --extract "$package" "$work/from-deb"
done

cd "$root"
SPRINGBERRY_INSTALLS=$work /usr/bin/python3 -m pytest -q tests/e2e/test_installed.py
