#!/usr/bin/env bash
# Shows that includes.sh notices each kind of wrong include, and names the file.
set -euo pipefail

tree=$(mktemp -d)
trap 'rm -rf "$tree"' EXIT
mkdir -p "$tree"/{physics/sim,plugin,render,samples,xr}
echo '#include "dynamics/body.h" // Allowed.' >"$tree/physics/sim/good.c"
check=("$(dirname "$0")/includes.sh" "$tree")
"${check[@]}"

while read -r folder header; do
    mkdir -p "$tree/$folder"
    echo " # include $header" >"$tree/$folder/bad.c"
    if output=$("${check[@]}") || [[ $output != *"$folder/bad.c:1:"* ]]; then
        echo "$header in $folder went unnoticed"
        exit 1
    fi
    rm "$tree/$folder/bad.c"
done <<'END'
physics/base "mesh/mesh.h"
physics/base <mesh/mesh.h>
physics/mesh "base/../sim/simulation.h"
physics/mesh <time.h>
physics/dynamics/collision "sim/simulation.h"
physics/sim <ode/ode.h>
physics/sim <grapnel/world.h>
physics/sim "core/definition.h"
physics/unknown <math.h>
plugin/include/grapnel <cglm/struct.h>
plugin/core <assimp/scene.h>
plugin/core <openxr/openxr.h>
plugin/io "base/array.h"
plugin/cli/play "core/definition.h"
xr "render/gpu.h"
render "xr/api.h"
samples "io/file.h"
END
