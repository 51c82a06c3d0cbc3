#include "scene/parts/build.h"

#include <stdlib.h>

#include "base/array.h"
#include "scene/parts/linkage.h"
#include "scene/parts/plank.h"
#include "scene/place/scatter.h"
#include "scene/syntax/check.h"

/* m; the geometric mean, which a few giants do not sway. A source counts as one ball. */
static double typical_radius(const Scene *scene)
{
    double logs = 0;
    for (int i = 0; i < scene->count; i++) {
        const Statement *statement = scene->statements[i];
        const int balls = statement->kind == STATEMENT_SOURCE ? 1 : statement_balls(statement);
        logs += balls * log(build_radius(statement));
    }
    const int count = scene->ball_count + scene->source_count;
    return count > 0 ? exp(logs / count) : 0;
}

/* Without `links` it serves only to find the balls their places, on which the links depend. */
static Stage *build_stage(const Scene *scene, const Statement *settings, const Link *links)
{
    Fixture *fixtures = array_new(scene->fixture_count, sizeof *fixtures);
    Source *sources = array_new(scene->source_count, sizeof *sources);
    Drain *drains = array_new(scene->drain_count, sizeof *drains);
    const bool allocated = fixtures && sources && drains;
    StageDef def = {
        .size = statement_vec(settings, SK_WIDTH, SK_HEIGHT),
        .gravity = {statement_get(settings, SK_GRAVITY_X), -statement_get(settings, SK_GRAVITY)},
        .attraction = statement_get(settings, SK_ATTRACTION),
        .walls = statement_get(settings, SK_WALLS) != 0,
        .ball_radius = typical_radius(scene),
        .fixtures = fixtures,
        .links = links,
        .link_count = links ? scene->link_count : 0,
        .sources = sources,
        .drains = drains,
    };
    for (int i = 0; allocated && i < scene->count; i++) {
        const Statement *statement = scene->statements[i];
        if (statement_is_fixture(statement))
            fixtures[def.fixture_count++] = build_fixture(statement);
        if (statement->kind == STATEMENT_DRAIN)
            drains[def.drain_count++] = build_drain(statement);
        if (statement->kind == STATEMENT_SOURCE) {
            sources[def.source_count] = build_source(statement, settings, def.source_count);
            def.source_count++;
        }
    }
    Stage *stage = allocated ? stage_new(&def) : NULL;
    free(fixtures);
    free(sources);
    free(drains);
    return stage;
}

const Statement *statement_of_ball(const Scene *scene, int ball)
{
    Statement *const *each = scene->statements;
    for (; ball >= statement_balls(*each); each++)
        ball -= statement_balls(*each);
    return *each;
}

const Statement *statement_of_fixture(const Scene *scene, int fixture)
{
    Statement *const *each = scene->statements;
    for (; fixture >= statement_is_fixture(*each); each++)
        fixture -= statement_is_fixture(*each);
    return *each;
}

const Statement *statement_of_link(const Scene *scene, int link)
{
    Statement *const *each = scene->statements;
    for (; link >= linkage_links(*each); each++)
        link -= linkage_links(*each);
    return *each;
}

const Statement *statement_of_kind(const Scene *scene, StatementKind kind, int index)
{
    Statement *const *each = scene->statements;
    for (; (*each)->kind != kind || index > 0; each++)
        index -= (*each)->kind == kind;
    return *each;
}

static Group build_group(const Statement *statement, const Stage *stage, int first)
{
    const Vec2 corner = statement_vec(statement, SK_X, SK_Y);
    const Vec2 size = {statement_get_or(statement, SK_WIDTH, stage->size.x - corner.x),
                       statement_get_or(statement, SK_HEIGHT, stage->size.y - corner.y)};
    Box box = {corner, vec_add(corner, size)};
    if (stage->walls)
        box = (Box){{greater(box.low.x, 0), greater(box.low.y, 0)},
                    {lesser(box.high.x, stage->size.x), lesser(box.high.y, stage->size.y)}};
    return (Group){
        .line = statement->line,
        .first = first,
        .count = statement_balls(statement),
        .radius = statement_get(statement, SK_RADIUS),
        .speed = statement_get(statement, SK_SPEED),
        .box = box,
    };
}

/* A crowd or a cloth comes in layers of colour, which show how it mixes or folds. */
static int layer_of(const Statement *statement, int ball, int count)
{
    if (statement->kind == STATEMENT_CHAIN)
        return 0;
    const int row_start = ball - ball % (int)statement_get(statement, SK_COLUMNS);
    return row_start * BALL_COLORS / count;
}

/* Makes every ball, adds those that have their own places, and returns the number of
 * groups. */
static int build_balls(const Scene *scene, const Statement *settings, Occupancy *taken, Ball *balls,
                       Group *groups)
{
    int group_count = 0;
    for (int i = 0, first = 0; i < scene->count; i++) {
        const Statement *statement = scene->statements[i];
        const int count = statement_balls(statement);
        for (int k = 0; k < count; k++)
            balls[first + k] =
                build_ball(statement, settings, first + layer_of(statement, k, count));
        if (statement_has(statement, SK_ON) &&
            statement_any(statement, KEYS(SK_VX, SK_VY, SK_SPEED)) == SK_TOTAL)
            balls[first].centre.velocity =
                plank_seat(scene->statements[(int)statement_get(statement, SK_ON)], statement)
                    .velocity;
        if (statement_is_linkage(statement))
            linkage_place(statement, &balls[first]);
        if (statement->kind == STATEMENT_BALLS) {
            groups[group_count++] = build_group(statement, taken->stage, first);
        } else {
            for (int k = 0; k < count; k++)
                occupancy_add(taken, first + k);
        }
        first += count;
    }
    return group_count;
}

static bool refuse_overlapping_balls(const Statement *earlier, const Statement *later, Error *error)
{
    const char *word = STATEMENTS[later->kind].word;
    if (earlier == later)
        return FAIL_AT(error, later->line,
                       "the balls of this %s overlap; they are %g m apart, with a radius of %g",
                       word, linkage_spacing(later), build_radius(later));
    return FAIL_AT(error, later->line, "%s overlaps the %s on line %d", word,
                   STATEMENTS[earlier->kind].word, earlier->line);
}

/* The obstacle is a wall or a fixture. */
static bool refuse_overlap(const Scene *scene, const Stage *stage, const Statement *own,
                           Obstacle obstacle, Error *error)
{
    const char *word = STATEMENTS[own->kind].word;
    if (obstacle.kind == OBSTACLE_WALL)
        return FAIL_AT(error, own->line, "%s is outside the walls, which enclose %g by %g m", word,
                       stage->size.x, stage->size.y);
    const Statement *other = statement_of_fixture(scene, obstacle.index);
    return FAIL_AT(error, own->line, "%s overlaps the %s on line %d", word,
                   STATEMENTS[other->kind].word, other->line);
}

static bool check_overlaps(const Scene *scene, Occupancy *taken, Error *error)
{
    occupancy_index(taken, 0);
    for (int i = 0; i < taken->placed_count; i++) {
        const int ball = taken->placed[i];
        const Obstacle obstacle = occupancy_obstacle(taken, &taken->balls[ball], STARTING_OVERLAP);
        if (obstacle.kind == OBSTACLE_BALL)
            return refuse_overlapping_balls(statement_of_ball(scene, int_min(ball, obstacle.index)),
                                            statement_of_ball(scene, int_max(ball, obstacle.index)),
                                            error);
        if (obstacle.kind != OBSTACLE_NONE)
            return refuse_overlap(scene, taken->stage, statement_of_ball(scene, ball), obstacle,
                                  error);
    }
    return true;
}

/* A source waits for a ball or a turning plank to go, but would wait for anything else for ever. */
static bool check_sources(const Scene *scene, Occupancy *taken, Error *error)
{
    for (int i = 0; i < scene->source_count; i++) {
        const Obstacle obstacle =
            occupancy_lasting_obstacle(taken, &taken->stage->sources[i].ball, STARTING_OVERLAP);
        if (obstacle.kind != OBSTACLE_NONE)
            return refuse_overlap(scene, taken->stage,
                                  statement_of_kind(scene, STATEMENT_SOURCE, i), obstacle, error);
    }
    return true;
}

static bool place_balls(const Scene *scene, const Statement *settings, const Stage *stage,
                        Ball *balls, Error *error)
{
    Occupancy taken;
    Group *groups = array_new(scene->count, sizeof *groups);
    bool placed =
        (occupancy_init(&taken, stage, balls, scene->ball_count) && groups) || FAIL_MEMORY(error);
    if (placed) {
        Random random = {(uint64_t)statement_get(settings, SK_SEED)};
        const int group_count = build_balls(scene, settings, &taken, balls, groups);
        placed = check_overlaps(scene, &taken, error) && check_sources(scene, &taken, error) &&
                 scatter(&taken, balls, groups, group_count, &random, error);
    }
    occupancy_free(&taken);
    free(groups);
    return placed;
}

static bool build_pulley(const Statement *statement, const Ball *balls, Link *link, Error *error)
{
    link->kind = LINK_PULLEY;
    link->anchor2 = statement_vec(statement, SK_X2, SK_Y2);
    const double first = vec_distance(balls[link->ball].centre.position, link->anchor);
    const double second = vec_distance(balls[link->other].centre.position, link->anchor2);
    link->length = first + second;
    return check_length("a pulley's first end", first, error) &&
           check_length("a pulley's second end", second, error);
}

static bool build_link(const Statement *statement, const Ball *balls, Link *link, Error *error)
{
    const bool to_ball = statement_has(statement, SK_BALL2);
    *link = (Link){
        .ball = (int)statement_get(statement, SK_BALL) - 1,
        .other = to_ball ? (int)statement_get(statement, SK_BALL2) - 1 : NO_BALL,
        .anchor = statement_vec(statement, SK_X, SK_Y),
        .stiffness = statement_get(statement, SK_STIFFNESS),
        .bounce = statement_get_or(statement, SK_BOUNCE, 0),
        .damping = statement_get(statement, SK_DAMPING),
        .force = statement_vec(statement, SK_FX, SK_FY),
        .frequency = statement_get(statement, SK_FREQUENCY),
    };
    if (statement->kind == STATEMENT_PULLEY)
        return build_pulley(statement, balls, link, error);
    if (statement->kind == STATEMENT_FORCE) {
        link->kind = LINK_FORCE;
        return true;
    }
    const double span =
        vec_distance(balls[link->ball].centre.position, link_other_end(link, balls));
    if (statement->kind == STATEMENT_SPRING) {
        link->kind = LINK_SPRING;
        link->length = statement_get_or(statement, SK_REST_LENGTH, to_ball ? span : 0);
        return true;
    }
    link->kind = statement->kind == STATEMENT_ROD ? LINK_ROD : LINK_ROPE;
    const char *what = link->kind == LINK_ROD ? "a rod" : "a rope";
    const double length = statement_get_or(statement, SK_LENGTH, span);
    link->length = greater(length, span);
    return check_length(what, length, error) && check_reaches(what, length, span, error);
}

/* Their lengths follow from where the balls start. */
static bool build_links(const Scene *scene, const Ball *balls, Link *links, Error *error)
{
    for (int i = 0, first = 0; i < scene->count; i++) {
        const Statement *statement = scene->statements[i];
        if (statement_is_linkage(statement)) {
            links += linkage_tie(statement, balls, first, links);
        } else if (statement_is_link(statement) && !build_link(statement, balls, links++, error)) {
            error->line = statement->line;
            return false;
        }
        first += statement_balls(statement);
    }
    return true;
}

/* Replaces the stage with one that has the links between these balls. */
static bool tie_balls(const Scene *scene, const Statement *settings, const Ball *balls,
                      Stage **stage, Error *error)
{
    if (scene->link_count == 0)
        return true;
    Link *links = array_new(scene->link_count, sizeof *links);
    bool tied = (links || FAIL_MEMORY(error)) && build_links(scene, balls, links, error);
    if (tied) {
        stage_release(*stage);
        *stage = build_stage(scene, settings, links);
        tied = *stage || FAIL_MEMORY(error);
    }
    free(links);
    return tied;
}

bool build_world(World *world, const Scene *scene, const Statement *settings, Error *error)
{
    const IntegratorId integrator = (IntegratorId)statement_get(settings, SK_INTEGRATOR);
    const double rate = statement_get(settings, SK_RATE);
    Stage *stage = build_stage(scene, settings, NULL);
    Ball *balls = array_new(scene->ball_count, sizeof *balls);
    const bool built = ((stage && balls) || FAIL_MEMORY(error)) &&
                       place_balls(scene, settings, stage, balls, error) &&
                       tie_balls(scene, settings, balls, &stage, error) &&
                       (world_init(world, stage, balls, scene->ball_count, integrator, rate) ||
                        FAIL_MEMORY(error));
    if (built)
        world->rate_is_named = statement_has(settings, SK_RATE);
    free(balls);
    stage_release(stage);
    return built;
}
