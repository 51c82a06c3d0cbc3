/* The cursor of draw mode. It keeps its place in the world when the view changes. */
#ifndef UI_DRAW_CURSOR_H
#define UI_DRAW_CURSOR_H

#include "ui/modes/mode.h"
#include "ui/view/pointing.h"

/* All zeros is the middle of the view. */
typedef struct {
    bool placed;
    Vec2 place; /* m */
    int line;   /* of a statement that it has been sent to, and points at whatever is in front */
} Cursor;

/* Where the cursor is, within the walls and the pane as they are now. */
typedef struct {
    Camera camera;
    int column, row; /* in the picture */
    Vec2 place;      /* m */
    Vec2 end;        /* m; where a plank would end */
    bool snapped;
} Spot;

Spot cursor_spot(const Cursor *cursor, const Camera *camera, const Run *run);
Spot cursor_spot_in(const Cursor *cursor, const Context *context);
Target cursor_target(const Cursor *cursor, const Spot *spot, const Run *run);

/* These scroll a zoomed view if they must. */
void cursor_move(Cursor *cursor, const Context *context, int across, int down);
void cursor_visit(Cursor *cursor, const Context *context, const Statement *statement);

void cursor_follow_mouse(Cursor *cursor, const Context *context);

#endif
