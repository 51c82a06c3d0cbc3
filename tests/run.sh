#!/bin/sh
# Runs cmocka programs, shows the output of those that fail, and prints the totals.
passed=0
failed=0
for program in "$@"; do
    log=$("$program" 2>&1)
    status=$?
    started=$(printf '%s\n' "$log" | grep -c '^\[ RUN ')
    good=$(printf '%s\n' "$log" | grep -c '^\[       OK \]')
    skipped=$(printf '%s\n' "$log" | sed -n 's/^\[  SKIPPED \] \([0-9][0-9]*\) test.*/\1/p')
    bad=$((started - good - ${skipped:-0}))
    # A crash or a leak at exit fails no test by name.
    [ "$status" -ne 0 ] && [ "$bad" -eq 0 ] && bad=1
    [ "$bad" -ne 0 ] && printf '%s\n' "$log"
    echo "${program##*/}: $good of $((good + bad)) hold${skipped:+, $skipped left out}"
    passed=$((passed + good))
    failed=$((failed + bad))
done
echo "$passed passed, $failed failed"
[ "$failed" -eq 0 ]
