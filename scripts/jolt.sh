# shellcheck shell=bash
# Jolt, the benchmark's main peer. Debian does not package it. Source this after packages.sh.

# jolt_option: installs Jolt from conda-forge into the cache if it can, and prints the CMake option
# that finds it. JOLT_PREFIX names a copy of your own.
jolt_option() {
    local prefix=${JOLT_PREFIX:-${XDG_CACHE_HOME:-$HOME/.cache}/grapnel/jolt} installer
    if [[ ! -d $prefix/lib/cmake/Jolt && -z ${JOLT_PREFIX:-} ]]; then
        installer=$(command -v micromamba mamba conda | head -n 1) || true
        if [[ -n $installer ]]; then
            say "installing jolt-physics from conda-forge into $prefix"
            "$installer" create --yes --quiet --prefix "$prefix" --override-channels \
                --channel conda-forge jolt-physics=5.5.0 >&2 || true
        fi
    fi
    [[ -d $prefix/lib/cmake/Jolt ]] ||
        say "going on without Jolt: install micromamba, or set JOLT_PREFIX to where Jolt is installed"
    echo "-DJolt_DIR=$prefix/lib/cmake/Jolt"
}
