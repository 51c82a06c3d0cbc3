#include "bench/footprint.h"

#include <time.h>

#include "cli/output.h"
#include "support/session.h"

enum { WATCHED_SECONDS = 30, STRETCH_SECONDS = 6, KILOBYTE = 1024 };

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

static void watch_scene(const char *arguments, const char *attributes, int columns, int rows)
{
    Session *session = session_start(
        formatted("LC_ALL=C.UTF-8 exec fallterm --seed 1 %s", arguments), columns, rows);
    session->attributes = attributes;
    if (attributes)
        output("%s: ", strcmp(attributes, AS_KITTY) == 0 ? "kitty" : "sixel");
    session_await(session, "verlet");
    const long first_frame = session->bytes;
    const double start = seconds_used(session->pid);
    long busiest = 0;
    for (int watched = 0; watched < WATCHED_SECONDS; watched += STRETCH_SECONDS) {
        const long before = session->bytes;
        session_watch(session, STRETCH_SECONDS);
        busiest = session->bytes - before > busiest ? session->bytes - before : busiest;
    }
    output("%s at %3dx%d: %4ld bytes/s, %4ld in its busiest %d s; %.2f%% of a core; %.1f MB\n",
           arguments, columns, rows, (session->bytes - first_frame) / WATCHED_SECONDS,
           busiest / STRETCH_SECONDS, STRETCH_SECONDS,
           100 * (seconds_used(session->pid) - start) / WATCHED_SECONDS,
           status_field(session->pid, "VmHWM:") / KILOBYTE);
    session_free(session);
}

static void crowd(const char *name, const char *scene, int balls)
{
    write_file("crowd.scene", scene);
    Session *session =
        session_start("exec fallterm --print energy --every 1 -t 100 crowd.scene", 80, 24);
    session_await(session, "\n1,");
    output("%s: %.0f bytes a ball\n", name,
           status_field(session->pid, "VmHWM:") * KILOBYTE / balls);
    session_free(session);
}

void footprint(void)
{
    void *scratch = NULL;
    require(enter_scratch(&scratch) == 0, "no scratch folder");
    watch_scene("planks", NULL, 80, 24);
    watch_scene("planks", NULL, 200, 60);
    watch_scene("--glyphs blocks marbles", NULL, 200, 60);
    watch_scene("--glyphs pixels marbles", AS_KITTY, 200, 60);
    watch_scene("--glyphs pixels marbles", AS_SIXEL, 200, 60);
    crowd("gas of 100,000",
          "world width=160 height=100 gravity=0 bounce=1 friction=0\nballs count=100000 radius=0.1 "
          "speed=4",
          100000);
    crowd("pile of 100,000", "world width=2400 height=5 bounce=0.3\nballs count=100000 radius=0.15",
          100000);
    require(leave_scratch(&scratch) == 0, "cannot remove the scratch folder");
}
