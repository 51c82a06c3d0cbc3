#include "support/files.h"

#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

#include "scene/file/file.h"

typedef struct {
    char home[4096], scratch[4096];
} Folders;

int enter_scratch(void **state)
{
    Folders *folders = array_new(1, sizeof *folders);
    *state = folders;
    if (!folders || !getcwd(folders->home, sizeof folders->home))
        return -1;
    const char *temporary = getenv("TMPDIR");
    format_into(folders->scratch, sizeof folders->scratch, "%s/fallterm-XXXXXX",
                temporary ? temporary : "/tmp");
    if (!mkdtemp(folders->scratch) || chdir(folders->scratch) != 0)
        return -1;
    return setenv("XDG_STATE_HOME", formatted("%s/state", folders->scratch), 1);
}

int leave_scratch(void **state)
{
    Folders *folders = *state;
    const int status =
        chdir(folders->home) | shell(formatted("rm -rf '%s'", folders->scratch)).status;
    free(folders);
    return status;
}

void write_file(const char *path, const char *text)
{
    FILE *file = fopen(path, "w");
    require(file && fputs(text, file) >= 0 && fclose(file) == 0, "cannot write %s", path);
}

Text read_file(const char *path)
{
    Text text = {0};
    Error error;
    require(file_read(path, &text, &error), "%s: %s", path, error.cause);
    return text;
}

void assert_file_is(const char *path, const char *text)
{
    Text found = read_file(path);
    assert_string_equal(text_string(&found), text);
    text_free(&found);
}

void put_program_on_path(void)
{
    const char *program = getenv("FALLTERM");
    const char *path = getenv("PATH");
    if (!program || !path || !strrchr(program, '/'))
        return;
    Text joined = {0};
    text_append(&joined, (Slice){program, (int)(strrchr(program, '/') - program)});
    text_add(&joined, ":");
    if (strncmp(path, text_string(&joined), (size_t)joined.length) != 0) {
        text_add(&joined, path);
        require(!joined.failed && setenv("PATH", text_string(&joined), 1) == 0, "out of memory");
    }
    text_free(&joined);
}

Result shell(const char *command)
{
    put_program_on_path();
    /* NOLINTNEXTLINE(cert-env33-c): running commands as a user would is the point */
    FILE *pipe = popen(formatted("exec 2>&1 </dev/null; %s", command), "r");
    require(pipe, "cannot run %s", command);
    Result result = {0};
    result.output[fread(result.output, 1, sizeof result.output - 1, pipe)] = '\0';
    while (getc(pipe) != EOF)
        continue;
    const int status = pclose(pipe);
    result.status = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
    return result;
}
