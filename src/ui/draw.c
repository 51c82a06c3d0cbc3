#include "ui/draw.h"

#include "base/number.h"
#include "render/stroke.h"
#include "ui/pointing.h"
#include "ui/zoom.h"

/* The usual radii suit a scene this tall, in metres; in a much larger or smaller one they scale. */
static const double USUAL_HEIGHT = 9;

enum { LEAP_CELLS = 5 };

typedef enum { WAY_LEFT, WAY_DOWN, WAY_UP, WAY_RIGHT } Way;

typedef struct {
    bool placed;     /* the cursor has been somewhere in this scene */
    int column, row; /* of the cursor, in the picture */
    bool anchored;   /* a plank has been begun */
    Vec2 anchor;     /* m */
} Pen;

typedef struct {
    Camera camera;
    int column, row; /* the pen's, but within the walls and the pane as they are now */
    Vec2 place;      /* m */
    Vec2 end;        /* m; where a plank would end */
    bool snapped;
} Cursor;

static Cursor cursor_of(const Pen *pen, const Camera *camera, const Run *run)
{
    Cursor cursor = {.camera = *camera};
    const Rect frame = camera->frame;
    cursor.column = int_clamp(pen->column, frame.left - 1, frame.left + frame.columns);
    cursor.row = int_clamp(pen->row, frame.top, frame.top + frame.rows);
    cursor.column = int_clamp(cursor.column, 0, int_max(camera->columns - 1, 0));
    cursor.row = int_clamp(cursor.row, 0, int_max(camera->rows - 1, 0));
    cursor.place = cursor.end = pointing_place(camera, cursor.column, cursor.row);
    cursor.snapped = pointing_snap(camera, run_world(run)->stage, &cursor.end);
    return cursor;
}

static Cursor cursor_in(const Context *context)
{
    const Layout layout = layout_of(context->viewer, context->run);
    return cursor_of(context->state, &layout.camera, context->run);
}

static void put_pen_at(const Context *context, Vec2 place)
{
    Pen *pen = context->state;
    const Layout layout = layout_of(context->viewer, context->run);
    const Vec2 point = camera_to_screen(&layout.camera, place);
    pen->column = cell_index(point.x);
    pen->row = cell_index(point.y);
}

static void zoom(const Context *context)
{
    const Vec2 place = cursor_in(context).place;
    zoom_on_place(context, context->argument, place);
    put_pen_at(context, place);
}

/* A pen that has left a zoomed view takes it along. */
static void scroll_to_pen(const Context *context, const Camera *camera)
{
    const Pen *pen = context->state;
    const int across = pen->column - int_clamp(pen->column, 0, camera->columns - 1);
    const int down = pen->row - int_clamp(pen->row, 0, camera->rows - 1);
    if (context->viewer->zoom <= 0 || (across == 0 && down == 0))
        return;
    const Vec2 place = camera_to_world(camera, pen->column, pen->row);
    const Vec2 shift = {across / camera->scale.x, -down / camera->scale.y};
    const Vec2 centre = vec_add(camera_centre(camera), shift);
    const Box scene = camera->view;
    context->viewer->centre = (Vec2){clamp(centre.x, scene.low.x, scene.high.x),
                                     clamp(centre.y, scene.low.y, scene.high.y)};
    context->viewer->following = false;
    put_pen_at(context, place);
}

static void move_by(const Context *context, int cells)
{
    Pen *pen = context->state;
    const Cursor cursor = cursor_in(context);
    const Way way = (Way)context->argument;
    pen->column = cursor.column + cells * ((way == WAY_RIGHT) - (way == WAY_LEFT));
    pen->row = cursor.row + cells * ((way == WAY_DOWN) - (way == WAY_UP));
    scroll_to_pen(context, &cursor.camera);
}

static void move(const Context *context)
{
    move_by(context, 1);
}

static void leap(const Context *context)
{
    move_by(context, LEAP_CELLS);
}

static void report(const Context *context, bool done, const Error *error)
{
    if (done)
        run_edited(context->run, context->notices);
    else if (error->line)
        notices_message(context->notices, "Refused, as the scene would not start: %s",
                        error->cause);
    else
        notices_message(context->notices, "Refused: %s", error->cause);
}

static Statement statement_at(StatementKind kind, Vec2 point)
{
    Statement statement = {.kind = kind};
    statement_set(&statement, SK_X, point.x);
    statement_set(&statement, SK_Y, point.y);
    return statement;
}

static void add(const Context *context, const Statement *statement)
{
    Run *run = context->run;
    Error error;
    report(context, drawing_add(&run->drawing, run_world(run), statement, &error), &error);
}

static void start_or_end_plank(const Context *context)
{
    Pen *pen = context->state;
    const Vec2 end = cursor_in(context).end;
    pen->anchored = !pen->anchored;
    if (pen->anchored) {
        pen->anchor = end;
    } else if (vec_distance(pen->anchor, end) > 0) {
        Statement plank = statement_at(STATEMENT_PLANK, pen->anchor);
        statement_set(&plank, SK_X2, end.x);
        statement_set(&plank, SK_Y2, end.y);
        add(context, &plank);
    }
}

static void place_round_thing(const Context *context)
{
    Statement thing = statement_at((StatementKind)context->argument, cursor_in(context).place);
    const Vec2 size = box_size(context->run->extent);
    const double scale = pow(10, round(log10(lesser(size.x, size.y) / USUAL_HEIGHT)));
    if (scale != 1) {
        const SceneKey radius = thing.kind == STATEMENT_BALL ? SK_RADIUS : SK_PEG_RADIUS;
        const SceneKeySpec *spec = &SCENE_KEYS[radius];
        statement_set(
            &thing, radius,
            clamp(number_round(spec->fallback * scale, 6), spec->rule.low, spec->rule.high));
    }
    add(context, &thing);
}

static void delete_dropped_ball(const Context *context, int ball)
{
    world_remove_ball(run_world(context->run), ball);
    run_edited(context->run, context->notices);
}

static void delete_thing(const Context *context)
{
    const Cursor cursor = cursor_in(context);
    Drawing *drawing = &context->run->drawing;
    World *world = run_world(context->run);
    const Target target = pointing_target(&cursor.camera, drawing, world, cursor.place);
    Error error;
    if (target.statement)
        report(context, drawing_remove(drawing, world, target.statement, &error), &error);
    else if (target.dropped_ball >= 0)
        delete_dropped_ball(context, target.dropped_ball);
    else
        notices_brief(context->notices, "nothing here to delete");
}

static void undo(const Context *context)
{
    Run *run = context->run;
    if (run->drawing.depth == 0) {
        notices_brief(context->notices, "nothing to undo");
        return;
    }
    World *world = run_world(run);
    const double time = world_time(world);
    Error error;
    report(context, drawing_undo(&run->drawing, world, &error), &error);
    if (world_time(world) < time && run_restart(run, context->notices))
        notices_message(context->notices,
                        "Undone; a ball was in the way, so the scene starts again");
}

/* The argument says whether a plank in hand is dropped instead. */
static void stop_drawing(const Context *context)
{
    Pen *pen = context->state;
    if (pen->anchored && context->argument)
        pen->anchored = false;
    else
        *context->request = REQUEST_WATCH;
}

static void on_mouse(const Context *context)
{
    Pen *pen = context->state;
    const Event *event = context->event;
    pen->column = event->column;
    pen->row = event->row - layout_of(context->viewer, context->run).picture.top;
    if (event->kind == EVENT_MOUSE_DOWN)
        pen->anchored = false;
    if (event->kind == EVENT_MOUSE_DOWN || (event->kind == EVENT_MOUSE_UP && pen->anchored))
        start_or_end_plank(context);
}

static bool enter(const Context *context)
{
    Pen *pen = context->state;
    const Layout layout = layout_of(context->viewer, context->run);
    const Rect view = context->viewer->zoom > 0
                          ? (Rect){0, 0, layout.picture.columns, layout.picture.rows}
                          : layout.camera.frame;
    if (!pen->placed)
        *pen = (Pen){.placed = true,
                     .column = view.left + view.columns / 2,
                     .row = view.top + view.rows / 2};
    pen->anchored = false;
    return true;
}

static void draw(const Overlay *overlay)
{
    const Pen *pen = overlay->state;
    const Camera *camera = overlay->camera;
    const Cursor cursor = cursor_of(pen, camera, overlay->run);
    const Vec2 end = camera_to_screen(camera, cursor.end);
    if (pen->anchored)
        stroke_line(overlay->picture, camera_to_screen(camera, pen->anchor), end, BOLD_INK);
    if (cursor.snapped)
        pane_put_at(overlay->picture, end, 'X', BOLD_INK);

    Flow *figures = overlay->figures;
    const int decimals = int_max(pointing_decimals(camera), 0);
    flow_add(figures, BOLD_INK, "x %.*f  y %.*f", decimals, cursor.end.x, decimals, cursor.end.y);
    if (pen->anchored) {
        const Vec2 span = vec_sub(cursor.end, pen->anchor);
        flow_add(figures, BOLD_INK, "length %.*f m", decimals + 1, vec_length(span));
        flow_add(figures, BOLD_INK, "angle %.0f deg", atan2(span.y, span.x) / DEGREE);
    }
    if (cursor.snapped)
        flow_add(figures, ALERT_INK, "joined");
}

static void draw_cursor(const Overlay *overlay)
{
    const Cursor cursor = cursor_of(overlay->state, overlay->camera, overlay->run);
    pane_put(overlay->picture, cursor.column, cursor.row, '+', ALERT_INK);
}

static const Binding BINDINGS[] = {
    {"arrows", "move", "move the cursor; also h j k l", move,
     .keys = {{PRESS_LEFT, WAY_LEFT},
              {PRESS_DOWN, WAY_DOWN},
              {PRESS_UP, WAY_UP},
              {PRESS_RIGHT, WAY_RIGHT},
              {'h', WAY_LEFT},
              {'j', WAY_DOWN},
              {'k', WAY_UP},
              {'l', WAY_RIGHT}}},
    {"H J K L", NULL, "move it five cells", leap,
     .keys = {{'H', WAY_LEFT}, {'J', WAY_DOWN}, {'K', WAY_UP}, {'L', WAY_RIGHT}}},
    {"Enter", "plank", "start or end a plank; or drag with the mouse", start_or_end_plank,
     .keys = {{PRESS_ENTER, 0}}},
    {"b", "ball", "place a ball", place_round_thing, .keys = {{'b', STATEMENT_BALL}}},
    {"o", "peg", "place a peg", place_round_thing, .keys = {{'o', STATEMENT_PEG}}},
    {"x", "delete", "delete what is under the cursor", delete_thing, .keys = {{'x', 0}}},
    {"z Z", NULL, "zoom in, out on the cursor", zoom, .keys = {{'z', 1}, {'Z', -1}}},
    {"u", "undo", "undo", undo, .keys = {{'u', 0}}},
    {"w", "save", "save the scene", mode_request, .keys = {{'w', REQUEST_SAVE_AS}}},
    {"Ctrl-S", NULL, "save it to the opened file at once", mode_request,
     .keys = {{PRESS_CTRL_S, REQUEST_SAVE}}},
    {"Esc", "leave", "drop the plank in hand, or stop drawing", stop_drawing,
     .keys = {{PRESS_ESCAPE, true}, {'d', false}}},
    {0},
};

const Mode DRAW_MODE = {
    .name = "Drawing",
    .status = "DRAW",
    .bindings = BINDINGS,
    .stops_time = true,
    .survives_restart = true,
    .state_size = sizeof(Pen),
    .enter = enter,
    .on_mouse = on_mouse,
    .draw = draw,
    .draw_cursor = draw_cursor,
};
