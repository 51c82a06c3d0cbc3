#include "scene/edit/drawing.h"

#include <stdlib.h>

#include "base/array.h"
#include "scene/edit/edit.h"
#include "scene/edit/kit.h"
#include "scene/parts/build.h"
#include "scene/syntax/line.h"

/* The scene and its start as they would be after an edit. */
typedef struct {
    Scene scene;
    Statement overrides, settings;
    Knobs knobs;
    World start;
    SceneChange change;
} Draft;

/* What to do if a ball has moved to where an edit puts something. */
typedef enum { BLOCKED_REFUSES, BLOCKED_RESTARTS } IfBlocked;

bool drawing_open(Drawing *drawing, Slice bytes, const Statement *overrides, Error *error)
{
    return drawing_open_with(drawing, bytes, overrides, &(Knobs){0}, error);
}

bool drawing_open_with(Drawing *drawing, Slice bytes, const Statement *overrides,
                       const Knobs *knobs, Error *error)
{
    *drawing = (Drawing){0};
    if (!scene_read_with(&drawing->scene, bytes, knobs, error))
        return false;
    for (int i = 0; i < knobs->count; i++) {
        if (params_find(&drawing->scene.params, slice_of(knobs->items[i].name)))
            drawing->knobs.items[drawing->knobs.count++] = knobs->items[i];
    }
    drawing->overrides = scene_overrides(&drawing->scene, overrides, knobs);
    drawing->settings = scene_settings(&drawing->scene, &drawing->overrides);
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
    const bool rate_is_named = running->rate_is_named;
    if (!world_copy(running, start))
        return FAIL_MEMORY(error);
    world_set_integrator(running, integrator);
    world_set_rate(running, rate);
    running->rate_is_named = rate_is_named;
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

/* An edit of a param's value is the user's later word, so its knob gives way. Returns whether any
 * has. */
static bool release_knobs(Knobs *knobs, const Params *before, const Params *after)
{
    const int count = knobs->count;
    for (const Param *param = before->items; param < before->items + before->count; param++) {
        const Param *now = params_find(after, param->name);
        if (!now || now->written != param->written)
            knobs_unset(knobs, param->name);
    }
    return knobs->count < count;
}

/* Reads the edited text, and frees it. */
static bool draft_read(Draft *draft, const Drawing *drawing, Text *text, Error *error)
{
    Text bytes = {0};
    encoding_encode(text_slice(text), drawing->scene.encoding, &bytes);
    draft->knobs = drawing->knobs;
    bool loaded = ((!text->failed && !bytes.failed) || FAIL_MEMORY(error)) &&
                  scene_read_with(&draft->scene, text_slice(&bytes), &draft->knobs, error);
    if (loaded && release_knobs(&draft->knobs, &drawing->scene.params, &draft->scene.params)) {
        scene_free(&draft->scene);
        loaded = scene_read_with(&draft->scene, text_slice(&bytes), &draft->knobs, error);
    }
    text_free(&bytes);
    text_free(text);
    return loaded;
}

static bool draft_build(Draft *draft, Statement overrides, Error *error)
{
    draft->overrides = overrides;
    draft->settings = scene_settings(&draft->scene, &overrides);
    return build_world(&draft->start, &draft->scene, &draft->settings, error);
}

/* An edit of a key is the user's later word, so the option for that key gives way. */
static Statement overrides_after(const Drawing *drawing, const Statement *edited)
{
    const Statement *world = &drawing->scene.world;
    Statement overrides = drawing->overrides;
    for (SceneKey key = 0; key < SK_TOTAL; key++) {
        if (statement_has(world, key) != statement_has(edited, key) ||
            statements_differ(world, edited, KEYS(key)))
            statement_unset(&overrides, key);
    }
    return overrides;
}

static bool any_param_differs(const Params *before, const Params *after)
{
    for (const Param *param = before->items; param < before->items + before->count; param++) {
        const Param *now = params_find(after, param->name);
        if (now && now->value != param->value)
            return true;
    }
    return false;
}

static bool carry_on(const Drawing *drawing, const Draft *draft, World *running,
                     IfBlocked if_blocked, Error *error)
{
    if (statements_differ(&drawing->settings, &draft->settings, KEYS(SK_RATE, SK_INTEGRATOR)))
        return world_copy(running, &draft->start) || FAIL_MEMORY(error);
    if (statements_differ(&drawing->settings, &draft->settings, ALL_KEYS) ||
        any_param_differs(&drawing->scene.params, &draft->scene.params))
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
    const Draft replaced = {drawing->scene, drawing->overrides, drawing->settings,
                            drawing->knobs, drawing->start,     draft->change};
    drawing->scene = draft->scene;
    drawing->overrides = draft->overrides;
    drawing->settings = draft->settings;
    drawing->knobs = draft->knobs;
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
    Undo undo = {.change = change_undone(&draft->change), .overrides = drawing->overrides};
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
    bool done = draft_read(&draft, drawing, text, error) &&
                draft_build(&draft, overrides_after(drawing, &draft.scene.world), error) &&
                prepare_undo(drawing, &draft, error);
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

/* Lines that have been typed or pasted, sorted by where they go. */
typedef struct {
    Text lines;      /* those that go together to one place, with the file's line ends */
    Statement first; /* of their statements */
    SceneChange change;
    Slice title, world; /* empty unless the scene has such a line elsewhere, for it to replace */
    Params params;      /* those of the scene, and of the lines so far */
} Typed;

static bool is_elsewhere(const Statement *own, const Statement *replaced)
{
    return own->line > 0 && own != replaced;
}

static bool sort_line(Typed *typed, const Scene *scene, const Statement *replaced, Slice line,
                      Error *error)
{
    Statement statement = NO_STATEMENT;
    const bool blank = line_is_blank(line);
    if (!blank && !line_read(line, &typed->params, &statement, error))
        return false;
    if (statement.kind == STATEMENT_PARAM && typed->params.count < MOST_PARAMS)
        typed->params.items[typed->params.count++] =
            (Param){.name = statement_name(&statement, SK_NAME),
                    .value = statement_get(&statement, SK_VALUE)};
    if (!blank && statement.kind == STATEMENT_TITLE && typed->title.length == 0 &&
        is_elsewhere(&scene->title_line, replaced)) {
        typed->title = line;
    } else if (statement.kind == STATEMENT_WORLD && typed->world.length == 0 &&
               is_elsewhere(&scene->world, replaced)) {
        typed->world = line;
    } else if (line_trim(line).length > 0) {
        if (typed->lines.length > 0)
            text_append(&typed->lines, edit_line_end(scene));
        text_append(&typed->lines, line);
        if (typed->first.kind == NO_STATEMENT.kind)
            typed->first = statement;
        typed->change.balls.inserted += statement_balls(&statement);
        typed->change.fixtures.inserted += statement_is_fixture(&statement);
    }
    return true;
}

static bool sort_lines(Typed *typed, const Scene *scene, const Statement *replaced, Slice lines,
                       Error *error)
{
    *typed = (Typed){.first = NO_STATEMENT,
                     .change = edit_change(scene, replaced, &NO_STATEMENT),
                     .params = scene->params};
    for (int at = 0, number = 1; at < lines.length; at = line_next(lines, at), number++) {
        Error reason;
        if (sort_line(typed, scene, replaced, slice_between(lines, at, line_end(lines, at)),
                      &reason))
            continue;
        if (line_next(lines, 0) == lines.length)
            return FAIL(error, "%s", reason.cause);
        return FAIL(error, "in line %d of these, %s", number, reason.cause);
    }
    return !typed->lines.failed || FAIL_MEMORY(error);
}

/* Puts the line, unless it is empty, in place of the title or the world line that the text has. */
static bool replace_own(Text *text, StatementKind kind, Slice line, Error *error)
{
    Scene scene;
    if (line.length == 0 || text->failed)
        return true;
    if (!scene_read(&scene, text_slice(text), error))
        return false;
    text_free(text);
    edit_replace(&scene, kind == STATEMENT_TITLE ? &scene.title_line : &scene.world, line,
                 &NO_STATEMENT, (Splice){0}, text);
    scene_free(&scene);
    return true;
}

/* In place of a statement, or at the end if that is NULL. */
static bool put_lines(Drawing *drawing, World *running, const Statement *replaced, Slice lines,
                      IfBlocked if_blocked, Error *error)
{
    const Scene *scene = &drawing->scene;
    Typed typed;
    Text text = {0};
    bool done = sort_lines(&typed, scene, replaced, lines, error);
    if (replaced && typed.lines.length > 0)
        edit_replace(scene, replaced, text_slice(&typed.lines), &typed.first, typed.change.balls,
                     &text);
    else if (replaced)
        edit_remove(scene, replaced, &text);
    else if (typed.lines.length > 0)
        edit_append(scene, text_slice(&typed.lines), &text);
    else
        text_append(&text, text_slice(&scene->text));
    done = done && replace_own(&text, STATEMENT_TITLE, typed.title, error) &&
           replace_own(&text, STATEMENT_WORLD, typed.world, error) &&
           apply(drawing, running, &text, typed.change, if_blocked, error);
    text_free(&text);
    text_free(&typed.lines);
    return done;
}

bool drawing_add_line(Drawing *drawing, World *running, Slice line, Error *error)
{
    if (line_trim(line).length == 0)
        return FAIL(error, "nothing to add");
    return put_lines(drawing, running, NULL, line, BLOCKED_REFUSES, error);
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
    return put_lines(drawing, running, statement->line > 0 ? statement : NULL, line,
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

bool drawing_move_part(Drawing *drawing, World *running, const Statement *statement,
                       const Vec2 *offset, Error *error)
{
    const Scene *scene = &drawing->scene;
    const Together part = kit_together(scene, statement);
    const Slice old = text_slice(&scene->text);
    SceneChange change = edit_change(scene, scene->statements[part.first], &NO_STATEMENT);
    change.fixtures.removed = 0;
    Text text = {0};
    text_append(&text,
                slice_between(old, 0, line_start(old, scene->statements[part.first]->start)));
    for (int i = part.first; i <= part.last; i++) {
        const Statement *each = scene->statements[i];
        change.fixtures.removed += statement_is_fixture(each);
        if (!offset)
            continue;
        const Statement moved = statement_moved(each, *offset);
        statement_write(&moved, &text);
        text_append(&text, slice_between(old, each->end, line_next(old, each->end)));
    }
    change.fixtures.inserted = offset ? change.fixtures.removed : 0;
    text_append(&text,
                slice_between(old, line_next(old, scene->statements[part.last]->end), old.length));
    return apply(drawing, running, &text, change, BLOCKED_RESTARTS, error);
}

static bool uses_seed(const Scene *scene)
{
    for (int i = 0; i < scene->count; i++) {
        const Statement *statement = scene->statements[i];
        if (statement->kind == STATEMENT_BALLS || statement_get(statement, SK_SPREAD) > 0)
            return true;
    }
    return false;
}

bool drawing_turn(Drawing *drawing, World *running, int param, double value, bool *carried,
                  Error *error)
{
    Draft draft = {.knobs = drawing->knobs};
    Text bytes = {0};
    drawing_bytes(drawing, &bytes);
    bool done = ((knobs_set(&draft.knobs, drawing->scene.params.items[param].name, value) &&
                  !bytes.failed) ||
                 FAIL_MEMORY(error)) &&
                scene_read_with(&draft.scene, text_slice(&bytes), &draft.knobs, error) &&
                draft_build(&draft, drawing->overrides, error);
    *carried = done && running && laws_are_all_that_differ(&drawing->scene, &draft.scene);
    if (*carried)
        done = laws_carry(running, &draft.start, &drawing->settings, &draft.settings) ||
               FAIL_MEMORY(error);
    if (done)
        adopt(drawing, &draft);
    text_free(&bytes);
    draft_free(&draft);
    return done;
}

bool drawing_write_choices(Drawing *drawing, World *running, Error *error)
{
    const Scene *scene = &drawing->scene;
    for (int i = 0; i < scene->params.count; i++) {
        const Param *param = &scene->params.items[i];
        const Statement *line = scene_statement_on(scene, param->line);
        if (param->value != param->written && !drawing_replace(drawing, running, line, line, error))
            return false;
    }
    if (!statements_differ(&scene->world, &drawing->settings, KEYS(SK_SEED)) || !uses_seed(scene))
        return true;
    Statement world = scene->world;
    statement_set(&world, SK_SEED, statement_get(&drawing->settings, SK_SEED));
    return world.line > 0 ? drawing_replace(drawing, running, &scene->world, &world, error)
                          : drawing_add(drawing, running, &world, error);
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
    const bool done = draft_read(&draft, drawing, &text, error) &&
                      draft_build(&draft, undo->overrides, error) &&
                      carry_on(drawing, &draft, running, BLOCKED_RESTARTS, error);
    if (done) {
        adopt(drawing, &draft);
        text_free(&undo->middle);
        drawing->depth--;
    }
    draft_free(&draft);
    return done;
}
