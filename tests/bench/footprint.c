#include "bench/footprint.h"

#include <time.h>

#include "cli/output.h"
#include "support/session.h"

enum { WATCHED_SECONDS = 12, STRETCH_SECONDS = 6, KILOBYTE = 1024 };

static double status_field(pid_t pid, const char *name)
{
    Text status = read_file(formatted("/proc/%ld/status", (long)pid));
    const char *line = strstr(text_string(&status), name);
    const double value = line ? strtod(line + strlen(name), NULL) : NAN;
    text_free(&status);
    return value;
}

static double seconds_used(pid_t pid)
{
    clockid_t clock = 0;
    struct timespec used = {0};
    if (clock_getcpuclockid(pid, &clock) != 0 || clock_gettime(clock, &used) != 0)
        return NAN;
    return (double)used.tv_sec + (double)used.tv_nsec * 1e-9;
}

static void watch_scene(const char *name, const char *arguments, const char *attributes,
                        int columns, int rows)
{
    Session *session = session_start(
        formatted("LC_ALL=C.UTF-8 exec fallterm --seed 1 %s", arguments), columns, rows);
    session->attributes = attributes;
    session_await(session, "verlet");
    const long first_frame = session->bytes;
    const double start = seconds_used(session->pid);
    long busiest = 0;
    for (int watched = 0; watched < WATCHED_SECONDS; watched += STRETCH_SECONDS) {
        const long before = session->bytes;
        session_watch(session, STRETCH_SECONDS);
        busiest = session->bytes - before > busiest ? session->bytes - before : busiest;
    }
    output("| %s | %dx%d | %ld | %ld | %.1f%% | %.1f MB |\n", name, columns, rows,
           (session->bytes - first_frame) / WATCHED_SECONDS, busiest / STRETCH_SECONDS,
           100 * (seconds_used(session->pid) - start) / WATCHED_SECONDS,
           status_field(session->pid, "VmHWM:") / KILOBYTE);
    session_free(session);
}

void footprint(void)
{
    void *scratch = NULL;
    require(enter_scratch(&scratch) == 0, "no scratch folder");
    output("| Scene | Size | Bytes a second | In the busiest %d s | Of a core | Memory |\n"
           "|---|---|--:|--:|--:|--:|\n",
           STRETCH_SECONDS);
    watch_scene("the default", "planks", NULL, 80, 24);
    watch_scene("the default", "planks", NULL, 200, 60);
    watch_scene("`marbles` in blocks", "--glyphs blocks marbles", NULL, 200, 60);
    watch_scene("`marbles` by kitty's protocol", "--glyphs pixels marbles", AS_KITTY, 200, 60);
    watch_scene("`marbles` by sixel", "--glyphs pixels marbles", AS_SIXEL, 200, 60);
    require(leave_scratch(&scratch) == 0, "cannot remove the scratch folder");
}

/* The program is given longer than it is watched for, since the peak is read while it lives. Each
 * row is awaited in turn, so that no one wait is long. */
static void weigh_crowd(const char *name, const char *scene, double seconds)
{
    enum { BALLS = 100000, ROWS_PER_SECOND = 20 };
    write_file("crowd.scene", formatted("%s count=%d", scene, BALLS));
    Session *session =
        session_start(formatted("exec fallterm --print energy --every %g -t 100 crowd.scene",
                                1.0 / ROWS_PER_SECOND),
                      300, 100);
    for (int row = 1; row <= seconds * ROWS_PER_SECOND; row++)
        session_await(session, formatted("\n%g,", (double)row / ROWS_PER_SECOND));
    output("| %s, %g s | %.0f |\n", name, seconds,
           status_field(session->pid, "VmHWM:") * KILOBYTE / BALLS);
    session_free(session);
}

void memory(void)
{
    void *scratch = NULL;
    require(enter_scratch(&scratch) == 0, "no scratch folder");
    output("| 100,000 balls | Bytes a ball |\n|---|--:|\n");
    weigh_crowd(
        "gas", "world width=160 height=100 gravity=0 bounce=1 friction=0\nballs radius=0.1 speed=4",
        1);
    weigh_crowd("pile, 60 balls deep", "world width=160 height=10 bounce=0.3\nballs radius=0.05",
                1.5);
    require(leave_scratch(&scratch) == 0, "cannot remove the scratch folder");
}
