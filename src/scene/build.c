#include "scene/build.h"

#include <stdlib.h>

#include "base/array.h"
#include "scene/linkage.h"
#include "scene/links.h"
#include "scene/scatter.h"

static const Color PALETTE[] = {INK_RED, INK_YELLOW, INK_GREEN, INK_CYAN, INK_BLUE, INK_MAGENTA};

static double inherited(const Statement *statement, const Statement *settings, SceneKey key)
{
    return statement_get_or(statement, key, statement_get(settings, key));
}

/* m */
static double radius_of(const Statement *statement)
{
    return statement_is_linkage(statement) ? linkage_radius(statement)
                                           : statement_get(statement, SK_RADIUS);
}

Ball build_ball(const Statement *statement, const Statement *settings, int index)
{
    const bool spins = !statement_is_linkage(statement);
    return (Ball){
        .centre.position = statement_vec(statement, SK_X, SK_Y),
        .centre.velocity = statement_vec(statement, SK_VX, SK_VY),
        .spin = spins ? statement_get(statement, SK_SPIN) : 0,
        .radius = radius_of(statement),
        .mass = statement_get(statement, SK_MASS),
        .inertia = spins ? statement_get(statement, SK_INERTIA) : 0,
        .gravity_scale = statement_get(statement, SK_GRAVITY_SCALE),
        .drag = inherited(statement, settings, SK_DRAG),
        .air = inherited(statement, settings, SK_AIR),
        .ghost = inherited(statement, settings, SK_GHOST) != 0,
        .surface.bounce = inherited(statement, settings, SK_BOUNCE),
        .surface.friction = inherited(statement, settings, SK_FRICTION),
        .surface.rolling = inherited(statement, settings, SK_ROLLING),
        .color = statement_color(statement, PALETTE[index % COUNT_OF(PALETTE)]),
    };
}

static void shape_plank(Fixture *plank, const Statement *statement)
{
    if (statement_has(statement, SK_LENGTH)) {
        plank->length = statement_get(statement, SK_LENGTH);
        plank->axis = vec_polar(1, fmod(statement_get(statement, SK_ANGLE), 360) * DEGREE);
    } else {
        const Vec2 span = vec_sub(statement_vec(statement, SK_X2, SK_Y2), plank->origin);
        plank->length = vec_length(span);
        plank->axis = (Vec2){span.x / plank->length, span.y / plank->length};
    }
}

static Fixture build_fixture(const Statement *statement)
{
    Fixture fixture = {
        .origin = statement_vec(statement, SK_X, SK_Y),
        .axis = {1, 0},
        .bounce = statement_get_or(statement, SK_BOUNCE, AS_THE_BALL),
        .friction = statement_get_or(statement, SK_FRICTION, AS_THE_BALL),
        .strength = statement_get(statement, SK_STRENGTH),
    };
    if (statement->kind == STATEMENT_PLANK) {
        fixture.kind = FIXTURE_PLANK;
        fixture.color = statement_color(statement, INK_CYAN);
        shape_plank(&fixture, statement);
    } else {
        const bool pulls = statement->kind == STATEMENT_ATTRACTOR;
        fixture.kind = pulls ? FIXTURE_ATTRACTOR : FIXTURE_PEG;
        fixture.color = statement_color(statement, pulls ? INK_YELLOW : INK_DEFAULT);
        fixture.radius = statement_get(statement, SK_PEG_RADIUS);
    }
    return fixture;
}

/* m; the geometric mean, which a few giants do not sway. */
static double typical_radius(const Scene *scene)
{
    double logs = 0;
    for (int i = 0; i < scene->count; i++)
        logs += statement_balls(&scene->statements[i]) * log(radius_of(&scene->statements[i]));
    return scene->ball_count > 0 ? exp(logs / scene->ball_count) : 0;
}

/* Without `links` it serves only to find the balls their places, on which the links depend. */
static Stage *build_stage(const Scene *scene, const Statement *settings, const Link *links)
{
    Fixture *fixtures = array_new(scene->fixture_count, sizeof *fixtures);
    StageDef def = {
        .size = statement_vec(settings, SK_WIDTH, SK_HEIGHT),
        .gravity = {statement_get(settings, SK_GRAVITY_X), -statement_get(settings, SK_GRAVITY)},
        .attraction = statement_get(settings, SK_ATTRACTION),
        .walls = statement_get(settings, SK_WALLS) != 0,
        .ball_radius = typical_radius(scene),
        .fixtures = fixtures,
        .links = links,
        .link_count = links ? scene->link_count : 0,
    };
    for (int i = 0; fixtures && i < scene->count; i++) {
        const Statement *statement = &scene->statements[i];
        if (statement_is_fixture(statement))
            fixtures[def.fixture_count++] = build_fixture(statement);
    }
    Stage *stage = fixtures ? stage_new(&def) : NULL;
    free(fixtures);
    return stage;
}

const Statement *build_ball_source(const Scene *scene, int ball)
{
    const Statement *statement = scene->statements;
    for (; ball >= statement_balls(statement); statement++)
        ball -= statement_balls(statement);
    return statement;
}

const Statement *build_fixture_source(const Scene *scene, int fixture)
{
    const Statement *statement = scene->statements;
    for (; fixture >= statement_is_fixture(statement); statement++)
        fixture -= statement_is_fixture(statement);
    return statement;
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

/* Makes every ball, puts those that have their places in the room, and returns the number of
 * groups. */
static int build_balls(const Scene *scene, const Statement *settings, Room *room, Ball *balls,
                       Group *groups)
{
    int group_count = 0;
    for (int i = 0, first = 0; i < scene->count; i++) {
        const Statement *statement = &scene->statements[i];
        const int count = statement_balls(statement);
        /* A crowd or a cloth comes in layers of colour, which show how it mixes or folds. */
        const int layers = statement->kind == STATEMENT_CHAIN ? 0 : COUNT_OF(PALETTE);
        for (int k = 0; k < count; k++)
            balls[first + k] = build_ball(statement, settings, first + k * layers / count);
        if (statement_is_linkage(statement))
            linkage_place(statement, &balls[first]);
        if (statement->kind == STATEMENT_BALLS) {
            groups[group_count++] = build_group(statement, room->stage, first);
        } else {
            for (int k = 0; k < count; k++)
                room_add(room, first + k);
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
                       word, linkage_spacing(later), radius_of(later));
    return FAIL_AT(error, later->line, "%s overlaps the %s on line %d", word,
                   STATEMENTS[earlier->kind].word, earlier->line);
}

static bool refuse_overlap(const Scene *scene, const Stage *stage, int ball, Obstacle obstacle,
                           Error *error)
{
    if (obstacle.kind == OBSTACLE_BALL)
        return refuse_overlapping_balls(build_ball_source(scene, int_min(ball, obstacle.index)),
                                        build_ball_source(scene, int_max(ball, obstacle.index)),
                                        error);
    const Statement *own = build_ball_source(scene, ball);
    const char *word = STATEMENTS[own->kind].word;
    if (obstacle.kind == OBSTACLE_WALL)
        return FAIL_AT(error, own->line, "%s is outside the walls, which enclose %g by %g m", word,
                       stage->size.x, stage->size.y);
    const Statement *other = build_fixture_source(scene, obstacle.index);
    return FAIL_AT(error, own->line, "%s overlaps the %s on line %d", word,
                   STATEMENTS[other->kind].word, other->line);
}

static bool check_overlaps(const Scene *scene, Room *room, Error *error)
{
    room_index(room, 0);
    for (int i = 0; i < room->placed_count; i++) {
        const int ball = room->placed[i];
        const Obstacle obstacle = room_obstacle(room, &room->balls[ball], TOLERATED_OVERLAP);
        if (obstacle.kind != OBSTACLE_NONE)
            return refuse_overlap(scene, room->stage, ball, obstacle, error);
    }
    return true;
}

static bool place_balls(const Scene *scene, const Statement *settings, const Stage *stage,
                        Ball *balls, Error *error)
{
    Room room;
    Group *groups = array_new(scene->count, sizeof *groups);
    bool placed =
        (room_init(&room, stage, balls, scene->ball_count) && groups) || FAIL_MEMORY(error);
    if (placed) {
        Random random = {(uint64_t)statement_get(settings, SK_SEED)};
        const int group_count = build_balls(scene, settings, &room, balls, groups);
        placed = check_overlaps(scene, &room, error) &&
                 scatter(&room, balls, groups, group_count, &random, error);
    }
    room_free(&room);
    free(groups);
    return placed;
}

/* Replaces the stage with one that has the links between these balls. */
static bool tie_balls(const Scene *scene, const Statement *settings, const Ball *balls,
                      Stage **stage, Error *error)
{
    if (scene->link_count == 0)
        return true;
    Link *links = array_new(scene->link_count, sizeof *links);
    bool tied = (links || FAIL_MEMORY(error)) && links_build(scene, balls, links, error);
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
    free(balls);
    stage_release(stage);
    return built;
}
