#include "ui/draw.h"

#include "base/number.h"
#include "render/stroke.h"
#include "ui/actions.h"
#include "ui/dialog.h"
#include "ui/layout.h"
#include "ui/pointing.h"

/* The usual radii suit a view this tall, in metres; in a much larger or smaller one they scale. */
static const double USUAL_HEIGHT = 9;

typedef struct {
    Camera camera;
    int column, row; /* the pen's, but within the walls as the screen is now */
    Vec2 place;      /* m */
    Vec2 end;        /* m; where a plank would end */
    bool snapped;
} Cursor;

static Cursor cursor_of(const App *app)
{
    Cursor cursor = {.camera = layout_of(app).camera};
    const Rect frame = cursor.camera.frame;
    cursor.column = int_clamp(app->pen.column, frame.left - 1, frame.left + frame.columns);
    cursor.row = int_clamp(app->pen.row, frame.top, frame.top + frame.rows);
    cursor.place = cursor.end = pointing_place(&cursor.camera, cursor.column, cursor.row);
    cursor.snapped = pointing_snap(&cursor.camera, lab_world(&app->lab)->stage, &cursor.end);
    return cursor;
}

void draw_begin(App *app)
{
    const Rect frame = layout_of(app).camera.frame;
    if (app->pen.column == 0 && app->pen.row == 0)
        app->pen =
            (Pen){.column = frame.left + frame.columns / 2, .row = frame.top + frame.rows / 2};
    app_set_mode(app, MODE_DRAW);
}

static void move(App *app, Rune key)
{
    const Cursor cursor = cursor_of(app);
    const Vec2 direction = keys_direction(key);
    app->pen.column = cursor.column + (int)direction.x;
    app->pen.row = cursor.row - (int)direction.y;
}

static void report(App *app, bool done, const Error *error)
{
    if (done)
        app_meddled(app);
    else if (error->line)
        app_message(app, "Refused, as the scene would not start: %s", error->cause);
    else
        app_message(app, "Refused: %s", error->cause);
}

static Statement statement_at(StatementKind kind, Vec2 point)
{
    Statement statement = {.kind = kind};
    statement_set(&statement, SK_X, point.x);
    statement_set(&statement, SK_Y, point.y);
    return statement;
}

static void add(App *app, const Statement *statement)
{
    Error error;
    report(app, drawing_add(&app->drawing, lab_world(&app->lab), statement, &error), &error);
}

static void start_or_end_plank(App *app, Rune key)
{
    (void)key;
    const Vec2 end = cursor_of(app).end;
    Pen *pen = &app->pen;
    pen->anchored = !pen->anchored;
    if (pen->anchored) {
        pen->anchor = end;
    } else if (vec_distance(pen->anchor, end) > 0) {
        Statement plank = statement_at(STATEMENT_PLANK, pen->anchor);
        statement_set(&plank, SK_X2, end.x);
        statement_set(&plank, SK_Y2, end.y);
        add(app, &plank);
    }
}

static void place_round_thing(App *app, Rune key)
{
    const Cursor cursor = cursor_of(app);
    Statement thing = statement_at(key == 'b' ? STATEMENT_BALL : STATEMENT_PEG, cursor.place);
    const Vec2 size = box_size(app->view);
    const double scale = pow(10, round(log10(lesser(size.x, size.y) / USUAL_HEIGHT)));
    if (scale != 1) {
        const SceneKey radius = key == 'b' ? SK_RADIUS : SK_PEG_RADIUS;
        const SceneKeySpec *spec = &SCENE_KEYS[radius];
        statement_set(
            &thing, radius,
            clamp(number_round(spec->fallback * scale, 6), spec->rule.low, spec->rule.high));
    }
    add(app, &thing);
}

static void delete_thing(App *app, Rune key)
{
    (void)key;
    const Cursor cursor = cursor_of(app);
    World *world = lab_world(&app->lab);
    const Target target = pointing_target(&cursor.camera, &app->drawing, world, cursor.place);
    const WorldChange removal = {.stage = world->stage, .first = target.dropped_ball, .removed = 1};
    Error error;
    if (target.statement)
        report(app, drawing_remove(&app->drawing, world, target.statement, &error), &error);
    else if (target.dropped_ball >= 0)
        report(app, world_change(world, &removal) || FAIL_MEMORY(&error), &error);
    else
        app_notice(app, "nothing here to delete");
}

static void undo(App *app, Rune key)
{
    (void)key;
    if (app->drawing.depth == 0) {
        app_notice(app, "nothing to undo");
        return;
    }
    World *world = lab_world(&app->lab);
    const double time = world_time(world);
    Error error;
    report(app, drawing_undo(&app->drawing, world, &error), &error);
    if (world_time(world) < time) {
        app_restart(app);
        app_message(app, "Undone; a ball was in the way, so the scene starts again");
    }
}

static void leave(App *app, Rune key)
{
    app_set_mode(app, app->pen.anchored && key == PRESS_ESCAPE ? MODE_DRAW : MODE_RUN);
}

static void on_mouse(App *app, const Event *event)
{
    app->pen.column = event->column;
    app->pen.row = event->row - layout_of(app).picture.top;
    if (event->kind == EVENT_MOUSE_DOWN)
        app->pen.anchored = false;
    if (event->kind == EVENT_MOUSE_DOWN || (event->kind == EVENT_MOUSE_UP && app->pen.anchored))
        start_or_end_plank(app, 0);
}

static void overlay(const App *app, const Pane *pane)
{
    const Cursor cursor = cursor_of(app);
    const int decimals = int_max(pointing_decimals(&cursor.camera), 0);
    const Ink ink = {.color = INK_YELLOW, .weight = WEIGHT_BOLD};
    const Vec2 end = camera_to_screen(&cursor.camera, cursor.end);
    char figures[128];
    format_into(figures, sizeof figures, " x %.*f  y %.*f ", decimals, cursor.end.x, decimals,
                cursor.end.y);
    int column = pane_text(pane, 1, 0, figures, BOLD_INK);
    if (app->pen.anchored) {
        const Vec2 span = vec_sub(cursor.end, app->pen.anchor);
        stroke_line(pane, camera_to_screen(&cursor.camera, app->pen.anchor), end, ink);
        format_into(figures, sizeof figures, " length %.*f m  angle %.0f deg ", decimals + 1,
                    vec_length(span), atan2(span.y, span.x) / DEGREE);
        column = pane_text(pane, column, 0, figures, BOLD_INK);
    }
    if (cursor.snapped) {
        pane_put_at(pane, end, 'X', ink);
        pane_text(pane, column, 0, " joined ", ink);
    }
    pane_put(pane, cursor.column, cursor.row, '+',
             (Ink){.color = INK_YELLOW, .weight = WEIGHT_REVERSE});
}

static const Binding BINDINGS[] = {
    {{PRESS_LEFT, PRESS_DOWN, PRESS_UP, PRESS_RIGHT, 'h', 'j', 'k', 'l'},
     "arrows",
     "move",
     "move the cursor; also h j k l",
     move},
    {{'H', 'J', 'K', 'L'}, "H J K L", NULL, "move it five cells", move},
    {{PRESS_ENTER},
     "Enter",
     "plank",
     "start or end a plank; or drag with the mouse",
     start_or_end_plank},
    {{'b'}, "b", "ball", "place a ball", place_round_thing},
    {{'o'}, "o", "peg", "place a peg", place_round_thing},
    {{'x'}, "x", "delete", "delete what is under the cursor", delete_thing},
    {{'u'}, "u", "undo", "undo", undo},
    {{'w'}, "w", "save", "save the scene", dialog_save},
    {{PRESS_ESCAPE, 'd'}, "Esc", "leave", "drop the plank in hand, or stop drawing", leave},
    {{0}, NULL, NULL, NULL, NULL},
};

const ModeSpec DRAW_MODE = {"Drawing", "DRAW", BINDINGS, on_mouse, overlay};
