#!/bin/sh
# Runs cmocka programs, JOBS at a time, shows the output of those that fail, and prints the totals.
logs=$(mktemp -d) || exit 1
trap 'rm -rf "$logs"' EXIT
printf '%s\n' "$@" | xargs -P "${JOBS:-3}" -I PROGRAM \
    sh -c '"$1" >"$2/${1##*/}" 2>&1; echo $? >"$2/${1##*/}.status"' sh PROGRAM "$logs"

passed=0
failed=0
for program in "$@"; do
    log=$logs/${program##*/}
    started=$(grep -c '^\[ RUN ' "$log")
    good=$(grep -c '^\[       OK \]' "$log")
    skipped=$(sed -n 's/^\[  SKIPPED \] \([0-9][0-9]*\) test.*/\1/p' "$log")
    bad=$((started - good - ${skipped:-0}))
    # A crash or a leak at exit fails no test by name.
    [ "$(cat "$log.status")" != 0 ] && [ "$bad" -eq 0 ] && bad=1
    [ "$bad" -ne 0 ] && cat "$log"
    echo "${program##*/}: $good of $((good + bad)) hold${skipped:+, $skipped left out}"
    passed=$((passed + good))
    failed=$((failed + bad))
done
echo "$passed passed, $failed failed"
[ "$failed" -eq 0 ]
