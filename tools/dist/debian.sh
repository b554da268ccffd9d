# shellcheck shell=bash
# Sourced. Gives apt a state of its own in a folder, so that sources and foreign packages can be
# downloaded with no root and no change to the system.

# The one that this system's apt takes its own release from, unless DEBIAN_MIRROR names another.
debian_mirror() {
    local mirror=${DEBIAN_MIRROR:-} release
    release=$(sed -n 's/^VERSION_CODENAME=//p' /etc/os-release)
    # shellcheck disable=SC2016
    [[ $mirror ]] || mirror=$(apt-get indextargets --no-release-info --format '$(REPO_URI)' \
        "Release: $release" | sed -n 1p)
    [[ $mirror ]] || { echo "apt names no mirror; set DEBIAN_MIRROR" >&2 && return 1; }
    echo "$mirror"
}

# Usage: private_apt FOLDER deb|deb-src ARCHITECTURE; then use "${apt[@]}" in place of apt-get.
private_apt() {
    local home keyring=/usr/share/keyrings/debian-archive-keyring.gpg
    mkdir -p "$1"/{none,lists/partial,cache/archives/partial}
    home=$(realpath "$1")
    : >"$home/status"
    echo "$2 [signed-by=$keyring] $(debian_mirror)" \
        "${DEBIAN_SUITE:-bookworm} main" >"$home/sources.list"
    apt=(apt-get -qq -o "Dir::Etc::SourceList=$home/sources.list"
        -o "Dir::Etc::SourceParts=$home/none" -o "Dir::State::Lists=$home/lists"
        -o "Dir::State::status=$home/status" -o "Dir::Cache=$home/cache"
        -o "APT::Architecture=$3" -o "APT::Architectures=$3" -o "APT::Sandbox::User=$(id -un)")
    [[ -e $home/updated ]] || { "${apt[@]}" update --error-on=any && touch "$home/updated"; }
}

# Usage: unpack_package ROOT ARCHITECTURE NAME; with all that it depends on, for qemu's -L. Once only.
unpack_package() {
    local package
    [[ ! -e $1/unpacked ]] || return 0
    echo "  GET $3 for $2"
    private_apt "$1/apt" deb "$2"
    "${apt[@]}" install --yes --download-only --no-install-recommends "$3" >/dev/null
    for package in "$1"/apt/cache/archives/*.deb; do dpkg -x "$package" "$1"; done
    rm "$1"/apt/cache/archives/*.deb
    touch "$1/unpacked"
}
