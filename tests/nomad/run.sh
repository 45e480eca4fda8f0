#!/usr/bin/env bash
# Runs both Nomad jobs on real agents with players playing: tests/e2e/test_fleet.py and
# test_nomad_fleet.py.
# It needs root and `nomad` on PATH (conda-forge has it), and takes a few minutes.
set -euo pipefail

cd -- "$(dirname -- "$(readlink -f -- "${BASH_SOURCE[0]}")")/../.."
# shellcheck source=deploy/packages.sh
source deploy/packages.sh

if ((EUID != 0)) || ! command -v nomad >/dev/null; then
    say "This test needs root, for its namespaces, and nomad on PATH."
    exit 1
fi
require_packages iproute2 "${BUILD_PACKAGES[@]}" "${LIBRARY_PACKAGES[@]}" "${TEST_PACKAGES[@]}"
cmake --preset release --log-level=WARNING
cmake --build --preset release --target springberry springberry-bot page

# With process ids of its own too, nothing that the agent starts can outlive the test.
export SPRINGBERRY_BIN=$PWD/build/bin SPRINGBERRY_FLEET=1
exec unshare --net --pid --fork --kill-child --mount-proc bash -ec \
    'ip link set lo up; /usr/bin/python3 -m pytest -q tests/e2e/test_{,nomad_}fleet.py; exit'
