#!/usr/bin/env bash
# Fuzzes every parser under ASan and UBSan, each on a core of its own for SECONDS (default 300).
# A find is left in build-fuzz/finds/. Once it is mended, move it to tests/fuzz/corpus/TARGET/.
#
# Usage: tests/fuzz/run.sh [SECONDS [TARGET...]]
set -euo pipefail

cd -- "$(dirname -- "$(readlink -f -- "${BASH_SOURCE[0]}")")/../.."
# shellcheck source=deploy/packages.sh
source deploy/packages.sh
require_packages "${BUILD_PACKAGES[@]}" "${LIBRARY_PACKAGES[@]}" "${FUZZ_PACKAGES[@]}"
cmake --preset fuzz --log-level=WARNING
cmake --build build-fuzz --target fuzzers

seconds=${1-300}
targets=("${@:2}")
if ((${#targets[@]} == 0)); then
    targets=(tests/fuzz/corpus/*)
    targets=("${targets[@]##*/}")
fi

fuzz() {
    local target=$1 seconds=$2 log=build-fuzz/$1.log
    mkdir -p "build-fuzz/grown/$target" build-fuzz/finds
    if "build-fuzz/tests/fuzz/fuzz_$target" -max_total_time="$seconds" -timeout=30 -max_len=32768 \
        -artifact_prefix="build-fuzz/finds/$target-" "build-fuzz/grown/$target" \
        "tests/fuzz/corpus/$target" >"$log" 2>&1; then
        say "$target: $(grep '^Done' "$log")"
    else
        say "$target: FAILED; see $log"
        return 1
    fi
}

export -f fuzz say
printf '%s\n' "${targets[@]}" |
    xargs -P "$(getconf _NPROCESSORS_ONLN)" -I '{}' bash -c 'fuzz "$@"' fuzz '{}' "$seconds"
