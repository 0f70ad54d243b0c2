# Shared by installer/run, tests/run and .ci/run.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
build=$root/build
configuration=()

# Another package may provide the name. The nodejs of NodeSource provides npm, and conflicts with Debian's npm.
is_installed() {
    dpkg-query --show --showformat='${db:Status-Status}, ${Package}, ${Provides},\n' 2>/dev/null |
        grep '^installed,' | grep -F ", $1," >/dev/null
}

# first_that TEST a|b|c prints the first name that passes the test.
first_that() {
    local name
    for name in ${2//|/ }; do
        if "$1" "$name"; then
            echo "$name"
            return
        fi
    done
}

is_available() {
    apt-cache policy "$1" | grep 'Candidate: [0-9]' >/dev/null
}

as_root() {
    if [ "$(id -u)" = 0 ]; then "$@"; else sudo "$@"; fi
}

# install_packages GROUP... installs what is missing of those groups in installer/packages.
install_packages() {
    local group names choice name missing=() chosen=()
    while read -r group names; do
        [[ " $* " == *" $group "* ]] || continue
        for choice in $names; do
            [ -n "$(first_that is_installed "$choice")" ] || missing+=("$choice")
        done
    done <"$root/installer/packages"
    [ ${#missing[@]} -gt 0 ] || return 0

    if ! command -v apt-get >/dev/null; then
        echo "This is not Debian or Ubuntu. Install the equivalents of installer/packages, and build with CMake." >&2
        return 1
    fi
    if [ "$(id -u)" != 0 ] && ! command -v sudo >/dev/null; then
        echo "There is no sudo. As root, install: ${missing[*]%%|*}" >&2
        return 1
    fi
    echo "Installing: ${missing[*]%%|*}" >&2
    # Standard input may be a capture that is meant for the program.
    as_root apt-get update -qq >&2 </dev/null || echo "Going on with the package lists that are there." >&2
    for choice in "${missing[@]}"; do
        name=$(LC_ALL=C first_that is_available "$choice")
        chosen+=("${name:-${choice%%|*}}")
    done
    as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${chosen[@]}" >&2 </dev/null
}

# build_targets TARGET... configures on first use, and for a script that has a configuration. The tests need packages
# of their own, so they stay out until a script asks for them. In CI, warnings are errors.
build_targets() {
    [ -f "$build/build.ninja" ] || configuration=(-DREPROWIRE_TESTS=OFF "${configuration[@]}")
    [ -z "${CI:-}" ] || configuration=(-DREPROWIRE_WERROR=ON "${configuration[@]}")
    if [ ${#configuration[@]} -gt 0 ]; then
        cmake -S "$root" -B "$build" -G Ninja "${configuration[@]}" >&2 </dev/null
    fi
    cmake --build "$build" --parallel "$(nproc)" --target "$@" >&2 </dev/null
}
