#include "scene/drawing.h"

#include <stdlib.h>

#include "base/array.h"
#include "scene/build.h"
#include "scene/edit.h"
#include "scene/room.h"

/* The scene and its start as they would be after an edit. */
typedef struct {
    Scene scene;
    World start;
    BallSplice balls;
} Draft;

bool drawing_open(Drawing *drawing, Slice bytes, const Statement *overrides, Error *error)
{
    *drawing = (Drawing){0};
    if (!scene_read(&drawing->scene, bytes, error))
        return false;
    drawing->settings = scene_settings(&drawing->scene, overrides);
    if (build_world(&drawing->start, &drawing->scene, &drawing->settings, error))
        return true;
    scene_free(&drawing->scene);
    return false;
}

void drawing_free(Drawing *drawing)
{
    for (int i = 0; i < drawing->depth; i++)
        text_free(&drawing->undos[i].middle);
    free(drawing->undos);
    world_free(&drawing->start);
    scene_free(&drawing->scene);
    *drawing = (Drawing){0};
}

void drawing_bytes(const Drawing *drawing, Text *bytes)
{
    encoding_encode(text_slice(&drawing->scene.text), drawing->scene.encoding, bytes);
}

static bool restart_from(const World *start, World *running, Error *error)
{
    const IntegratorId integrator = running->integrator;
    const double rate = running->rate;
    if (!world_copy(running, start))
        return FAIL_MEMORY(error);
    world_set_integrator(running, integrator);
    world_set_rate(running, rate);
    return true;
}

bool drawing_restart(const Drawing *drawing, World *running, Error *error)
{
    return restart_from(&drawing->start, running, error);
}

static void draft_free(Draft *draft)
{
    scene_free(&draft->scene);
    world_free(&draft->start);
}

/* Reads and builds the edited text, and frees it. */
static bool draft_load(Draft *draft, const Drawing *drawing, Text *text, Error *error)
{
    Text bytes = {0};
    encoding_encode(text_slice(text), drawing->scene.encoding, &bytes);
    const bool loaded = ((!text->failed && !bytes.failed) || FAIL_MEMORY(error)) &&
                        scene_read(&draft->scene, text_slice(&bytes), error) &&
                        build_world(&draft->start, &draft->scene, &drawing->settings, error);
    text_free(&bytes);
    text_free(text);
    return loaded;
}

static bool is_in_the_way(const Fixture *fixture, const World *running)
{
    for (int i = 0; i < running->ball_count; i++) {
        const Ball *ball = &running->balls[i];
        if (fixture_separation(fixture, ball->centre.position, ball->radius).gap <
            -TOLERATED_OVERLAP * ball->radius)
            return true;
    }
    return false;
}

/* The fixture that the draft has and the stage lacks, or NULL. An edit adds at most one. */
static const Fixture *new_fixture(const Stage *drafted, const Stage *stage)
{
    if (drafted->fixture_count <= stage->fixture_count)
        return NULL;
    for (int i = 0; i < stage->fixture_count; i++) {
        const Fixture *a = &drafted->fixtures[i];
        const Fixture *b = &stage->fixtures[i];
        if (vec_distance(a->origin, b->origin) > 0 || a->radius != b->radius ||
            vec_distance(fixture_end(a), fixture_end(b)) > 0)
            return a;
    }
    return &drafted->fixtures[stage->fixture_count];
}

/* Whether what the draft adds is clear of the balls where they are now. */
static bool check_clear(const Draft *draft, const World *running, Error *error)
{
    const Fixture *fixture = new_fixture(draft->start.stage, running->stage);
    bool clear = !fixture || !is_in_the_way(fixture, running);
    if (draft->balls.inserted > 0) {
        Room room;
        if (!room_fill(&room, running)) {
            room_free(&room);
            return FAIL_MEMORY(error);
        }
        const Ball *added = &draft->start.balls[draft->balls.first];
        for (int i = 0; clear && i < draft->balls.inserted; i++)
            clear = room_obstacle(&room, &added[i], TOLERATED_OVERLAP).kind == OBSTACLE_NONE;
        room_free(&room);
    }
    return clear || FAIL(error, "a ball is in the way");
}

static bool carry_on(const Draft *draft, World *running, Error *error)
{
    const WorldChange change = {
        .stage = draft->start.stage,
        .first = draft->balls.first,
        .removed = draft->balls.removed,
        .inserted = draft->start.balls + draft->balls.first,
        .inserted_count = draft->balls.inserted,
    };
    return world_change(running, &change) || FAIL_MEMORY(error);
}

/* The draft is left holding what it replaced. */
static void adopt(Drawing *drawing, Draft *draft)
{
    const Draft replaced = {drawing->scene, drawing->start, draft->balls};
    drawing->scene = draft->scene;
    drawing->start = draft->start;
    *draft = replaced;
}

/* Fills the place above the top of the stack with the way back from the draft. */
static bool prepare_undo(Drawing *drawing, const Draft *draft, Error *error)
{
    Undo *undos =
        array_reserve(drawing->undos, &drawing->capacity, drawing->depth + 1, sizeof *undos);
    if (!undos)
        return FAIL_MEMORY(error);
    drawing->undos = undos;
    const Slice old = text_slice(&drawing->scene.text);
    const Slice edited = text_slice(&draft->scene.text);
    const int shared = int_min(old.length, edited.length);
    Undo undo = {.balls = {draft->balls.first, draft->balls.inserted, draft->balls.removed}};
    while (undo.head < shared && old.bytes[undo.head] == edited.bytes[undo.head])
        undo.head++;
    while (undo.head + undo.tail < shared &&
           old.bytes[old.length - 1 - undo.tail] == edited.bytes[edited.length - 1 - undo.tail])
        undo.tail++;
    text_append(&undo.middle, slice_between(old, undo.head, old.length - undo.tail));
    undos[drawing->depth] = undo;
    return !undo.middle.failed || FAIL_MEMORY(error);
}

static bool apply(Drawing *drawing, World *running, Text *text, BallSplice balls, Error *error)
{
    Draft draft = {.balls = balls};
    bool done = draft_load(&draft, drawing, text, error) && check_clear(&draft, running, error) &&
                prepare_undo(drawing, &draft, error);
    if (done && !carry_on(&draft, running, error)) {
        text_free(&drawing->undos[drawing->depth].middle);
        done = false;
    }
    if (done) {
        adopt(drawing, &draft);
        if (drawing->saved_depth > drawing->depth++)
            drawing->saved_depth = -1;
    }
    draft_free(&draft);
    return done;
}

bool drawing_add(Drawing *drawing, World *running, const Statement *statement, Error *error)
{
    Text text = {0};
    edit_append(&drawing->scene, statement, &text);
    const BallSplice balls = {drawing->start.ball_count, 0, statement_balls(statement)};
    return apply(drawing, running, &text, balls, error);
}

bool drawing_remove(Drawing *drawing, World *running, const Statement *statement, Error *error)
{
    Text text = {0};
    edit_remove(&drawing->scene, statement, &text);
    const BallSplice balls = {edit_balls_before(&drawing->scene, statement),
                              statement_balls(statement), 0};
    return apply(drawing, running, &text, balls, error);
}

bool drawing_undo(Drawing *drawing, World *running, Error *error)
{
    if (drawing->depth == 0)
        return FAIL(error, "nothing to undo");
    Undo *undo = &drawing->undos[drawing->depth - 1];
    const Slice edited = text_slice(&drawing->scene.text);
    Text text = {0};
    text_append(&text, slice_between(edited, 0, undo->head));
    text_append(&text, text_slice(&undo->middle));
    text_append(&text, slice_between(edited, edited.length - undo->tail, edited.length));

    Draft draft = {.balls = undo->balls};
    const bool done =
        draft_load(&draft, drawing, &text, error) &&
        (check_clear(&draft, running, error) ? carry_on(&draft, running, error)
                                             : restart_from(&draft.start, running, error));
    if (done) {
        adopt(drawing, &draft);
        text_free(&undo->middle);
        drawing->depth--;
    }
    draft_free(&draft);
    return done;
}
