# shellcheck shell=bash
# Sourced by the run scripts: sets $root and $build, and offers fail, require_version,
# install_missing and build_targets.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd -P)
build=${MELON_BUILD_DIR:-$root/build}

fail() {
    echo "$0: $*" >&2
    exit 1
}

# The names, in one column of packages.txt, of the packages in the given sets.
packages() {
    local column=$1
    shift
    awk -v column="$column" -v sets=" $* " \
        'index(sets, " " $1 " ") && $column != "-" && !seen[$column]++ { print $column }' \
        "$root/common/cmake/packages.txt"
}

# require_version NAME LEAST COMMAND...: the first version number that the command prints must be no older.
require_version() {
    local name=$1 least=$2 found
    shift 2
    found=$("$@" 2>/dev/null | grep -Eo '[0-9]+(\.[0-9]+)+' | head -n 1) || true
    [[ -n $found && $(printf '%s\n' "$least" "$found" | sort -V | head -n 1) == "$least" ]] ||
        fail "melon needs $name $least or later, and \"$*\" gives ${found:-nothing}." \
            "The README says how to get it."
}

install_missing() {
    require_version CMake 4.4 cmake --version
    [[ -n ${CXX:-} ]] || require_version GCC 16 c++ -dumpfullversion
    if ! command -v apt-get >/dev/null; then
        echo "There is no apt here, so nothing is installed for you. melon needs:"
        echo "  Debian:    $(packages 2 "$@" | xargs)"
        echo "  Fedora:    $(packages 3 "$@" | xargs)"
        echo "  Homebrew:  $(packages 4 "$@" | xargs)"
        return
    fi
    local choices name missing=() as_root=()
    for choices in $(packages 2 "$@"); do
        for name in ${choices//|/ }; do
            [[ $(dpkg-query --show --showformat='${db:Status-Status}' "$name" 2>/dev/null) == installed* ]] &&
                continue 2
        done
        missing+=("${choices%%|*}")
    done
    ((${#missing[@]} > 0)) || return 0

    echo "Installing with apt: ${missing[*]}"
    if ((EUID != 0)); then
        command -v sudo >/dev/null || fail "there is no sudo here. As root, run: apt-get install ${missing[*]}"
        as_root=(sudo)
    fi
    "${as_root[@]}" apt-get update -qq
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -qq --no-install-recommends "${missing[@]}" >/dev/null
}

# Clang would take the system's C++ library, which may be older than that of GCC 16.
gcc_library_for_clang() {
    echo "--gcc-install-dir=$(dirname "$(g++ -print-libgcc-file-name)")"
}

# CMAKE_ARGS holds further options for the first configuration.
build_targets() {
    if [[ ! -f $build/build.ninja && ! -f $build/Makefile ]]; then
        local options
        read -ra options <<<"${CMAKE_ARGS:-}"
        cmake -S "$root" -B "$build" -G Ninja --log-level=WARNING ${options[@]+"${options[@]}"} --fresh
    fi
    cmake --build "$build" --parallel "${CMAKE_BUILD_PARALLEL_LEVEL:-$(getconf _NPROCESSORS_ONLN)}" --target "$@"
}
