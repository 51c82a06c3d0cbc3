#include "ui/help.h"

#include "ui/keys.h"

enum {
    GAP = 2,
    HEADING_ROWS = 3, /* the border, the title and a blank */
};

static const Ink KEY_INK = {.color = INK_CYAN, .weight = WEIGHT_BOLD};

typedef struct {
    int count;
    int label_columns, columns; /* of the widest label, and of a whole entry */
} Extent;

static Extent measure(const Binding *bindings)
{
    Extent extent = {0};
    int help_columns = 0;
    for (; bindings[extent.count].label; extent.count++) {
        extent.label_columns =
            int_max(extent.label_columns, slice_of(bindings[extent.count].label).length);
        help_columns = int_max(help_columns, slice_of(bindings[extent.count].help).length);
    }
    extent.columns = extent.label_columns + GAP + help_columns + GAP;
    return extent;
}

/* Returns the pane inside it. */
static Pane draw_box(const Pane *pane, int columns, int rows, const char *name)
{
    Pane box = *pane;
    box.rect.columns = columns = int_min(columns, pane->rect.columns);
    box.rect.rows = rows = int_min(rows, pane->rect.rows);
    box.rect.left += (pane->rect.columns - columns) / 2;
    box.rect.top += (pane->rect.rows - rows) / 2;
    pane_fill(&box, (Rect){0, 0, columns, rows}, '+', DIM_INK);
    pane_fill(&box, (Rect){1, 0, columns - 2, rows}, '-', DIM_INK);
    pane_fill(&box, (Rect){0, 1, columns, rows - 2}, '|', DIM_INK);
    pane_fill(&box, (Rect){1, 1, columns - 2, rows - 2}, ' ', PLAIN_INK);
    char tab[32];
    format_into(tab, sizeof tab, " %s ", name);
    pane_text(&box, 2, 0, tab, BOLD_INK);
    box.rect = (Rect){box.rect.left + 2, box.rect.top + 1, columns - 3, rows - 2};
    return box;
}

void help_draw(const App *app, const Pane *pane)
{
    const ModeSpec *mode = keys_mode(app->mode);
    const Extent extent = measure(mode->bindings);
    const int across = 2 * extent.columns + 2 <= pane->rect.columns && extent.count > 10 ? 2 : 1;
    const int down = (extent.count + across - 1) / across;
    const Pane box =
        draw_box(pane, across * extent.columns + 2, HEADING_ROWS + down + 1, mode->name);

    const int column = pane_text(&box, 0, 0, playlist_name(&app->playlist), BOLD_INK);
    pane_text(&box, column + GAP, 0, text_string(&app->drawing.scene.title), PLAIN_INK);
    for (int i = 0; i < extent.count; i++) {
        const int left = i / down * extent.columns;
        const int row = HEADING_ROWS - 1 + i % down;
        pane_text(&box, left, row, mode->bindings[i].label, KEY_INK);
        pane_text(&box, left + extent.label_columns + GAP, row, mode->bindings[i].help, PLAIN_INK);
    }
}

void help_draw_hints(const App *app, const Pane *pane)
{
    const int row = pane->rect.rows - 1;
    int column = 1;
    for (const Binding *binding = keys_mode(app->mode)->bindings; binding->label; binding++) {
        if (!binding->hint)
            continue;
        char hint[32];
        format_into(hint, sizeof hint, " %s ", binding->hint);
        column = pane_text(pane, column, row, " ", PLAIN_INK);
        column = pane_text(pane, column, row, binding->label, KEY_INK);
        column = pane_text(pane, column, row, hint, PLAIN_INK);
    }
}
