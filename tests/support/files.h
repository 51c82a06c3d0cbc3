/* Scratch files and shell commands. */
#ifndef SUPPORT_FILES_H
#define SUPPORT_FILES_H

#include "support/check.h"

/* A cmocka set-up and tear-down: the test runs in a new, empty folder, with XDG_STATE_HOME inside
 * it, so that it can meet nothing of the user's. */
int enter_scratch(void **state);
int leave_scratch(void **state);
#define scratch_test(test) cmocka_unit_test_setup_teardown(test, enter_scratch, leave_scratch)

void write_file(const char *path, const char *text);
Text read_file(const char *path);
void assert_file_is(const char *path, const char *text);

typedef struct {
    int status;
    char output[32768]; /* standard output and error, or their start */
} Result;

/* Runs a command with /bin/sh. `fallterm` in it is the program under test, from $FALLTERM. */
Result shell(const char *command);

/* Puts the folder of the program under test first on the PATH. */
void put_program_on_path(void);

#endif
