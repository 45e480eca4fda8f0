#!/usr/bin/env bash
# Installs what is missing, builds Springberry and hosts the demo world.
#
# Usage: deploy/run.sh [flags of `springberry serve`]
set -euo pipefail

root=$(cd -- "$(dirname -- "$(readlink -f -- "${BASH_SOURCE[0]}")")/.." && pwd)
# shellcheck source=deploy/packages.sh
source "$root/deploy/packages.sh"

# flag_value NAME ARGUMENT...: prints what the arguments give for --NAME, if anything.
flag_value() {
    local flag=--$1 value=
    shift
    while (($# > 0)); do
        case $1 in
        "$flag") value=${2-} ;;
        "$flag"=*) value=${1#*=} ;;
        esac
        shift
    done
    printf '%s' "$value"
}

# Prints a path as it would be typed in the current directory.
typed() {
    local path=${1#"$PWD"/}
    printf '%q' "$path"
}

explain_window() {
    local play=$root/build/bin/springberry-play
    if [[ -x $play ]]; then
        printf '\nPlay from another terminal. For a second player, add --name NAME:\n\n  %s %s\n' \
            "$(typed "$play")" "$1"
    else
        printf '\nTo build the playable window too, install: %s\n' "${WINDOW_PACKAGES[*]}"
    fi
}

# explain_joining HOST:PORT INVITE
explain_joining() {
    local host=${1%:*} port=${1##*:} invite="'$2'" reach
    case $host in
    0.0.0.0) reach="Players need to reach UDP port $port. Behind a router, add --public-address." ;;
    127.*) reach="Only this machine can connect. For others, add --listen 0.0.0.0:$port." ;;
    *) reach="Players need to reach UDP port $port." ;;
    esac
    explain_window "$invite"
    cat <<END

Join with a scripted bot. Friends give the same invite and a name of their own:

  printf 'walk 4 0\\nwhere\\n' | $(typed "$root/build/bin/springberry-bot") \\
      $invite \\
      --name ada --identity ada.identity --script -

See the party's progress:

  sqlite3 -readonly $(typed "$database") 'select * from money'

$reach
Ctrl+C saves and stops.
END
}

# Passes the server's output on, adding how to join once the real address is known. It outlives
# Ctrl+C, so that the server's last words have somewhere to go.
relay_output() {
    local line address=
    trap '' INT TERM
    while IFS= read -r line; do
        printf '%s\n' "$line"
        if [[ $line == "listening on "* ]]; then
            address=${line#listening on }
        elif [[ $line == "invite: "* ]]; then
            explain_joining "$address" "${line#invite: }"
        fi
    done
}

# A machine without a desktop is spared SDL and all that it pulls in.
if [[ -n ${DISPLAY-}${WAYLAND_DISPLAY-} ]]; then
    HOST_PACKAGES+=("${WINDOW_PACKAGES[@]}")
fi
require_packages "${BUILD_PACKAGES[@]}" "${LIBRARY_PACKAGES[@]}" "${HOST_PACKAGES[@]}"
(cd "$root" && cmake --preset release --log-level=WARNING && cmake --build --preset release) >&2

defaults=()
world=$(flag_value world "$@")
if [[ -z $world ]]; then
    world=$root/deploy/worlds/demo
    defaults+=(--world "$world")
fi
database=$(flag_value db "$@")
if [[ -z $database ]]; then
    # Each world gets a save of its own, since flag numbers mean nothing to another.
    database=$root/saves/$(basename -- "$(readlink -m -- "$world")").db
    mkdir -p "$root/saves"
    defaults+=(--db "$database")
fi

exec "$root/build/bin/springberry" serve "${defaults[@]}" "$@" > >(relay_output)
