#!/bin/sh
# Checks that includes point one way, and that the lower layers keep their hands clean.
status=0

forbid() { # message, pattern, folders...
    message=$1 pattern=$2
    shift 2
    if grep -rnE --include='*.[ch]' "$pattern" "$@"; then
        echo "layers: $message" >&2
        status=1
    fi
}

forbid "base includes no other layer" '#include "(physics|scene|lab|render|ui|term|cli)/' src/base
forbid "physics includes only base" '#include "(scene|lab|render|ui|term|cli)/' src/physics
forbid "scene includes only base and physics" '#include "(lab|render|ui|term|cli)/' src/scene
forbid "lab includes only base and physics" '#include "(scene|render|ui|term|cli)/' src/lab
forbid "render includes only base, physics and lab" '#include "(scene|ui|term|cli)/' src/render
forbid "ui includes neither term nor cli" '#include "(term|cli)/' src/ui
forbid "term knows only the canvas, the rasterizer and events" \
    '#include "(physics/|scene/|lab/|cli/|render/([^bc]|c[^a]|ca[^n]|backend/[^r])|ui/[^e])' src/term
forbid "includes name their layer" '#include "([^/"]*\.h"|\.\./)' src
lower="src/base src/physics src/scene src/lab src/render src/ui"
forbid "only term includes curses" '#include <(n?curses|term)\.h>' $lower src/cli
forbid "the lower layers never print, exit or read a clock" \
    '(^|[^a-z_])(v?f?printf|f?puts|perror|exit|abort|clock_gettime|time)\(' $lower

above='[a-z_]*\.h'
for folder in step island solver collision motion body; do
    forbid "physics/$folder includes only the folders below it" "#include \"physics/($above)" \
        src/physics/$folder
    above="$above|$folder/"
done
forbid "only physics includes the parts of a step" '#include "physics/(step|island|solver)/' \
    src/scene src/lab src/render src/ui src/term src/cli

# A header and its source count as one file. tsort fails, and names them, if any form a circle.
(cd src && grep -r --include='*.[ch]' '^#include "' .) |
    sed -E 's|^\./(.*)\.[ch]:#include "(.*)\.[a-z]+".*|\1 \2|' | tsort >/dev/null || status=1
exit $status
