/* A puzzle before it runs: draw mode, but only for a few planks of the player's own. */
#include "ui/modes/mode.h"

#include "base/array.h"
#include "ui/draw/draw.h"

/* Each of the first levels teaches a key. */
static void draw(const Overlay *overlay)
{
    static const char *const TIPS[] = {
        "Bring the ball to the cup. Enter, arrows, Enter draws a plank; space runs.",
        "A near miss? Point at your plank, and m moves it. The dots were your try.",
        "You may draw two. H J K L move fast, x deletes a plank, and u undoes.",
        "[ and ] bend a plank, while you draw it or when you point at it.",
        "A plank that starts at another's end joins it. n and N change the level.",
    };
    const Run *run = overlay->run;
    const bool has_levels = builtin_is_puzzle(run->playlist.current);
    if (has_levels)
        flow_add(overlay->figures, ALERT_INK, "Level %lu", (unsigned long)run->level);
    flow_add(overlay->figures, BOLD_INK, "planks %d of %.0f", run_planks_used(run),
             statement_get(&run->drawing.settings, SK_PARTS));
    editor_describe(overlay);
    if (!has_levels || run->level - 1 >= COUNT_OF(TIPS))
        return;
    flow_break(overlay->figures);
    const Rect picture = overlay->picture->rect;
    const Pane under = pane_part(
        overlay->picture, (Rect){2, overlay->figures->row, picture.columns - 4, picture.rows});
    pane_wrap(&under, TIPS[run->level - 1], PLAIN_INK);
}

static void as_in_drawing(const Context *context)
{
    mode_press(&DRAW_MODE, *context);
}

static const Binding BINDINGS[] = {
    {"space", "run", "let the ball go", mode_request, .keys = {{' ', REQUEST_TRIAL}}},
    {"arrows", "move", "move the cursor; also h j k l", as_in_drawing, .keys = ARROW_KEYS},
    {"H J K L", NULL, "move it five cells", as_in_drawing,
     .keys = {{'H', 0}, {'J', 0}, {'K', 0}, {'L', 0}}},
    {"Enter", "plank", "start or end a plank; or drag with the mouse", as_in_drawing,
     .keys = {{PRESS_ENTER, 0}}},
    {"[ ]", "bend", "bend your plank", as_in_drawing, .keys = {{'[', 0}, {']', 0}}},
    {"m", NULL, "move your plank", as_in_drawing, .keys = {{'m', 0}}},
    {"x", "delete", "delete your plank", as_in_drawing, .keys = {{'x', 0}}},
    {"u", "undo", "undo", as_in_drawing, .keys = {{'u', 0}}},
    {"z Z", NULL, "zoom in, out on the cursor", as_in_drawing, .keys = {{'z', 0}, {'Z', 0}}},
    {"Esc", NULL, "drop what is in hand", as_in_drawing, .keys = {{PRESS_ESCAPE, 0}}},
    {"n N", NULL, "next, previous level", .group = NULL}, /* these two are those of watching */
    {"o", NULL, "open another scene", .group = NULL},
    {0},
};

const Mode PUZZLE_MODE = {
    .name = "Puzzle",
    .status = "PUZZLE",
    .bindings = BINDINGS,
    .stops_time = true,
    .survives_restart = true,
    .state_size = sizeof(Editor),
    .leave = editor_leave,
    .on_mouse = editor_on_mouse,
    .draw = draw,
    .draw_cursor = editor_draw_cursor,
};
