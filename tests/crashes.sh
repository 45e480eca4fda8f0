#!/usr/bin/env bash
# Kills the Release server KILLS times (default 1,000) while bots play, and checks the save each
# time: the long form of tests/e2e/test_crashes.py tests/e2e/test_scene_crashes.py. It takes about four minutes.
#
# Usage: tests/crashes.sh [KILLS]
set -euo pipefail

cd -- "$(dirname -- "$(readlink -f -- "${BASH_SOURCE[0]}")")/.."
# shellcheck source=deploy/packages.sh
source deploy/packages.sh
require_packages "${BUILD_PACKAGES[@]}" "${LIBRARY_PACKAGES[@]}" "${TEST_PACKAGES[@]}"
cmake --preset release --log-level=WARNING
cmake --build --preset release --target springberry springberry-bot

SPRINGBERRY_BIN=$PWD/build/bin SPRINGBERRY_KILLS=${1-1000} \
    exec /usr/bin/python3 -m pytest -q -n 8 tests/e2e/test_crashes.py
