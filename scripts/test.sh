#!/usr/bin/env bash
# Installs what is missing, builds, and runs every test.
set -euo pipefail
# shellcheck source=scripts/packages.sh
source "$(dirname "${BASH_SOURCE[0]}")/packages.sh"

folder=$project/build
targets=()
cmake_options=()
ctest_options=()
while (($# > 0)); do
    case $1 in
    --full) export GRAPNEL_FULL=1 ;;
    --build=*) folder=${1#*=} ;;
    --target=*) targets+=("${1#*=}") ;;
    -D*=*) cmake_options+=("$1") ;;
    -h | --help)
        cat <<END
Usage: ${0##*/} [--full] [--build=FOLDER] [--target=NAME...] [-DNAME=VALUE...] [CTEST_OPTION...]

  --full          Also do the long statistical runs
  --build=FOLDER  Build there, and not in build/
  --target=NAME   Build only this, such as test_xr_session; choose its test with -R
  -DNAME=VALUE    A CMake option, such as -DGRAPNEL_SANITIZE=thread
  CTEST_OPTION    Such as "-L xr" or "-R slice"
END
        exit
        ;;
    *) ctest_options+=("$1") ;;
    esac
    shift
done

# The tests run in their own folders.
[[ -z ${GRAPNEL_MODELS:-} ]] || GRAPNEL_MODELS=$(realpath -m -- "$GRAPNEL_MODELS")

install_packages "${test_packages[@]}"
configure "$folder" -DGRAPNEL_TESTS=ON "${cmake_options[@]}"
build "$folder" "${targets[@]}"
# Fetching the runtime here keeps a slow network from counting against a test's time limit.
"$project/scripts/simulated-headset.sh" true || say "the simulated headset does not work here"
exec ctest --test-dir "$folder" --output-on-failure --no-tests=error --parallel "$(nproc)" \
    "${ctest_options[@]}"
