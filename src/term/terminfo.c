/* Apart from the rest because term.h makes macros of everyday words, such as `columns`. */
#include "term/terminfo.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "term/palette.h"

#include <curses.h>
#include <term.h>

/* Nearly every terminal of today obeys this. It stands in for one that the host has no entry for,
 * and for one of direct colour, whose entry would leave curses without the palette of 256. */
static const char COMMON[] = "xterm-256color";

static bool is_set_to(const char *variable, const char *value)
{
    const char *found = getenv(variable);
    return found && strcmp(found, value) == 0;
}

bool terminfo_inspect(Capabilities *capabilities, Error *error)
{
    const char *name = getenv("TERM");
    if (!name || !name[0])
        return FAIL(error, "TERM is not set; try TERM=xterm, or use --print");
    const Excerpt shown = excerpt_of(slice_of(name), 40);
    int found = 0;
    const bool known = setupterm(name, STDOUT_FILENO, &found) == OK;
    if (!known && (found > 0 || setupterm(COMMON, STDOUT_FILENO, &found) != OK))
        return FAIL(error, "TERM=%s is not a terminal that this system can drive; try TERM=xterm",
                    shown.text);

    /* GNU screen passes on COLORTERM but not the colours, and questions but not their order. */
    const bool in_gnu_screen = getenv("STY") != NULL;
    const bool direct_entry = max_colors > CUBE_COLORS || (!known && strstr(name, "-direct"));
    const bool said_direct = is_set_to("COLORTERM", "truecolor") || is_set_to("COLORTERM", "24bit");
    const bool addressable = cursor_address != NULL;
    capabilities->name = known && !direct_entry ? name : COMMON;
    capabilities->ansi = addressable && strncmp(cursor_address, "\x1b[", 2) == 0;
    capabilities->mouse = capabilities->ansi && key_mouse != NULL;
    capabilities->colors = max_colors;
    if (direct_entry || (said_direct && max_colors >= INK_DEFAULT && !in_gnu_screen))
        capabilities->colors = DIRECT_COLORS;
    capabilities->alternate_screen = enter_ca_mode != NULL;
    capabilities->takes_queries =
        capabilities->mouse && !in_gnu_screen && strncmp(name, "linux", 5) != 0;
    capabilities->multiplexed = strncmp(name, "tmux", 4) == 0 || strncmp(name, "screen", 6) == 0;
    del_curterm(cur_term);
    return addressable ||
           FAIL(error, "TERM=%s cannot move the cursor; try TERM=xterm, or use --print",
                shown.text);
}
