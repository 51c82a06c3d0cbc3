#include "scene/scene.h"

#include <stdlib.h>
#include <string.h>

#include "base/array.h"
#include "base/utf8.h"
#include "scene/parts/linkage.h"
#include "scene/parts/plank.h"
#include "scene/syntax/line.h"

typedef struct {
    Scene *scene;
    const Knobs *knobs; /* or NULL */
    int attractors;
    int springs; /* and forces, but not the springs of chains and cloth */
} Reader;

static bool check_limits(const Reader *reader, Error *error)
{
    const Scene *scene = reader->scene;
    if (scene->ball_count > BALL_LIMIT)
        return FAIL(error, "too many balls; the limit is %d", BALL_LIMIT);
    if (scene->fixture_count - reader->attractors + scene->source_count + scene->drain_count >
        MOST_FIXTURES)
        return FAIL(error,
                    "too many planks and pegs, with arcs, sources and drains; the limit is %d",
                    MOST_FIXTURES);
    if (reader->springs + reader->attractors > MOST_FORCES)
        return FAIL(error, "too many springs and attractors, with forces; the limit is %d",
                    MOST_FORCES);
    if (scene->link_count - reader->springs > MOST_TIES)
        return FAIL(error,
                    "too many rods and ropes, with pulleys and the links of chains and cloth; the "
                    "limit is %d",
                    MOST_TIES);
    if (statement_get(&scene->world, SK_ATTRACTION) != 0 &&
        scene->ball_count > BALL_LIMIT_WITH_ATTRACTION)
        return FAIL(error, "too many balls for attraction; the limit is %d",
                    BALL_LIMIT_WITH_ATTRACTION);
    return true;
}

/* Puts a copy in place of the scene's statement with this index. */
static bool store(Scene *scene, int index, const Statement *statement, Error *error)
{
    Statement *kept = realloc(scene->statements[index], statement_size(statement));
    if (!kept)
        return FAIL_MEMORY(error);
    memcpy(kept, statement, statement_size(statement));
    kept->index = index;
    scene->statements[index] = kept;
    return true;
}

static bool add_thing(Reader *reader, const Statement *statement, Error *error)
{
    Scene *scene = reader->scene;
    Statement **statements =
        array_reserve(scene->statements, &scene->capacity, scene->count + 1, sizeof(Statement *));
    if (!statements)
        return FAIL_MEMORY(error);
    scene->statements = statements;
    scene->statements[scene->count++] = NULL;
    if (!store(scene, scene->count - 1, statement, error))
        return false;
    scene->ball_count += statement_balls(statement);
    scene->fixture_count += statement_is_fixture(statement);
    scene->link_count += linkage_links(statement);
    scene->source_count += statement->kind == STATEMENT_SOURCE;
    scene->drain_count += statement->kind == STATEMENT_DRAIN;
    reader->springs += statement->kind == STATEMENT_SPRING || statement->kind == STATEMENT_FORCE;
    reader->attractors += statement->kind == STATEMENT_ATTRACTOR;
    /* Of several balls it names the last, which is the free end of a chain. */
    const bool is_plank = statement->kind == STATEMENT_PLANK;
    const Name name = {statement_name(statement, SK_NAME),
                       is_plank ? scene->count - 1 : scene->ball_count, statement->line};
    if (statement_has(statement, SK_NAME) && statement->kind != STATEMENT_PARAM &&
        !names_add(is_plank ? &scene->plank_names : &scene->names, name))
        return FAIL_MEMORY(error);
    return check_limits(reader, error);
}

static bool add_title(Scene *scene, const Statement *statement, Error *error)
{
    if (scene->title_line.line)
        return FAIL(error, "a second title; the first is on line %d", scene->title_line.line);
    scene->title_line = *statement;
    const Slice text = text_slice(&scene->text);
    const Slice title = slice_between(text, statement->end, line_end(text, statement->end));
    utf8_append_harmless(&scene->title, line_title(title));
    return !scene->title.failed || FAIL_MEMORY(error);
}

static bool add_statement(Reader *reader, const Statement *statement, Error *error)
{
    Statement *world = &reader->scene->world;
    if (statement->kind == STATEMENT_TITLE)
        return add_title(reader->scene, statement, error);
    if (statement->kind != STATEMENT_WORLD)
        return add_thing(reader, statement, error);
    if (world->line)
        return FAIL(error, "a second world line; the first is line %d", world->line);
    *world = *statement;
    return check_limits(reader, error);
}

static bool add_param(Reader *reader, const Statement *statement, Error *error)
{
    Params *params = &reader->scene->params;
    const Slice name = statement_name(statement, SK_NAME);
    const Param *namesake = params_find(params, name);
    if (namesake)
        return FAIL(error, "the name '%s' is already taken on line %d",
                    excerpt_of(name, QUOTED_LENGTH).text, namesake->line);
    if (params->count == MOST_PARAMS)
        return FAIL(error, "too many params; the limit is %d", MOST_PARAMS);
    const Knob *knob = reader->knobs ? knobs_find(reader->knobs, name) : NULL;
    const double written = statement_get(statement, SK_VALUE);
    params->items[params->count++] =
        (Param){name, knob ? knob->value : written, written, statement->line};
    return true;
}

/* The params are read first, on their own, each with those above it. */
static bool read_line(Reader *reader, int at, int number, bool params_only, Error *error)
{
    const Params *params = &reader->scene->params;
    const Slice text = text_slice(&reader->scene->text);
    const Slice line = slice_between(text, at, line_end(text, at));
    if (line_is_blank(line) || (params_only && line_kind(line) != STATEMENT_PARAM))
        return true;
    Statement statement;
    if (!line_read(line, params, &statement, error)) {
        const Error reason = *error;
        const bool is_unknown = params_only && strstr(reason.cause, "no param");
        return FAIL(error, "%s%s", reason.cause,
                    is_unknown ? " (a param can use only those above it)" : "");
    }
    statement.line = number;
    statement.start += at;
    statement.end += at;
    if (params_only)
        return add_param(reader, &statement, error);
    if (statement.kind == STATEMENT_PARAM)
        statement_set(&statement, SK_VALUE,
                      params_find(params, statement_name(&statement, SK_NAME))->value);
    return add_statement(reader, &statement, error);
}

static bool read_lines(Scene *scene, const Knobs *knobs, bool params_only, Error *error)
{
    Reader reader = {.scene = scene, .knobs = knobs};
    const Slice text = text_slice(&scene->text);
    for (int at = 0, number = 1; at < text.length; at = line_next(text, at), number++) {
        if (!read_line(&reader, at, number, params_only, error)) {
            error->line = number;
            return false;
        }
    }
    return true;
}

bool scene_find_ball(const Scene *scene, Slice name, int *number, Error *error)
{
    return names_find(&scene->names, "ball", name, number, error);
}

static const char *verb_of(const Statement *statement)
{
    if (statement->kind == STATEMENT_LABEL)
        return "follows";
    return statement->kind == STATEMENT_FORCE ? "pushes" : "ties";
}

/* Gives one end of a link the number of its ball. */
static bool resolve_end(const Scene *scene, Statement *link, SceneKey end, Error *error)
{
    int ball = (int)statement_get(link, end);
    if (statement_has_name(link, end)) {
        if (!scene_find_ball(scene, statement_name(link, end), &ball, error))
            return false;
        statement_set(link, end, ball);
    }
    return ball <= scene->ball_count ||
           FAIL(error, "%s %s ball %d, but the scene has %d", STATEMENTS[link->kind].word,
                verb_of(link), ball, scene->ball_count);
}

static bool resolve_link(const Scene *scene, Statement *link, Error *error)
{
    if (!resolve_end(scene, link, SK_BALL, error) || !resolve_end(scene, link, SK_BALL2, error))
        return false;
    const int ball = (int)statement_get(link, SK_BALL);
    return ball != (int)statement_get(link, SK_BALL2) ||
           FAIL(error, "%s ties ball %d to itself", STATEMENTS[link->kind].word, ball);
}

bool scene_seat(const Scene *scene, Statement *ball, Error *error)
{
    int plank = 0;
    if (!names_find(&scene->plank_names, "plank", statement_name(ball, SK_ON), &plank, error))
        return false;
    const Vec2 centre = plank_seat(scene->statements[plank], ball).centre;
    statement_set(ball, SK_ON, plank);
    statement_set(ball, SK_X, centre.x);
    statement_set(ball, SK_Y, centre.y);
    return true;
}

static bool resolve_names(Scene *scene, Error *error)
{
    for (int i = 0; i < scene->count; i++) {
        const bool is_seated = statement_has(scene->statements[i], SK_ON);
        if (!is_seated && !statement_names_ball(scene->statements[i]))
            continue;
        Statement statement = statement_copy(scene->statements[i]);
        if (!(is_seated ? scene_seat : resolve_link)(scene, &statement, error)) {
            error->line = statement.line;
            return false;
        }
        if (!store(scene, i, &statement, error))
            return false;
    }
    return true;
}

bool scene_read(Scene *scene, Slice bytes, Error *error)
{
    return scene_read_with(scene, bytes, NULL, error);
}

bool scene_read_with(Scene *scene, Slice bytes, const Knobs *knobs, Error *error)
{
    *scene = (Scene){.world.kind = STATEMENT_WORLD};
    if (bytes.length > MOST_SCENE_BYTES)
        return FAIL(error, "too large; the limit for a scene file is %d MiB",
                    MOST_SCENE_BYTES >> 20);
    if (encoding_decode(bytes, &scene->text, &scene->encoding, error) &&
        read_lines(scene, knobs, true, error) && read_lines(scene, knobs, false, error) &&
        names_sort(&scene->names, error) && names_sort(&scene->plank_names, error) &&
        resolve_names(scene, error))
        return true;
    scene_free(scene);
    return false;
}

void scene_free(Scene *scene)
{
    text_free(&scene->text);
    text_free(&scene->title);
    for (int i = 0; i < scene->count; i++)
        free(scene->statements[i]);
    free(scene->statements);
    names_free(&scene->names);
    names_free(&scene->plank_names);
    *scene = (Scene){0};
}

const Statement *scene_statement_on(const Scene *scene, int line)
{
    for (int i = 0; i < scene->count; i++) {
        if (scene->statements[i]->line == line)
            return scene->statements[i];
    }
    return NULL;
}

Statement scene_settings(const Scene *scene, const Statement *overrides)
{
    Statement settings = scene->world;
    for (SceneKey key = 0; key < SK_TOTAL; key++) {
        if (statement_has(overrides, key))
            statement_set(&settings, key, statement_get(overrides, key));
    }
    return settings;
}

Statement scene_overrides(const Scene *scene, const Statement *overrides, const Knobs *knobs)
{
    Statement held = *overrides;
    for (int i = 0; i < knobs->count; i++) {
        const Slice name = slice_of(knobs->items[i].name);
        const SceneKey key = key_named(STATEMENTS[STATEMENT_WORLD].allowed, name);
        if (key != SK_TOTAL && params_find(&scene->params, name))
            statement_unset(&held, key);
    }
    return held;
}

static void write_solution(const Scene *scene, Text *text)
{
    static const char MARK[] = "# solution: ";
    const Slice all = text_slice(&scene->text);
    for (int at = 0; at < all.length; at = line_next(all, at)) {
        if (strncmp(all.bytes + at, MARK, strlen(MARK)) == 0) {
            utf8_append_harmless(text, slice_between(all, at, line_end(all, at)));
            text_add(text, "\n");
        }
    }
}

void scene_write(const Scene *scene, const Statement *overrides, Text *text)
{
    if (scene->title.length > 0) {
        text_add(text, line_title_needs_equals(text_slice(&scene->title)) ? "title=" : "title ");
        text_append(text, text_slice(&scene->title));
        text_add(text, "\n");
    }
    const Statement settings = scene_settings(scene, overrides);
    statement_write(&settings, text);
    text_add(text, "\n");
    for (int i = 0; i < scene->count; i++) {
        statement_write(scene->statements[i], text);
        text_add(text, "\n");
    }
    write_solution(scene, text);
}
