/* Bash completion, as readline carries it out. It runs from the top of the source tree. */
#include <limits.h>

#include "support/files.h"

/* What is on the command line after typing this and Tab, in a folder with folders in the way. */
static Result completed(const char *script, const char *typed)
{
    write_file("rc", formatted(". '%s'\nfallterm() { echo \"$*\" > line; }\n", script));
    return shell(formatted("mkdir -p energy scenes && printf 'fallterm %s\\t\\n' | "
                           "HISTFILE= INPUTRC=/dev/null bash --rcfile rc -i > log 2>&1; cat line",
                           typed));
}

TEST(only_a_scene_completes_as_a_file_name)
{
    char script[PATH_MAX];
    assert_non_null(realpath("src/packaging/fallterm.bash", script));
    if (shell("bash -c 'type compopt'").status != 0)
        skip();
    void *scratch = NULL;
    assert_int_equal(enter_scratch(&scratch), 0);
    const Result value = completed(script, "--print en");
    const Result folder = completed(script, "sce");
    assert_int_equal(leave_scratch(&scratch), 0);
    assert_string_equal(value.output, "--print energy\n");
    assert_string_equal(folder.output, "scenes/\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(only_a_scene_completes_as_a_file_name)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
