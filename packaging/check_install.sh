#!/usr/bin/env bash
# Shows that Loopscope works away from its checkout: from the .deb in a clean Debian root, and from a fresh clone.
set -euo pipefail

# shellcheck source=packaging/loopscope.sh
source "$(dirname -- "$(readlink -f -- "${BASH_SOURCE[0]}")")/loopscope.sh"

usage() {
    cat <<END
Usage: $0 deb FILE.deb [MIRROR]
           Validate the package. Install it in a clean root of this system's Debian release, first with its
           dependencies alone and then with what it recommends, run the main job each time, and purge it.
           The packages come from MIRROR, or else from where this system's apt gets Debian's.
       $0 git [URL] [-DNAME=X]...
           Clone URL (this checkout's commits by default), build it with these CMake options, and install it.
           Delete the clone, move the prefix, and run the main job.
END
}

validate() {
    local files=$work/files
    dpkg-deb --extract "$1" "$files"
    desktop-file-validate "$files"/usr/share/applications/*.desktop
    appstreamcli validate --no-net "$files"/usr/share/metainfo/*.xml
    XDG_DATA_HOME=$files/usr/share update-mime-database "$files/usr/share/mime"
    grep -qxF 'application/x-loopscope:*.loopscope' "$files/usr/share/mime/globs" || die "The MIME type is not known."
    # The maintainer is whoever packs, who need not have set an address for mail.
    lintian --fail-on error,warning --suppress-tags bogus-mail-host,bogus-mail-host-in-debian-changelog,root-in-contact "$1"
}

debian_sources() {
    # shellcheck disable=SC2016 # These are apt's placeholders.
    apt-get indextargets --format 'deb $(REPO_URI) $(RELEASE) main' 'Origin: Debian' 'Created-By: Packages' | sort -u
}

check_deb() {
    [[ -f $1 ]] || die "There is no file $1. \`packaging/loopscope.sh deb\` makes the package."
    install_missing mmdebstrap lintian desktop-file-utils appstream shared-mime-info
    cp -- "$1" "$work/loopscope.deb"
    cp -- "$root/packaging/main_job.sh" "$work"
    validate "$work/loopscope.deb"

    local release sources
    # shellcheck source=/dev/null
    release=$(. /etc/os-release && echo "${VERSION_CODENAME:-}")
    sources=${2:+deb $2 $release main}
    sources=${sources:-$(debian_sources)}
    [[ -n $sources ]] || die "apt knows no Debian mirror here. Run apt-get update, or give a mirror."
    # How this system reaches its mirror.
    apt-config dump | sed -nE '/^Acquire::(https?::Proxy|Check-)/p' >"$work/apt.conf"

    # Without root, the hooks run as another user, who has to read these files.
    chmod -R a+rX "$work"
    # shellcheck disable=SC2016 # A hook gets the root as $1.
    local inside='chroot "$1" env -i PATH=/usr/sbin:/usr/bin DEBIAN_FRONTEND=noninteractive'
    local as_user="$inside setpriv --reuid=nobody --regid=nogroup --clear-groups"
    local apt_inside="$inside apt-get --yes --quiet --quiet -o Dpkg::Use-Pty=0"
    mmdebstrap --variant=apt --format=null --aptopt="$work/apt.conf" \
        --customize-hook="copy-in ${work@Q}/loopscope.deb ${work@Q}/main_job.sh /opt" \
        --customize-hook="$apt_inside install --no-install-recommends /opt/loopscope.deb >/dev/null" \
        --customize-hook="$as_user bash /opt/main_job.sh bare" \
        --customize-hook="$apt_inside satisfy --no-install-recommends '$(dpkg-deb --field "$1" Recommends)' >/dev/null" \
        --customize-hook="$as_user bash /opt/main_job.sh full" \
        --customize-hook="$apt_inside purge loopscope >/dev/null" \
        --customize-hook="! $inside find /usr -iname '*loopscope*' | grep ." \
        "$release" /dev/null - <<<"$sources"
    echo "The package works in a clean Debian root."
}

check_git() {
    local url=file://$root
    if (($# > 0)) && [[ $1 != -* ]]; then
        url=$1
        shift
    fi
    install_missing git
    git clone --quiet -- "$url" "$work/clone"
    "$work/clone/packaging/loopscope.sh" install "$work/prefix" -DLOOPSCOPE_TESTS=OFF "$@"
    rm -rf -- "$work/clone"
    mv -- "$work/prefix" "$work/moved prefix"
    PATH="$work/moved prefix/bin:$PATH" bash "$root/packaging/main_job.sh" full
    echo "A build from $url works without its sources, in a prefix that was moved."
}

work=$(mktemp -d)
trap 'rm -rf -- "$work"' EXIT
case "${1:-}:$#" in
deb:2 | deb:3) check_deb "${@:2}" ;;
git:*) check_git "${@:2}" ;;
help:1 | -h:1 | --help:1) usage ;;
*)
    usage >&2
    exit 2
    ;;
esac
