#!/bin/sh
# SPDX-License-Identifier: MIT
# Usage: clean_root.sh SUITE ROOT COMMAND...
#
# Runs a command on a copy of the working tree, inside a minimal Debian. It needs root. A root that
# exists is used again, with its packages and its build. A SUITE such as trixie-backports takes Mesa
# and libdrm from the backports, and the rest from the release.
set -eu
cd "$(dirname "$0")/../.."
suite=$1
root=$(realpath -m "$2")
shift 2

# The root gets its packages from wherever this machine gets its own.
create_root() {
    # shellcheck disable=SC2016
    mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' | head -n 1)
    if [ -z "$mirror" ]; then
        echo "dev: apt knows of no Debian mirror; run apt-get update on a Debian system" >&2
        exit 1
    fi
    eval "$(apt-config shell http_proxy Acquire::http::Proxy https_proxy Acquire::https::Proxy)"
    export http_proxy https_proxy

    mkdir -p "$root/usr/local/share"
    [ ! -d /usr/local/share/ca-certificates ] ||
        cp -rL /usr/local/share/ca-certificates "$root/usr/local/share"
    unshare --mount debootstrap --variant=minbase --include=ca-certificates \
        "${suite%-backports}" "$root" "$mirror"
    if [ "$suite" != "${suite%-backports}" ]; then
        echo "deb $mirror $suite main" >>"$root/etc/apt/sources.list"
        printf 'Package: src:mesa src:libdrm\nPin: release n=%s\nPin-Priority: 990\n' "$suite" \
            >"$root/etc/apt/preferences.d/mesa"
    fi
    apt-config dump Acquire::http Acquire::https >"$root/etc/apt/apt.conf.d/50proxy"
    # Packages must not start their services, which would outlive the trial.
    printf '#!/bin/sh\nexit 101\n' >"$root/usr/sbin/policy-rc.d"
    chmod +x "$root/usr/sbin/policy-rc.d"
    mkdir "$root/glperfmon"
}

[ -d "$root/glperfmon" ] || create_root
# Only files that differ get a new time, so that exactly those are built again.
rsync --recursive --links --perms --checksum --delete --exclude=.git --exclude-from=.gitignore \
    ./ "$root/glperfmon"
cp -L /etc/hosts /etc/resolv.conf "$root/etc"
! command -v micromamba >/dev/null || cp "$(command -v micromamba)" "$root/usr/local/bin"

# The mounts and the processes vanish with the namespaces. Programs inside a plain chroot may not
# make user namespaces, as sandboxes do, so the root is entered with pivot_root.
# shellcheck disable=SC2016
exec unshare --mount --pid --fork --kill-child sh -euc '
    mount --bind "$0" "$0"
    cd "$0"
    mount -t proc proc proc
    mount --rbind /sys sys
    mount --rbind /dev dev
    pivot_root . mnt
    umount --lazy /mnt
    cd /glperfmon
    env -i HOME=/root LANG=C.UTF-8 TERM="${TERM:-dumb}" CI="${CI:-}" \
        PATH=/usr/local/bin:/usr/sbin:/usr/bin \
        SSL_CERT_FILE=/etc/ssl/certs/ca-certificates.crt \
        NODE_EXTRA_CA_CERTS=/etc/ssl/certs/ca-certificates.crt "$@"
' "$root" "$@"
