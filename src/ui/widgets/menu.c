#include "ui/widgets/menu.h"

#include <assert.h>

#include "base/scalar.h"

enum {
    STRIP_COLUMNS = 14,
    LEAST_COLUMNS = 56, /* for the note, if there is room */
    NOTE_ROWS = 2,
    FRAME_ROWS = 3 + NOTE_ROWS, /* with both borders and the headings */
};

/* Where the items go. One that is in a strip before the first, or beyond the box, does not show. */
typedef struct {
    Rect box;
    int first_strip, strips;
    int strip_of[MOST_MENU_ITEMS], row_of[MOST_MENU_ITEMS];
} Plan;

void menu_add(Menu *menu, const char *group, const char *name, int id)
{
    assert(menu->count < MOST_MENU_ITEMS);
    menu->items[menu->count++] = (MenuItem){group, name, id};
}

static Plan plan_of(const Menu *menu, Rect area)
{
    Plan plan = {0};
    const int most_rows = int_max(area.rows - FRAME_ROWS, 1);
    int rows = 1;
    for (int i = 1; i < menu->count; i++) {
        const bool breaks =
            menu->items[i].group != menu->items[i - 1].group || plan.row_of[i - 1] + 1 == most_rows;
        plan.strip_of[i] = plan.strip_of[i - 1] + breaks;
        plan.row_of[i] = breaks ? 0 : plan.row_of[i - 1] + 1;
        rows = int_max(rows, plan.row_of[i] + 1);
    }
    const int strips = plan.strip_of[int_max(menu->count - 1, 0)] + 1;
    plan.strips = int_clamp((area.columns - 2) / STRIP_COLUMNS, 1, strips);
    plan.first_strip = plan.strip_of[menu->chosen] / plan.strips * plan.strips;
    const int columns =
        int_min(int_max(plan.strips * STRIP_COLUMNS + 2, LEAST_COLUMNS), area.columns);
    rows += FRAME_ROWS;
    plan.box =
        (Rect){(area.columns - columns) / 2, int_max((area.rows - rows) / 2, 0), columns, rows};
    return plan;
}

/* In the pane; with no columns if it does not show. */
static Rect place_of(const Plan *plan, int item)
{
    const int strip = plan->strip_of[item] - plan->first_strip;
    return (Rect){plan->box.left + 1 + strip * STRIP_COLUMNS,
                  plan->box.top + 2 + plan->row_of[item],
                  strip >= 0 && strip < plan->strips ? STRIP_COLUMNS - 1 : 0, 1};
}

/* The nearest to the chosen item in the next strip that way, or that item if there is none. */
static int beside(const Menu *menu, const Plan *plan, int direction)
{
    int found = menu->chosen;
    for (int i = 0; i < menu->count; i++) {
        if (plan->strip_of[i] == plan->strip_of[menu->chosen] + direction &&
            plan->row_of[i] <= plan->row_of[menu->chosen])
            found = i;
    }
    return found;
}

bool menu_handle(Menu *menu, const Event *event, Rect area)
{
    const Plan plan = plan_of(menu, area);
    const Rune key = event->kind == EVENT_KEY ? event->key : 0;
    for (int i = 0; event->kind == EVENT_MOUSE_DOWN && i < menu->count; i++) {
        const Rect place = place_of(&plan, i);
        const int column = event->column - area.left - place.left;
        if (event->row - area.top == place.top && column >= 0 && column < place.columns) {
            menu->chosen = i;
            return true;
        }
    }
    if (key == PRESS_UP || key == 'k' || key == PRESS_DOWN || key == 'j')
        menu->chosen =
            int_wrap(menu->chosen + (key == PRESS_UP || key == 'k' ? -1 : 1), menu->count);
    else if (key == PRESS_LEFT || key == 'h' || key == PRESS_RIGHT || key == 'l')
        menu->chosen = beside(menu, &plan, key == PRESS_LEFT || key == 'h' ? -1 : 1);
    return key == PRESS_ENTER;
}

void menu_draw_box(const Pane *pane, Rect box)
{
    pane_fill(pane, box, '+', DIM_INK);
    pane_fill(pane, (Rect){box.left + 1, box.top, box.columns - 2, box.rows}, '-', DIM_INK);
    pane_fill(pane, (Rect){box.left, box.top + 1, box.columns, box.rows - 2}, '|', DIM_INK);
    pane_fill(pane, (Rect){box.left + 1, box.top + 1, box.columns - 2, box.rows - 2}, ' ',
              PLAIN_INK);
}

void menu_draw(const Menu *menu, const Pane *pane, const char *note)
{
    const Plan plan = plan_of(menu, pane->rect);
    const Rect box = plan.box;
    menu_draw_box(pane, box);
    for (int i = 0; i < menu->count; i++) {
        const Rect place = place_of(&plan, i);
        const Ink ink = i == menu->chosen ? ALERT_INK : PLAIN_INK;
        if (place.columns == 0)
            continue;
        pane_fill(pane, place, ' ', ink);
        pane_text(pane, place.left + 1, place.top, menu->items[i].name, ink);
        if (plan.row_of[i] == 0)
            pane_text(pane, place.left + 1, place.top - 1, menu->items[i].group, BOLD_INK);
    }
    const Pane foot = pane_part(
        pane, (Rect){box.left + 2, box.top + box.rows - 1 - NOTE_ROWS, box.columns - 4, NOTE_ROWS});
    const int rows = int_min(wrapped_rows(note, foot.rect.columns), NOTE_ROWS);
    const Pane words = pane_part(&foot, (Rect){0, NOTE_ROWS - rows, foot.rect.columns, rows});
    pane_wrap(&words, note, DIM_INK);
    pane_text(pane, box.left + 2, box.top + box.rows - 1, " Enter picks  Esc cancels ", BOLD_INK);
}
