#include "ui/typing.h"

enum {
    LONGEST_LINE = 4095, /* bytes */
    SHOWN_BYTES = 200,
};

/* Where the character that holds this byte starts. */
static int character_start(const Text *line, int at)
{
    while (at > 0 && (line->bytes[at] & 0xc0) == 0x80) /* a continuation byte of UTF-8 */
        at--;
    return at;
}

static void shorten(Text *line, int length)
{
    line->length = length;
    line->bytes[length] = '\0';
}

void typing_apply(Text *line, const Event *event)
{
    const Rune key = event->key;
    const bool can_erase = event->kind == EVENT_KEY && line->length > 0;
    if (key < PRESS_UP && rune_harmless(key) == key && line->length < LONGEST_LINE)
        utf8_append(line, key);
    else if (can_erase && key == PRESS_BACKSPACE)
        shorten(line, character_start(line, line->length - 1));
    else if (can_erase && key == PRESS_CTRL_U)
        shorten(line, 0);
}

Excerpt typing_tail(const Text *line)
{
    const int from =
        line->length > SHOWN_BYTES ? character_start(line, line->length - SHOWN_BYTES) : 0;
    Excerpt tail = {""};
    format_into(tail.text, sizeof tail.text, "%s%s", from > 0 ? "..." : "",
                text_string(line) + from);
    return tail;
}
