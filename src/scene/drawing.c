#include "scene/drawing.h"

#include <stdlib.h>

#include "base/array.h"
#include "scene/build.h"
#include "scene/edit.h"
#include "scene/line.h"

/* The scene and its start as they would be after an edit. */
typedef struct {
    Scene scene;
    Statement settings;
    World start;
    SceneChange change;
} Draft;

/* What to do if a ball has moved to where an edit puts something. */
typedef enum { BLOCKED_REFUSES, BLOCKED_RESTARTS } IfBlocked;

bool drawing_open(Drawing *drawing, Slice bytes, const Statement *overrides, Error *error)
{
    *drawing = (Drawing){.overrides = *overrides};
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
                        scene_read(&draft->scene, text_slice(&bytes), error);
    text_free(&bytes);
    text_free(text);
    draft->settings = scene_settings(&draft->scene, &drawing->overrides);
    return loaded && build_world(&draft->start, &draft->scene, &draft->settings, error);
}

static bool carry_on(const Drawing *drawing, const Draft *draft, World *running,
                     IfBlocked if_blocked, Error *error)
{
    if (statements_differ(&drawing->settings, &draft->settings,
                          SK_BIT(SK_RATE) | SK_BIT(SK_INTEGRATOR)))
        return world_copy(running, &draft->start) || FAIL_MEMORY(error);
    if (statements_differ(&drawing->settings, &draft->settings, ALL_KEYS))
        return restart_from(&draft->start, running, error);
    const Fit fit = carry_fit(running, &draft->start, &draft->change);
    if (fit == FIT_BLOCKED && if_blocked == BLOCKED_REFUSES)
        return FAIL(error, "a ball is in the way");
    if (fit == FIT_BLOCKED || fit == FIT_STRAINED)
        return restart_from(&draft->start, running, error);
    return (fit == FIT_GOOD && carry_change(running, &draft->start, &draft->change)) ||
           FAIL_MEMORY(error);
}

/* The draft is left holding what it replaced. */
static void adopt(Drawing *drawing, Draft *draft)
{
    const Draft replaced = {drawing->scene, drawing->settings, drawing->start, draft->change};
    drawing->scene = draft->scene;
    drawing->settings = draft->settings;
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
    Undo undo = {.change = change_undone(&draft->change)};
    while (undo.head < shared && old.bytes[undo.head] == edited.bytes[undo.head])
        undo.head++;
    while (undo.head + undo.tail < shared &&
           old.bytes[old.length - 1 - undo.tail] == edited.bytes[edited.length - 1 - undo.tail])
        undo.tail++;
    text_append(&undo.middle, slice_between(old, undo.head, old.length - undo.tail));
    undos[drawing->depth] = undo;
    return !undo.middle.failed || FAIL_MEMORY(error);
}

static bool apply(Drawing *drawing, World *running, Text *text, SceneChange change,
                  IfBlocked if_blocked, Error *error)
{
    Draft draft = {.change = change};
    bool done = draft_load(&draft, drawing, text, error) && prepare_undo(drawing, &draft, error);
    if (done && !carry_on(drawing, &draft, running, if_blocked, error)) {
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

static bool read_typed(Slice line, Statement *statement, Error *error)
{
    *statement = NO_STATEMENT;
    if (line_end(line, 0) < line.length)
        return FAIL(error, "only one line at a time");
    return line_is_blank(line) || line_read(line, statement, error);
}

bool drawing_add_line(Drawing *drawing, World *running, Slice line, Error *error)
{
    const Scene *scene = &drawing->scene;
    Statement added;
    if (!read_typed(line, &added, error))
        return false;
    if (line_trim(line).length == 0)
        return FAIL(error, "nothing to add");
    if (added.kind == STATEMENT_WORLD && scene->world.line)
        return drawing_replace_line(drawing, running, &scene->world, line, error);
    if (added.kind == STATEMENT_TITLE && !line_is_blank(line) && scene->title_line.line)
        return drawing_replace_line(drawing, running, &scene->title_line, line, error);
    Text text = {0};
    edit_append(scene, line, &text);
    return apply(drawing, running, &text, edit_change(scene, NULL, &added), BLOCKED_REFUSES, error);
}

bool drawing_add(Drawing *drawing, World *running, const Statement *statement, Error *error)
{
    Text line = {0};
    statement_write(statement, &line);
    const bool done = (!line.failed || FAIL_MEMORY(error)) &&
                      drawing_add_line(drawing, running, text_slice(&line), error);
    text_free(&line);
    return done;
}

bool drawing_remove(Drawing *drawing, World *running, const Statement *statement, Error *error)
{
    Text text = {0};
    edit_remove(&drawing->scene, statement, &text);
    return apply(drawing, running, &text, edit_change(&drawing->scene, statement, &NO_STATEMENT),
                 BLOCKED_RESTARTS, error);
}

Slice drawing_line(const Drawing *drawing, const Statement *statement)
{
    const Slice text = text_slice(&drawing->scene.text);
    if (statement->line == 0)
        return slice_of(STATEMENTS[statement->kind].word);
    return slice_between(text, line_start(text, statement->start), line_end(text, statement->end));
}

bool drawing_replace_line(Drawing *drawing, World *running, const Statement *statement, Slice line,
                          Error *error)
{
    const Scene *scene = &drawing->scene;
    Statement successor;
    if (!read_typed(line, &successor, error))
        return false;
    Text text = {0};
    if (statement->line == 0) {
        statement = NULL;
        edit_append(scene, line, &text);
    } else if (line_trim(line).length == 0) {
        edit_remove(scene, statement, &text);
    } else {
        edit_replace(scene, statement, line, &successor, &text);
    }
    return apply(drawing, running, &text, edit_change(scene, statement, &successor),
                 BLOCKED_RESTARTS, error);
}

bool drawing_replace(Drawing *drawing, World *running, const Statement *statement,
                     const Statement *successor, Error *error)
{
    const Slice text = text_slice(&drawing->scene.text);
    Text line = {0};
    text_append(&line, slice_between(text, line_start(text, statement->start), statement->start));
    statement_write(successor, &line);
    text_append(&line, slice_between(text, statement->end, line_end(text, statement->end)));
    const bool done = (!line.failed || FAIL_MEMORY(error)) &&
                      drawing_replace_line(drawing, running, statement, text_slice(&line), error);
    text_free(&line);
    return done;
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

    Draft draft = {.change = undo->change};
    const bool done = draft_load(&draft, drawing, &text, error) &&
                      carry_on(drawing, &draft, running, BLOCKED_RESTARTS, error);
    if (done) {
        adopt(drawing, &draft);
        text_free(&undo->middle);
        drawing->depth--;
    }
    draft_free(&draft);
    return done;
}
