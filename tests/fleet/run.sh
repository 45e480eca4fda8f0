#!/usr/bin/env bash
# Plays on fleets under seeded faults, and audits their databases. Needs root, for the network
# namespaces. Builds in Release unless SPRINGBERRY_BIN names a folder of programs. Try --help.
set -euo pipefail

cd -- "$(dirname -- "$(readlink -f -- "${BASH_SOURCE[0]}")")/../.."
# shellcheck source=deploy/packages.sh
source deploy/packages.sh
if ((EUID != 0)); then
    say "tests/fleet/run.sh makes network namespaces, so it must run as root"
    exit 1
fi
if [[ -z ${SPRINGBERRY_BIN-} ]]; then
    require_packages "${BUILD_PACKAGES[@]}" "${LIBRARY_PACKAGES[@]}" "${FLEET_PACKAGES[@]}"
    cmake --preset release --log-level=WARNING
    cmake --build --preset release --target springberry springberry-bot
    export SPRINGBERRY_BIN=$PWD/build/bin
fi

# However the run ends, its processes end with this namespace, and their networks with them.
PYTHONPATH=tests:tests/e2e exec unshare --pid --ipc --net --mount-proc --kill-child \
    /usr/bin/python3 -B -m fleet "$@"
