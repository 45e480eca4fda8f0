#!/usr/bin/env bash
# Builds Springberry in Release and measures it beside bare ENet. See docs/host/performance.md.
set -euo pipefail

root=$(cd -- "$(dirname -- "$(readlink -f -- "${BASH_SOURCE[0]}")")/../.." && pwd)
# shellcheck source=deploy/packages.sh
source "$root/deploy/packages.sh"

if [[ ${1-} != -h && ${1-} != --help ]]; then
    require_packages "${BUILD_PACKAGES[@]}" "${LIBRARY_PACKAGES[@]}" "${FLEET_PACKAGES[@]}"
    (
        cd "$root"
        cmake --preset release -DSPRINGBERRY_BENCH=ON --log-level=WARNING
        cmake --build --preset release
    ) >&2
fi
export PYTHONPATH=$root/tests/e2e:$root/client-sample/python
exec /usr/bin/python3 "$root/tests/bench/bench.py" "$@"
