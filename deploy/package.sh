#!/usr/bin/env bash
# Installs what is missing and builds the Debian packages into build-package/.
# springberry-play is among them if the WINDOW_PACKAGES of packages.sh are installed.
# Any arguments go to CMake.
set -euo pipefail

cd -- "$(dirname -- "$(readlink -f -- "${BASH_SOURCE[0]}")")/.."
# shellcheck source=deploy/packages.sh
source deploy/packages.sh

require_packages "${BUILD_PACKAGES[@]}" "${LIBRARY_PACKAGES[@]}" "${PAGE_PACKAGES[@]}" \
    "${DEB_PACKAGES[@]}"
cmake --preset release -B build-package -DCMAKE_INSTALL_PREFIX=/usr --log-level=WARNING "$@"
cmake --build build-package
if [[ ! -f build-package/share/springberry/web/index.html ]]; then
    say "No package was made, since it would lack the page for browsers."
    exit 1
fi
cmake --build build-package --target package
