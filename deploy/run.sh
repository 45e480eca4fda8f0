#!/usr/bin/env bash
# Installs what is missing, builds Springberry, hosts the demo world and prints a link to it.
#
# Usage: deploy/run.sh [flags of `springberry serve`]
set -euo pipefail

root=$(cd -- "$(dirname -- "$(readlink -f -- "${BASH_SOURCE[0]}")")/.." && pwd)
# shellcheck source=deploy/packages.sh
source "$root/deploy/packages.sh"

usage() {
    cat <<END
Usage: deploy/run.sh [flags of \`springberry serve\`]

Installs missing packages, builds Springberry, hosts a world and prints a link to it.

  --world DIR          The world to host (default: the demo)
  --config FILE        A file of settings, which win over these defaults
  --watch              Reload the world whenever its files change
  --db FILE            The save (default: saves/WORLD.db in the checkout)
  --web [HOST:]PORT    Where browsers connect (default: as --listen if given, or 0.0.0.0:7777)
  --listen HOST:PORT   Where the window and the bot connect (default: 127.0.0.1:7777)
  --help               Show this help, and install and build nothing

docs/host/hosting.md lists every flag, and so does \`build/bin/springberry serve --help\`.
END
}

# setting NAME ARGUMENT...: prints what the arguments, the environment or a config file give NAME.
setting() {
    "$root/build/bin/springberry" serve --show "$@"
}

# Prints a path as it would be typed in the current directory.
typed() {
    local path=${1#"$PWD"/}
    printf '%q' "$path"
}

# Prints the command that queries the save. A URL is left out, since it may hold a password.
sql_shell() {
    case $database in
    postgres://* | postgresql://*) printf 'psql URL -c' ;;
    *) printf 'sqlite3 -readonly %s' "$(typed "$database")" ;;
    esac
}

# An earlier version of this script ignored a save that only a config file or the environment
# named. Whoever played then has their progress in the default one, and must not seem to lose it.
guard_default_save() {
    local argument
    for argument; do
        [[ $argument != --db && $argument != --db=* ]] || return 0
    done
    [[ $database != postgres://* && $database != postgresql://* ]] || return 0
    [[ ! -e $database && -e $default_database ]] || return 0
    cat >&2 <<END
Not starting: your settings name the save $(typed "$database"), which does not exist,
but this world has one in $(typed "$default_database").
Earlier versions of this script saved there, whatever the config file or SPRINGBERRY_DB said.

To go on with the old save, name it in that setting, or add:  --db $(typed "$default_database")
To start a new, empty save, add this once:  --db $(typed "$database")
END
    exit 1
}

explain_window() {
    local play=$root/build/bin/springberry-play
    if [[ -x $play ]]; then
        printf '\nPlay in a window, from another terminal. For a second player, add --name NAME:\n\n  %s %s\n' \
            "$(typed "$play")" "$1"
    else
        printf '\nTo build the playable window too, install: %s\n' "${WINDOW_PACKAGES[*]}"
    fi
}

# explain_joining HOST:PORT INVITE
explain_joining() {
    local host=${1%:*} port=${1##*:} invite="'$2'" reach
    case $host in
    0.0.0.0) reach="These need to reach UDP port $port. Behind a router, add --public-address." ;;
    127.*) reach="Only on this machine can these two connect. For others, add --listen 0.0.0.0:$port." ;;
    *) reach="These need to reach UDP port $port." ;;
    esac
    explain_window "$invite"
    cat <<END

Join with a scripted bot. Friends give the same invite and a name of their own:

  printf 'walk 4 0\\nwhere\\n' | $(typed "$root/build/bin/springberry-bot") \\
      $invite \\
      --name ada --identity ada.identity --script -

$reach

See the party's progress:

  $(sql_shell) 'select * from money'

Ctrl+C saves and stops.

END
}

# explain_link HOST:PORT LINK
explain_link() {
    local port=${1##*:}
    if [[ -z $own_page && ! -f $root/build/share/springberry/web/index.html ]]; then
        printf '\nThe link will not work, since the build left out the page for browsers.\n'
        return
    fi
    printf '\nOpen this link in a browser to play. Friends use the same one:\n\n    %s\n\n' "$2"
    [[ -z $public_url ]] || return 0
    case $1 in
    127.* | '[::1]':*) echo "Only this machine can connect. For others, add --web 0.0.0.0:$port." ;;
    *)
        echo "Anyone who can reach TCP port $port can play; --web 127.0.0.1:$port keeps them out."
        echo "For friends beyond your network, see docs/host/proxy.md."
        ;;
    esac
}

# Passes the server's output on, adding how to join once the real address is known. It outlives
# Ctrl+C, so that the server's last words have somewhere to go.
relay_output() {
    local line address='' web=''
    trap '' INT TERM
    while IFS= read -r line; do
        printf '%s\n' "$line"
        if [[ $line == "listening on "* ]]; then
            address=${line#listening on }
        elif [[ $line == "invite: "* ]]; then
            explain_joining "$address" "${line#invite: }"
        elif [[ $line == "web on "* ]]; then
            web=${line#*://}
        elif [[ $line == "link: "* ]]; then
            explain_link "$web" "${line#link: }"
        fi
    done
}

for argument; do
    if [[ $argument == --help || $argument == -h ]]; then
        usage
        exit 0
    fi
done

# A machine without a desktop is spared SDL and all that it pulls in.
if [[ -n ${DISPLAY-}${WAYLAND_DISPLAY-} ]]; then
    HOST_PACKAGES+=("${WINDOW_PACKAGES[@]}")
fi
require_packages "${BUILD_PACKAGES[@]}" "${LIBRARY_PACKAGES[@]}" "${HOST_PACKAGES[@]}"
require_packages "${PAGE_PACKAGES[@]}" || say "Going on without them."
(cd "$root" && cmake --preset release --log-level=WARNING && cmake --build --preset release) >&2

defaults=()
world=$(setting world "$@")
if [[ -z $world ]]; then
    world=$root/deploy/worlds/demo
    defaults+=(--world "$world")
fi
# Each world gets a save of its own, since flag numbers mean nothing to another.
default_database=$root/saves/$(basename -- "$(readlink -m -- "$world")").db
database=$(setting db "$@")
if [[ -n $database ]]; then
    guard_default_save "$@"
else
    database=$default_database
    mkdir -p "$root/saves"
    defaults+=(--db "$database")
fi

own_page=$(setting web-page "$@")
public_url=$(setting public-url "$@")

# Browsers come to the same address as other clients if one is given, and else from anywhere.
if [[ -z $(setting web "$@")$(setting config "$@") ]]; then
    listen=$(setting listen "$@")
    defaults+=(--web "${listen:-0.0.0.0:7777}")
fi

exec "$root/build/bin/springberry" serve "${defaults[@]}" "$@" > >(relay_output)
