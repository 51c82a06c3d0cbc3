#include "ui/draw/draw.h"

#include <stdlib.h>

#include "base/array.h"
#include "base/number.h"
#include "scene/edit/kit.h"
#include "ui/draw/edit.h"
#include "ui/modes/zoom.h"
#include "ui/session/drop.h"

/* The usual radii suit a scene this tall, in metres; in a much larger or smaller one they scale. */
static const double USUAL_HEIGHT = 9;

enum { LEAP_CELLS = 5 };

static Spot spot_in(const Context *context)
{
    const Editor *editor = context->state;
    return cursor_spot_in(&editor->cursor, context);
}

static Target target_in(const Context *context)
{
    const Editor *editor = context->state;
    const Spot spot = spot_in(context);
    return cursor_target(&editor->cursor, &spot, context->run);
}

/* Before an edit that may renumber lines and balls, which the hand and the cursor go by. */
static void let_go(Editor *editor)
{
    editor->cursor.line = 0;
    if (editor->hand.kind != HAND_PLANK)
        editor->hand = (Hand){0};
}

static void zoom(const Context *context)
{
    Editor *editor = context->state;
    editor->cursor.place = spot_in(context).place;
    editor->cursor.placed = true;
    zoom_on_place(context, context->argument, editor->cursor.place);
}

static void move_by(const Context *context, int cells)
{
    Editor *editor = context->state;
    const Way way = (Way)context->argument;
    cursor_move(&editor->cursor, context, cells * ((way == WAY_RIGHT) - (way == WAY_LEFT)),
                cells * ((way == WAY_DOWN) - (way == WAY_UP)));
}

static void move(const Context *context)
{
    move_by(context, 1);
}

static void leap(const Context *context)
{
    move_by(context, LEAP_CELLS);
}

static void begin_or_put_down(const Context *context)
{
    Editor *editor = context->state;
    const Spot spot = spot_in(context);
    if (editor->hand.kind == HAND_EMPTY)
        hand_begin_plank(&editor->hand, &spot);
    else
        editor->cursor.line = hand_put_down(&editor->hand, context, &spot);
}

/* The argument is the kind of thing to take. The same key puts it down again. */
static void take(const Context *context)
{
    Editor *editor = context->state;
    const HandKind kind = (HandKind)context->argument;
    const Spot spot = spot_in(context);
    if (editor->hand.kind == kind)
        begin_or_put_down(context);
    else if (editor->hand.kind != HAND_EMPTY)
        notices_brief(context->notices, "first Enter, or Esc");
    else if (kind == HAND_ROD)
        hand_begin_rod(&editor->hand, context, target_in(context));
    else
        hand_pick_up(&editor->hand, context, &spot, target_in(context));
}

static void bend(const Context *context)
{
    Editor *editor = context->state;
    const Spot spot = spot_in(context);
    const Target target = target_in(context);
    /* The plank bends away from the cursor, which must not lose it. */
    if (editor->hand.kind == HAND_EMPTY && target.statement)
        editor->cursor.line = target.statement->line;
    hand_bend(&editor->hand, context, &spot, target, context->argument);
}

static double scale_of(const Run *run)
{
    const Vec2 size = box_size(run->extent);
    return pow(10, round(log10(lesser(size.x, size.y) / USUAL_HEIGHT)));
}

static void place_round_thing(const Context *context)
{
    Editor *editor = context->state;
    Statement thing = statement_at((StatementKind)context->argument, spot_in(context).place);
    const double scale = scale_of(context->run);
    if (scale != 1) {
        const SceneKey radius = thing.kind == STATEMENT_BALL ? SK_RADIUS : SK_PEG_RADIUS;
        const SceneKeySpec *spec = &SCENE_KEYS[radius];
        statement_set(
            &thing, radius,
            clamp(number_round(spec->fallback * scale, 6), spec->rule.low, spec->rule.high));
    }
    editor->cursor.line = 0;
    attempt_add(context, &thing);
}

static void delete_loose_ball(const Context *context, int ball)
{
    Editor *editor = context->state;
    World *world = run_world(context->run);
    if (!ARRAY_RESERVE(editor->deleted, editor->deleted_capacity, editor->deleted_count + 1)) {
        notices_message(context->notices, "Refused: out of memory");
        return;
    }
    editor->deleted[editor->deleted_count++] =
        (Deleted){world->balls[ball], context->run->drawing.depth, world_time(world)};
    world_remove_ball(world, ball);
    run_edited(context->run, context->notices);
}

/* False unless the last step was to delete one, at this moment of the run. */
static bool restore_loose_ball(const Context *context)
{
    Editor *editor = context->state;
    const World *world = run_world(context->run);
    if (editor->deleted_count == 0)
        return false;
    const Deleted *last = &editor->deleted[editor->deleted_count - 1];
    if (last->depth != context->run->drawing.depth || last->time != world_time(world))
        return false;
    Error error;
    if (drop_put_back(context->run, &last->ball, &error))
        editor->deleted_count--;
    else
        notices_message(context->notices, "Refused: %s", error.cause);
    run_edited(context->run, context->notices);
    return true;
}

static void delete_thing(const Context *context)
{
    Editor *editor = context->state;
    Attempt attempt = attempt_begin(context);
    const Target target =
        editor->hand.kind == HAND_MOVED
            ? (Target){scene_statement_on(&attempt.drawing->scene, editor->hand.line), -1}
            : target_in(context);
    let_go(editor);
    if (target_is_loose(target, attempt.world))
        delete_loose_ball(context, target.ball);
    else if (target.statement && kit_is_part(&attempt.drawing->scene, target.statement))
        attempt_move_part(context, target.statement, NULL);
    else if (target.statement)
        attempt_end(
            &attempt, context,
            drawing_remove(attempt.drawing, attempt.world, target.statement, &attempt.error));
    else
        notices_brief(context->notices, "nothing here to delete");
}

static void undo(const Context *context)
{
    let_go(context->state);
    if (restore_loose_ball(context))
        return;
    Attempt attempt = attempt_begin(context);
    if (attempt.drawing->depth == 0)
        notices_brief(context->notices, "nothing to undo");
    else
        attempt_end(&attempt, context,
                    drawing_undo(attempt.drawing, attempt.world, &attempt.error));
}

/* The argument says whether what is in hand is dropped instead. */
static void stop_drawing(const Context *context)
{
    Editor *editor = context->state;
    if (editor->hand.kind != HAND_EMPTY && context->argument)
        editor->hand = (Hand){0};
    else
        *context->request = REQUEST_WATCH;
}

bool draw_open_line(const Context *context)
{
    Editor *editor = context->state;
    if (editor->hand.kind != HAND_EMPTY)
        notices_brief(context->notices, "first Enter, or Esc");
    else
        prompt_open(&editor->prompt, context, &editor->cursor, target_in(context).statement);
    return editor->prompt.open;
}

bool draw_open_parts(const Context *context)
{
    Editor *editor = context->state;
    if (editor->hand.kind != HAND_EMPTY)
        notices_brief(context->notices, "first Enter, or Esc");
    for (int i = 0; editor->hand.kind == HAND_EMPTY && kit_part(i); i++)
        menu_add(&editor->parts, "Add", kit_part(i)->name, i);
    context->viewer->help_page = 0;
    return editor->parts.count > 0;
}

/* Returns whether the list stays open. */
static bool choose_part(const Context *context)
{
    Editor *editor = context->state;
    const Event *event = context->event;
    const bool picked =
        menu_handle(&editor->parts, event, layout_of(context->viewer, context->run).picture);
    if (picked) {
        Attempt attempt = attempt_begin(context);
        Text lines = {0};
        kit_write(kit_part(editor->parts.chosen), &attempt.drawing->scene, spot_in(context).place,
                  scale_of(context->run), &lines);
        const bool added = attempt_end(&attempt, context,
                                       (!lines.failed || FAIL_MEMORY(&attempt.error)) &&
                                           drawing_add_line(attempt.drawing, attempt.world,
                                                            text_slice(&lines), &attempt.error));
        const Scene *scene = &attempt.drawing->scene;
        editor->cursor.line = added ? scene->statements[scene->count - 1]->line : 0;
        text_free(&lines);
    }
    if (picked || (event->kind == EVENT_KEY && (event->key == PRESS_ESCAPE || event->key == 'a')))
        editor->parts.count = 0;
    return editor->parts.count > 0;
}

bool draw_type(const Context *context)
{
    Editor *editor = context->state;
    if (editor->parts.count > 0)
        return choose_part(context);
    if (editor->prompt.open)
        prompt_handle(&editor->prompt, context, &editor->cursor);
    return editor->prompt.open;
}

/* A drag draws a plank. A rod or a moved thing follows the pointer, and stays where it
 * is let go. */
void editor_on_mouse(const Context *context)
{
    Editor *editor = context->state;
    const EventKind kind = context->event->kind;
    cursor_follow_mouse(&editor->cursor, context);
    if (kind == EVENT_MOUSE_DOWN && editor->hand.kind == HAND_PLANK)
        editor->hand = (Hand){0};
    if (kind == (editor->hand.kind == HAND_EMPTY ? EVENT_MOUSE_DOWN : EVENT_MOUSE_UP))
        begin_or_put_down(context);
}

/* An empty built-in scene has only a title and an order to open in draw mode. Neither suits what is
 * drawn there, which should run when its file is opened, so they go. */
static bool enter(const Context *context)
{
    Drawing *drawing = &context->run->drawing;
    const bool is_blank = context->run->playlist.current != OWN_SCENE && drawing->depth == 0 &&
                          drawing->scene.count == 0 && drawing->scene.world.count == 1 &&
                          statement_has(&drawing->scene.world, SK_VIEW);
    Drawing sheet;
    Error error;
    if (is_blank && drawing_open(&sheet, slice_of(""), &drawing->overrides, &error)) {
        drawing_free(drawing);
        *drawing = sheet;
    }
    return true;
}

void editor_leave(void *state)
{
    Editor *editor = state;
    free(editor->deleted);
    *editor = (Editor){.cursor = {.placed = editor->cursor.placed, .place = editor->cursor.place}};
}

/* The keys that only make sense just now, which would crowd the hint line. */
static void offer(Flow *flow, const char *keys, const char *action)
{
    const int width = flow_add(flow, PLAIN_INK, "%s %s", keys, action);
    if (width > 0)
        pane_text(&flow->pane, flow->column - width + 1, flow->row, keys, BOLD_INK);
}

static void describe_target(const Overlay *overlay, Target target)
{
    const Statement *thing = target.statement;
    if (!thing || target_is_loose(target, run_world(overlay->run)))
        return;
    if (!overlay->run->is_puzzle)
        flow_add(overlay->figures, BOLD_INK, "%s, line %d", STATEMENTS[thing->kind].word,
                 thing->line);
    if (statement_has_place(thing))
        offer(overlay->figures, "m", "move");
    if (target.ball >= 0)
        offer(overlay->figures, "t", "tie");
    if (statement_can_bend(thing))
        offer(overlay->figures, "[ ]", "bend");
    offer(overlay->figures, "x", "delete");
}

void editor_describe(const Overlay *overlay)
{
    const Editor *editor = overlay->state;
    const Spot spot = cursor_spot(&editor->cursor, overlay->camera, overlay->run);
    Flow *figures = overlay->figures;
    if (editor->prompt.open) {
        prompt_preview(&editor->prompt, overlay);
    } else if (editor->hand.kind == HAND_EMPTY) {
        describe_target(overlay, cursor_target(&editor->cursor, &spot, overlay->run));
        if (spot.snapped) {
            pane_put_at(overlay->picture, camera_to_screen(overlay->camera, spot.end), 'X',
                        BOLD_INK);
            flow_add(figures, ALERT_INK, "joined");
        }
    } else {
        hand_draw(&editor->hand, overlay, &spot);
        if (editor->hand.kind == HAND_PLANK)
            offer(figures, "[ ]", "bend");
        else
            offer(figures, "Enter",
                  editor->hand.kind == HAND_ROD ? "ties it here" : "puts it here");
    }
}

static void draw(const Overlay *overlay)
{
    const Editor *editor = overlay->state;
    const Spot spot = cursor_spot(&editor->cursor, overlay->camera, overlay->run);
    const int decimals = int_max(pointing_decimals(overlay->camera), 0);
    const Vec2 place = editor->hand.kind == HAND_MOVED ? spot.place : spot.end;
    flow_add(overlay->figures, BOLD_INK, "x %.*f  y %.*f", decimals, place.x, decimals, place.y);
    editor_describe(overlay);
}

void editor_draw_cursor(const Overlay *overlay)
{
    const Editor *editor = overlay->state;
    const Spot spot = cursor_spot(&editor->cursor, overlay->camera, overlay->run);
    pane_put(overlay->picture, spot.column, spot.row, '+', ALERT_INK);
    if (editor->prompt.open)
        prompt_draw(&editor->prompt, overlay, spot.row);
    if (editor->parts.count > 0)
        menu_draw(&editor->parts, overlay->picture, kit_part(editor->parts.chosen)->note);
}

static const Binding BINDINGS[] = {
    {"arrows", "move", "move the cursor; also h j k l", move, .keys = ARROW_KEYS},
    {"H J K L", NULL, "move it five cells", leap,
     .keys = {{'H', WAY_LEFT}, {'J', WAY_DOWN}, {'K', WAY_UP}, {'L', WAY_RIGHT}}},
    {"Enter", "plank", "start or end a plank; or drag with the mouse", begin_or_put_down,
     .keys = {{PRESS_ENTER, 0}}},
    {"[ ]", NULL, "bend the plank in hand or under the cursor", bend,
     .keys = {{'[', -1}, {']', 1}}},
    {"b", "ball", "place a ball", place_round_thing, .keys = {{'b', STATEMENT_BALL}}},
    {"o", NULL, "place a peg", place_round_thing, .keys = {{'o', STATEMENT_PEG}}},
    {"a", "part", "add a ready part from a list", mode_request, .keys = {{'a', REQUEST_ADD_PART}}},
    {"t", NULL, "tie a ball by a rod to what Enter picks", take, .keys = {{'t', HAND_ROD}}},
    {"m", NULL, "move what is under the cursor", take, .keys = {{'m', HAND_MOVED}}},
    {"e", "edit", "edit its line as text, or type a new one", mode_request,
     .keys = {{'e', REQUEST_EDIT}}},
    {"x", NULL, "delete what is under the cursor", delete_thing, .keys = {{'x', 0}}},
    {"z Z", NULL, "zoom in, out on the cursor", zoom, .keys = {{'z', 1}, {'Z', -1}}},
    {"u", "undo", "undo", undo, .keys = {{'u', 0}}},
    {"w", "save", "save the scene", mode_request, .keys = {{'w', REQUEST_SAVE_AS}}},
    {"Ctrl-S", NULL, "save it to the opened file at once", mode_request,
     .keys = {{PRESS_CTRL_S, REQUEST_SAVE}}},
    {"Esc", "leave", "drop what is in hand, or stop drawing", stop_drawing,
     .keys = {{PRESS_ESCAPE, true}, {'d', false}}},
    {0},
};

const Mode DRAW_MODE = {
    .name = "Drawing",
    .status = "DRAW",
    .bindings = BINDINGS,
    .stops_time = true,
    .survives_restart = true,
    .state_size = sizeof(Editor),
    .enter = enter,
    .leave = editor_leave,
    .on_mouse = editor_on_mouse,
    .draw = draw,
    .draw_cursor = editor_draw_cursor,
};
