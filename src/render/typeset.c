#include "render/typeset.h"

enum { FLOW_MARGIN = 1 }; /* columns; it spares the left wall */

static const char ELLIPSIS[] = "...";

static int put_slice(const Pane *pane, int column, int row, Slice text, Ink ink)
{
    const int first = column;
    while (text.length > 0) {
        const Rune rune = rune_harmless(utf8_take(&text));
        const int width = rune_width(rune);
        if (width == 2)
            pane_put_wide(pane, column, row, rune, ink);
        else if (width == 1)
            pane_put(pane, column, row, rune, ink);
        else if (column > first)
            pane_combine(pane, column - 1, row, rune);
        column += width;
    }
    return column;
}

int pane_text(const Pane *pane, int column, int row, const char *text, Ink ink)
{
    const int end = column + utf8_width(slice_of(text));
    if (column >= 0 && end <= pane->rect.columns)
        put_slice(pane, column, row, slice_of(text), ink);
    return end;
}

/* Takes one line off the front of the text: at least a character, so that the text runs out. */
static Slice take_line(Slice *text, int columns)
{
    int end = 0;
    int word_end = 0;
    Slice rest = *text;
    for (int used = 0; rest.length > 0; end = text->length - rest.length) {
        const Rune rune = rune_harmless(utf8_take(&rest));
        if (rune == ' ' && end > 0 && text->bytes[end - 1] != ' ')
            word_end = end;
        used += rune_width(rune);
        if (used > columns && end > 0)
            break;
    }
    if (end < text->length && word_end > 0)
        end = word_end;
    const Slice line = slice_between(*text, 0, end);
    while (end < text->length && text->bytes[end] == ' ')
        end++;
    *text = slice_between(*text, end, text->length);
    return line;
}

void pane_wrap(const Pane *pane, const char *text, Ink ink)
{
    const int columns = pane->rect.columns;
    Slice rest = slice_of(text);
    for (int row = 0; row < pane->rect.rows && rest.length > 0; row++) {
        const bool cut = row == pane->rect.rows - 1 && utf8_width(rest) > columns;
        const Slice line = take_line(&rest, cut ? columns - slice_of(ELLIPSIS).length : columns);
        const int end = put_slice(pane, 0, row, line, ink);
        if (cut)
            pane_text(pane, end, row, ELLIPSIS, ink);
    }
}

int wrapped_rows(const char *text, int columns)
{
    int rows = 0;
    for (Slice rest = slice_of(text); rest.length > 0; rows++)
        take_line(&rest, columns);
    return rows;
}

Flow flow_new(const Pane *pane)
{
    return (Flow){.pane = *pane, .column = FLOW_MARGIN};
}

int flow_add(Flow *flow, Ink ink, const char *format, ...)
{
    char field[96];
    char padded[sizeof field + 2];
    va_list arguments;
    va_start(arguments, format);
    format_list(field, sizeof field, format, arguments);
    va_end(arguments);
    format_into(padded, sizeof padded, " %s ", field);

    const int width = utf8_width(slice_of(padded));
    if (FLOW_MARGIN + width > flow->pane.rect.columns)
        return 0;
    if (flow->column + width > flow->pane.rect.columns)
        flow_break(flow);
    flow->column = pane_text(&flow->pane, flow->column, flow->row, padded, ink);
    return width;
}

void flow_break(Flow *flow)
{
    if (flow->column > FLOW_MARGIN)
        flow->row++;
    flow->column = FLOW_MARGIN;
}
