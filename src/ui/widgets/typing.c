#include "ui/widgets/typing.h"

#include <string.h>

#include "base/scalar.h"
#include "render/typeset.h"

enum {
    EXCERPT_BYTES = 200,
    EXCERPT_BYTES_AFTER = 40, /* the caret */
    LOOK_AHEAD = 8,           /* columns that stay in sight on each side of the caret */
};

bool typing_replace(Typing *line, int from, int to, Slice text)
{
    if (text.length > LONGEST_TYPING - line->length + (to - from))
        return false;
    memmove(line->bytes + from + text.length, line->bytes + to, (size_t)(line->length - to) + 1);
    memcpy(line->bytes + from, text.bytes, (size_t)text.length);
    line->length += text.length - (to - from);
    line->caret = from + text.length;
    line->shown = int_min(line->shown, from);
    return true;
}

bool typing_start(Typing *line, Slice text)
{
    return typing_replace(line, 0, line->length, text);
}

/* The next few go from one place between characters to another. A character takes its combining
 * marks along. */
static int after(const Typing *line, int at)
{
    Slice rest = slice_between(typing_slice(line), at, line->length);
    if (rest.length > 0)
        utf8_take(&rest);
    for (Slice next = rest; next.length > 0 && rune_width(rune_harmless(utf8_take(&next))) == 0;)
        rest = next;
    return line->length - rest.length;
}

/* It counts from the start, since a line from a file may hold any bytes. */
static int before(const Typing *line, int at)
{
    int start = 0;
    while (after(line, start) < at)
        start = after(line, start);
    return start;
}

static bool is_blank(char byte)
{
    return byte == ' ' || byte == '\t';
}

static int word_before(const Typing *line, int at)
{
    while (at > 0 && is_blank(line->bytes[at - 1]))
        at--;
    while (at > 0 && !is_blank(line->bytes[at - 1]))
        at--;
    return at;
}

static void erase(Typing *line, int from, int to)
{
    typing_replace(line, from, to, slice_of(""));
}

static void edit(Typing *line, Rune key)
{
    const int caret = line->caret;
    if (key == PRESS_LEFT)
        line->caret = before(line, caret);
    else if (key == PRESS_RIGHT)
        line->caret = after(line, caret);
    else if (key == PRESS_HOME || key == PRESS_CTRL_A)
        line->caret = 0;
    else if (key == PRESS_END || key == PRESS_CTRL_E)
        line->caret = line->length;
    else if (key == PRESS_BACKSPACE)
        erase(line, before(line, caret), caret);
    else if (key == PRESS_DELETE || key == PRESS_CTRL_D)
        erase(line, caret, after(line, caret));
    else if (key == PRESS_CTRL_W)
        erase(line, word_before(line, caret), caret);
    else if (key == PRESS_CTRL_K)
        erase(line, caret, line->length);
    else if (key == PRESS_CTRL_U)
        erase(line, 0, line->length);
}

bool typing_apply(Typing *line, const Event *event)
{
    const bool pasted = event->kind == EVENT_PASTE;
    const Rune key = pasted && rune_is_space(event->key) ? ' ' : event->key;
    if (key < PRESS_UP && rune_harmless(key) == key) {
        char bytes[UTF8_LONGEST];
        const int length = utf8_encode(key, bytes);
        return typing_replace(line, line->caret, line->caret, (Slice){bytes, length});
    }
    if (event->kind == EVENT_KEY)
        edit(line, key);
    return true;
}

static int width_between(const Typing *line, int from, int to)
{
    return utf8_width(slice_between(typing_slice(line), from, to));
}

/* Where the view must start for the caret to show. The first and last columns are for marks. */
static int first_shown(const Typing *line, int columns)
{
    const int room = int_max(columns - 2, 1);
    const int margin = int_min(LOOK_AHEAD, room / 3);
    const int caret = width_between(line, 0, line->caret);
    const int end = width_between(line, 0, line->length) + 1;
    const int least = int_min(caret + margin + 1, end) - room;
    const int most = int_min(caret - margin, end - room);
    const int wanted = int_max(int_min(width_between(line, 0, line->shown), most), least);
    int at = 0;
    for (int column = 0; column < wanted && at < line->caret; at = after(line, at))
        column += width_between(line, at, after(line, at));
    return at;
}

void typing_scroll(Typing *line, int columns)
{
    line->shown = first_shown(line, columns);
}

void typing_draw(const Typing *line, const Pane *pane)
{
    const int last = pane->rect.columns - 1;
    int at = first_shown(line, pane->rect.columns);
    pane_fill(pane, (Rect){0, 0, last + 1, 1}, ' ', PLAIN_INK);
    pane_put(pane, 0, 0, at > 0 ? '<' : ' ', DIM_INK);
    int column = 1;
    for (; at < line->length; at = after(line, at)) {
        const Slice character = slice_between(typing_slice(line), at, after(line, at));
        if (column + utf8_width(character) > last) {
            pane_put(pane, last, 0, '>', DIM_INK);
            return;
        }
        const Ink ink = at == line->caret ? ALERT_INK : BOLD_INK;
        if (character.bytes[0] == '\n')
            pane_put(pane, column++, 0, '|', ink);
        else
            column = pane_text(pane, column, 0, excerpt_of(character, EXCERPT_BYTES).text, ink);
    }
    if (line->caret == line->length)
        pane_put(pane, column, 0, '_', ALERT_INK);
}

Excerpt typing_excerpt(const Typing *line, const char *mark)
{
    const int end = int_max(line->caret + EXCERPT_BYTES_AFTER, EXCERPT_BYTES);
    const int to = end < line->length ? before(line, end + 1) : line->length;
    const int from =
        to > EXCERPT_BYTES ? int_min(before(line, to - EXCERPT_BYTES + 1), line->caret) : 0;
    const int caret = int_min(line->caret, to);
    Excerpt excerpt = {""};
    format_into(excerpt.text, sizeof excerpt.text, "%s%.*s%s%.*s%s", from > 0 ? "..." : "",
                caret - from, line->bytes + from, mark, to - caret, line->bytes + caret,
                to < line->length ? "..." : "");
    return excerpt;
}
