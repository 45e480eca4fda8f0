#!/usr/bin/env bash
# Installs what is missing, builds Springberry and runs its tests.
set -euo pipefail

root=$(cd -- "$(dirname -- "$(readlink -f -- "${BASH_SOURCE[0]}")")/.." && pwd)
# shellcheck source=deploy/packages.sh
source "$root/deploy/packages.sh"

preset=debug
case ${1-} in
-h | --help)
    cat <<END
Usage: tests/run.sh [--sanitize | --threads] [ctest flags]

  --sanitize  build with ASan, UBSan and warnings as errors
  --threads   build with ThreadSanitizer
  -R PATTERN  run only the tests whose names match, such as rules or e2e
END
    exit 0
    ;;
--sanitize | --threads)
    preset=${1#--}
    shift
    ;;
esac

require_packages "${BUILD_PACKAGES[@]}" "${LIBRARY_PACKAGES[@]}" "${TEST_PACKAGES[@]}"

if [[ -n ${SPRINGBERRY_SAMPLES-} ]]; then
    SPRINGBERRY_SAMPLES=$(readlink -m -- "$SPRINGBERRY_SAMPLES")
fi
cd "$root"
cmake --preset "$preset" --log-level=WARNING

# A test in C needs only the target of its own name.
mapfile -t targets < <(ctest --preset "$preset" --show-only "$@" | sed -n 's/^ *Test *#[0-9]*: //p')
if [[ ${#targets[@]} == 0 || " ${targets[*]} " =~ \ (e2e|web)\  ]]; then
    targets=(all)
fi
cmake --build --preset "$preset" --target "${targets[@]}"

# Older ThreadSanitizers cannot start where the kernel scatters addresses widely.
launcher=()
if [[ $preset == threads ]] && setarch -R true 2>/dev/null; then
    launcher=(setarch -R)
fi
exec "${launcher[@]}" \
    ctest --preset "$preset" --parallel "$(getconf _NPROCESSORS_ONLN)" --no-tests=error "$@"
