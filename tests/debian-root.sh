# Shared by tests/fresh-debian and tests/archive-in-debian.

checkout=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

# make_root SUITE makes a minimal Debian root in $debian, which is removed when the script ends.
make_root() {
    debian=$(mktemp -d "/var/tmp/reprowire-$1.XXXXXX")
    trap 'rm -rf --one-file-system "$debian"' EXIT
    chmod 755 "$debian"
    echo "Making a Debian $1 root." >&2
    debootstrap --variant=minbase "$1" "$debian" | sed '/^I: /d'
    # Packages must not start their services.
    printf '#!/bin/sh\nexit 101\n' | install /dev/stdin "$debian/usr/sbin/policy-rc.d"
}
