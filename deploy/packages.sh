# shellcheck shell=bash
# The system packages that Springberry needs, and how to get them. Sourced by the other scripts.
#
# Names are Debian's and Ubuntu's. "a|b" is a package that has been renamed: either will do, and
# the first that the release offers is installed.

# shellcheck disable=SC2034 # each script uses only some of the lists
{
    BUILD_PACKAGES=(gcc libc6-dev cmake ninja-build 'pkgconf|pkg-config')
    LIBRARY_PACKAGES=(libuv1-dev libenet-dev 'libmsgpack-c-dev|libmsgpack-dev' libsqlite3-dev
        libexpat1-dev libjson-c-dev libcsv-dev libsodium-dev libmicrohttpd-dev libutf8proc-dev
        libgettextpo-dev libwebsockets-dev libssl-dev zlib1g-dev libzstd-dev libpq-dev)
    HOST_PACKAGES=(sqlite3)
    PAGE_PACKAGES=(clang lld wasi-libc 'libclang-rt-dev-wasm32|libclang-rt-14-dev-wasm32')
    # A Node.js from elsewhere brings its own npm, and apt would remove it to install Debian's.
    command -v npm >/dev/null || PAGE_PACKAGES+=(nodejs npm)
    DEB_PACKAGES=(dpkg-dev file)
    WINDOW_PACKAGES=(libsdl2-dev libsdl2-ttf-dev libsdl2-image-dev libsdl2-mixer-dev
        libfontconfig-dev libfribidi-dev libharfbuzz-dev fonts-dejavu-core)
    TEST_PACKAGES=("${WINDOW_PACKAGES[@]}" "${PAGE_PACKAGES[@]}" xvfb xdotool imagemagick
        libcmocka-dev sqlite3 python3-pytest python3-pytest-xdist python3-enet
        python3-msgpack python3-websocket python3-dissononce python3-cryptography python3-jsonschema
        fontconfig gettext g++ iproute2 love lua-messagepack libgl1 libgl1-mesa-dri openssl)
    CI_PACKAGES=(chromium 'promtool|prometheus') # large, so elsewhere their tests may skip
    CI_PACKAGES+=(godot3-server nginx-light) # installing nginx starts a web server
    CI_PACKAGES+=(clang) # a second compiler, to replay recordings with
    CI_PACKAGES+=(postgresql) # installing it starts a server, though the tests start their own
    CI_PACKAGES+=(tiled) # to save the tutorial's map as the editor does
    CI_PACKAGES+=(fonts-noto-cjk) # for Japanese in the window
    CI_PACKAGES+=(nftables) # to cut the networks of a fleet
    FLEET_PACKAGES=(postgresql iproute2 nftables python3-pytest)
    FUZZ_PACKAGES=(clang libclang-rt-dev libcmocka-dev)
    LINT_PACKAGES=(git clang-format clang-tidy shellcheck flake8 mypy lua-check)
}

say() {
    printf '%s\n' "$*" >&2
}

is_installed() {
    local name names
    IFS='|' read -ra names <<<"$1"
    for name in "${names[@]}"; do
        if dpkg-query --show --showformat '${db:Status-Status}\n' "$name" 2>/dev/null |
            grep -qx installed; then
            return 0
        fi
    done
    return 1
}

# Prints the first of "a|b" that this release can install, or else the last.
offered_name() {
    local name names
    IFS='|' read -ra names <<<"$1"
    for name in "${names[@]}"; do
        if [[ $(LC_ALL=C apt-cache policy "$name") =~ Candidate:\ [0-9] ]]; then
            break
        fi
    done
    printf '%s\n' "$name"
}

# Installs whichever of the given packages are missing. Without apt it lists them and carries on,
# since the build says exactly what it cannot find.
require_packages() {
    if ! command -v apt-get >/dev/null || ! command -v dpkg-query >/dev/null; then
        say "This system has no apt. If the next step fails, install its equivalents of:"
        say "  ${*%%|*}"
        return 0
    fi

    local package missing=() names=() as_root=()
    for package in "$@"; do
        is_installed "$package" || missing+=("$package")
    done
    ((${#missing[@]} > 0)) || return 0

    if ((EUID != 0)); then
        if ! command -v sudo >/dev/null; then
            say "Packages are missing and there is no sudo. As root, install: ${missing[*]//|/ or }"
            return 1
        fi
        as_root=(sudo)
    fi

    say "Installing missing packages${as_root[*]:+ with sudo}: ${missing[*]//|/ or }"
    "${as_root[@]}" apt-get update -qq >&2 || say "Trying with the package lists as they are."
    for package in "${missing[@]}"; do
        names+=("$(offered_name "$package")")
    done
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -qq --yes --no-install-recommends "${names[@]}" >&2 </dev/null
}
