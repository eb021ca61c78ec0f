#!/usr/bin/env bash
# Installs what is missing, builds, and starts `grapnel play` with this script's arguments.
set -euo pipefail
# shellcheck source=scripts/packages.sh
source "$(dirname "${BASH_SOURCE[0]}")/packages.sh"

install_packages "${play_packages[@]}"
configure "$project/build"
build "$project/build" grapnel_cli
exec "$project/build/bin/grapnel" play "$@"
