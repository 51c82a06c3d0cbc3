/* Apart from the rest because term.h makes macros of everyday words, such as `columns`. */
#include "term/terminfo.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/utf8.h"

#include <curses.h>
#include <term.h>

static bool is_of_family(const char *name, const char *family)
{
    return strncmp(name, family, strlen(family)) == 0;
}

bool terminfo_inspect(Abilities *abilities, Error *error)
{
    const char *name = getenv("TERM");
    if (!name || !name[0])
        return FAIL(error, "TERM is not set; try TERM=xterm, or use --print");
    const Excerpt shown = excerpt_of(slice_of(name), 40);
    int reason = 0;
    if (setupterm(NULL, STDOUT_FILENO, &reason) != OK)
        return FAIL(error, "TERM=%s is not a terminal that this system knows; try TERM=xterm",
                    shown.text);

    const bool addressable = cursor_address != NULL;
    abilities->ansi = addressable && strncmp(cursor_address, "\x1b[", 2) == 0;
    abilities->mouse = abilities->ansi && key_mouse != NULL;
    abilities->colors = max_colors;
    abilities->alternate_screen = enter_ca_mode != NULL;
    /* GNU screen passes the question on, and the answer may come when we have gone. */
    abilities->tells_background =
        abilities->mouse && !is_of_family(name, "screen") && !is_of_family(name, "linux");
    del_curterm(cur_term);
    return addressable ||
           FAIL(error, "TERM=%s cannot move the cursor; try TERM=xterm, or use --print",
                shown.text);
}
