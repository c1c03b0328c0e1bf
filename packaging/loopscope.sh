#!/usr/bin/env bash
# Takes a fresh Debian 12 to an open window, a finished test run, an installation or a package: installs what is
# missing, then builds. Other scripts may source this one for `install_missing`.
set -euo pipefail

root=$(cd -- "$(dirname -- "$(readlink -f -- "${BASH_SOURCE[0]}")")/.." && pwd)

# Recommended packages are not installed, so these lists name everything.
product_packages=(
    # Building; at run time, gcc builds the kernels.
    g++ gcc libc6-dev binutils cmake ninja-build pkg-config ccache mold
    # The engine. libclang needs its own stddef.h and the like to read C.
    libclang-19-dev libclang-common-19-dev libisl-dev libhwloc-dev libfmt-dev nlohmann-json3-dev libcli11-dev
    libtomlplusplus-dev
    # Devices, and the library that times are compared with.
    ocl-icd-opencl-dev pocl-opencl-icd libvulkan-dev mesa-vulkan-drivers glslang-dev glslang-tools spirv-tools
    libdnnl-dev
    # The window, its platform and SVG plugins, and something to write with.
    qt6-base-dev qt6-svg-dev libqscintilla2-qt6-dev libgl-dev qt6-qpa-plugins libqt6svg6 fonts-dejavu-core
    # Its Chinese: the tools that build translations, Qt's own, and a font.
    qt6-l10n-tools qt6-translations-l10n fonts-wqy-microhei
)
# With these, CPack finds the libraries that a .deb depends on.
deb_packages=(dpkg-dev file)
# A simulator that finds races and stray accesses in OpenCL kernels, and a layer that finds misuse of Vulkan, and the
# library that a benchmark compares with, and a second compiler for exported code.
test_packages=(oclgrind vulkan-validationlayers libclblast-dev clang-19 "${deb_packages[@]}")
# For the tests of connected devices: a client, and a compiler and an emulator for Arm.
test_packages+=(openssh-client g++-aarch64-linux-gnu qemu-user)

usage() {
    cat <<END
Usage: $0 run [FILE]                   Build Loopscope and open its window.
       $0 test [-DNAME=X]...           Build it, with these CMake options, and run all tests.
       $0 install PREFIX [-DNAME=X]... Build it, and install it there, as in ~/.local.
       $0 deb [-DNAME=X]...            Build it, and make a Debian package in build/.

On Debian 12, each first installs the packages that are missing.
END
}

die() {
    printf '%s\n' "$@" >&2
    exit 1
}

is_debian_12() {
    # shellcheck source=/dev/null
    [[ -r /etc/os-release && $(. /etc/os-release && echo "${ID:-} ${VERSION_ID:-}") == "debian 12" ]]
}

is_installed() {
    local states
    states=$(dpkg-query --show --showformat='${db:Status-Status} ' "$1" 2>/dev/null) && [[ " $states" == *" installed "* ]]
}

confirm() {
    local answer
    [[ -t 0 ]] || return 0
    read -r -p "$1 [Y/n] " answer && [[ ${answer,,} =~ ^(y|yes|)$ ]]
}

install_missing() {
    if ! is_debian_12; then
        printf '%s\n' "This is not Debian 12, so nothing is installed for you. Needed, under Debian's names:" \
            "  $*" "docs/building.md has the names for other systems." >&2
        return
    fi
    local package missing=() as_root=()
    for package; do
        is_installed "$package" || missing+=("$package")
    done
    ((${#missing[@]} > 0)) || return 0

    local by_hand="apt-get update && apt-get install --no-install-recommends ${missing[*]}"
    echo "These packages are missing: ${missing[*]}"
    if ((EUID != 0)); then
        command -v sudo >/dev/null || die "There is no sudo. As root, run this first:" "  $by_hand"
        as_root=(sudo)
    fi
    confirm "Install them with apt-get?" || die "Nothing was installed. To do it yourself, run as root:" "  $by_hand"

    local apt=("${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get -o DPkg::Lock::Timeout=300)
    # One repository that cannot be reached fails the update, yet the others may have all that is needed.
    "${apt[@]}" update || echo "The package lists could not all be updated; trying with those at hand." >&2
    "${apt[@]}" install --yes --no-install-recommends "${missing[@]}" ||
        die "The packages could not be installed. To try again, run as root:" "  $by_hand"
}

# One for each core, as far as memory allows: a compiler or linter can take a gigabyte.
job_count() {
    local cores gigabytes
    cores=$(nproc)
    gigabytes=$(awk '/^MemAvailable:/ { print int($2 / 1048576) }' /proc/meminfo)
    echo "${CMAKE_BUILD_PARALLEL_LEVEL:-$((gigabytes < 1 ? 1 : gigabytes < cores ? gigabytes : cores))}"
}

configure() {
    local cache=$root/build/CMakeCache.txt
    # CMake refuses the build folder of a checkout that has moved.
    if [[ -f $cache ]] && ! grep -qxF "CMAKE_HOME_DIRECTORY:INTERNAL=$root" "$cache"; then
        set -- --fresh "$@"
    fi
    cmake -S "$root" --preset release "$@"
}

build() {
    cmake --build "$root/build" --parallel "$(job_count)" "$@"
}

open_window() {
    (($# == 0)) || [[ -f $1 ]] || die "There is no file $1."
    install_missing "${product_packages[@]}"
    configure
    build --target loopscope loopscope-cli
    [[ -n ${DISPLAY:-}${WAYLAND_DISPLAY:-}${QT_QPA_PLATFORM:-} ]] ||
        die "Loopscope is built, but there is no display for its window. This needs none:" \
            "  $root/build/bin/loopscope-cli --help"
    exec "$root/build/bin/loopscope" "$@"
}

run_tests() {
    install_missing "${product_packages[@]}" "${test_packages[@]}"
    configure -DLOOPSCOPE_WINDOW=ON -DLOOPSCOPE_TESTS=ON "$@"
    build
    ctest --test-dir "$root/build" --parallel "$(job_count)" --output-on-failure --no-tests=error
}

build_installable() {
    install_missing "${product_packages[@]}"
    configure "$@"
    build --target installable
}

install_in() {
    [[ -n $1 && $1 != -* ]] || die "install needs a prefix first, such as ~/.local."
    build_installable "${@:2}"
    cmake --install "$root/build" --strip --prefix "$(realpath --canonicalize-missing -- "$1")"
}

make_deb() {
    install_missing "${deb_packages[@]}"
    build_installable -DLOOPSCOPE_WINDOW=ON "$@"
    cpack --config "$root/build/CPackConfig.cmake" -B "$root/build"
}

main() {
    case "${1:-}:$#" in
    run:1 | run:2) open_window "${@:2}" ;;
    test:*) run_tests "${@:2}" ;;
    install:*) install_in "${2:-}" "${@:3}" ;;
    deb:*) make_deb "${@:2}" ;;
    help:1 | -h:1 | --help:1) usage ;;
    *)
        usage >&2
        exit 2
        ;;
    esac
}

if [[ ${BASH_SOURCE[0]} == "$0" ]]; then
    main "$@"
fi
