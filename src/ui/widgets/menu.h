/* A list to pick from, with a column for each group. */
#ifndef UI_WIDGETS_MENU_H
#define UI_WIDGETS_MENU_H

#include "render/typeset.h"
#include "ui/event.h"

enum { MOST_MENU_ITEMS = 64 };

typedef struct {
    const char *group, *name;
    int id;
} MenuItem;

/* The items of one group are together. */
typedef struct {
    MenuItem items[MOST_MENU_ITEMS];
    int count, chosen;
} Menu;

void menu_add(Menu *menu, const char *group, const char *name, int id);

/* Follows an arrow or the pointer, over a menu that is drawn in `area` of the screen. Returns
 * whether the event picks the chosen item: Enter, or a click on it. */
bool menu_handle(Menu *menu, const Event *event, Rect area);

/* A blank box with a border, such as the help has too. */
void menu_draw_box(const Pane *pane, Rect box);
/* In the middle of the pane, with a note about the chosen item at its foot. */
void menu_draw(const Menu *menu, const Pane *pane, const char *note);

#endif
