#!/usr/bin/env bash
# Builds the ragdoll benchmark with its peers, and runs it. Only the results go to standard output.
#   scripts/bench.sh [--json] [--scenes apart,pile] [--engines articulated,jolt]
set -euo pipefail
# shellcheck source=scripts/packages.sh
source "$(dirname "${BASH_SOURCE[0]}")/packages.sh"
# shellcheck source=scripts/jolt.sh
source "$project/scripts/jolt.sh"

folder=$project/build-bench
install_packages "${core_packages[@]}" g++ libbullet-dev
configure "$folder" -DCMAKE_BUILD_TYPE=Release -DGRAPNEL_BENCH=ON -DGRAPNEL_IO=OFF \
    -DGRAPNEL_SAMPLES=OFF -DGRAPNEL_TESTS=OFF "$(jolt_option)"
build "$folder" grapnel_bench
exec "$folder/bin/grapnel_bench" "$@"
