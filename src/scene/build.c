#include "scene/build.h"

#include <stdlib.h>

#include "base/array.h"
#include "scene/rgb.h"
#include "scene/scatter.h"

static const Color PALETTE[] = {INK_RED, INK_YELLOW, INK_GREEN, INK_CYAN, INK_BLUE, INK_MAGENTA};

static Vec2 get_vec(const Statement *statement, SceneKey x, SceneKey y)
{
    return (Vec2){statement_get(statement, x), statement_get(statement, y)};
}

static Color color_or(const Statement *statement, Color fallback)
{
    const double value = statement_get_or(statement, SK_COLOR, fallback);
    return value >= FIRST_RGB ? rgb_nearest((Rgb)(value - FIRST_RGB)) : (Color)value;
}

static double inherited(const Statement *statement, const Statement *settings, SceneKey key)
{
    return statement_get_or(statement, key, statement_get(settings, key));
}

Ball build_ball(const Statement *statement, const Statement *settings, int index)
{
    return (Ball){
        .centre.position = get_vec(statement, SK_X, SK_Y),
        .centre.velocity = get_vec(statement, SK_VX, SK_VY),
        .spin = statement_get(statement, SK_SPIN),
        .radius = statement_get(statement, SK_RADIUS),
        .mass = statement_get(statement, SK_MASS),
        .inertia = statement_get(statement, SK_INERTIA),
        .gravity_scale = statement_get(statement, SK_GRAVITY_SCALE),
        .drag = inherited(statement, settings, SK_DRAG),
        .surface.bounce = inherited(statement, settings, SK_BOUNCE),
        .surface.friction = inherited(statement, settings, SK_FRICTION),
        .surface.rolling = inherited(statement, settings, SK_ROLLING),
        .color = color_or(statement, PALETTE[index % COUNT_OF(PALETTE)]),
    };
}

static void shape_plank(Fixture *plank, const Statement *statement)
{
    if (statement_has(statement, SK_LENGTH)) {
        plank->length = statement_get(statement, SK_LENGTH);
        plank->axis = vec_polar(1, fmod(statement_get(statement, SK_ANGLE), 360) * DEGREE);
    } else {
        const Vec2 span = vec_sub(get_vec(statement, SK_X2, SK_Y2), plank->origin);
        plank->length = vec_length(span);
        plank->axis = (Vec2){span.x / plank->length, span.y / plank->length};
    }
}

static Fixture build_fixture(const Statement *statement)
{
    Fixture fixture = {
        .origin = get_vec(statement, SK_X, SK_Y),
        .axis = {1, 0},
        .bounce = statement_get_or(statement, SK_BOUNCE, AS_THE_BALL),
        .friction = statement_get_or(statement, SK_FRICTION, AS_THE_BALL),
        .strength = statement_get(statement, SK_STRENGTH),
    };
    if (statement->kind == STATEMENT_PLANK) {
        fixture.kind = FIXTURE_PLANK;
        fixture.color = color_or(statement, INK_CYAN);
        shape_plank(&fixture, statement);
    } else {
        const bool pulls = statement->kind == STATEMENT_ATTRACTOR;
        fixture.kind = pulls ? FIXTURE_ATTRACTOR : FIXTURE_PEG;
        fixture.color = color_or(statement, pulls ? INK_YELLOW : INK_DEFAULT);
        fixture.radius = statement_get(statement, SK_PEG_RADIUS);
    }
    return fixture;
}

static Link build_spring(const Statement *statement)
{
    return (Link){
        .kind = LINK_SPRING,
        .other = NO_BALL,
        .ball = (int)statement_get(statement, SK_BALL) - 1,
        .anchor = get_vec(statement, SK_X, SK_Y),
        .stiffness = statement_get(statement, SK_STIFFNESS),
        .length = statement_get(statement, SK_REST_LENGTH),
    };
}

/* m; the geometric mean, which a few giants do not sway. */
static double typical_radius(const Scene *scene)
{
    double logs = 0;
    for (int i = 0; i < scene->count; i++)
        logs += statement_balls(&scene->statements[i]) *
                log(statement_get(&scene->statements[i], SK_RADIUS));
    return scene->ball_count > 0 ? exp(logs / scene->ball_count) : 0;
}

static Stage *build_stage(const Scene *scene, const Statement *settings)
{
    Fixture *fixtures = array_new(scene->fixture_count, sizeof *fixtures);
    Link *springs = array_new(scene->spring_count, sizeof *springs);
    StageDef def = {
        .size = get_vec(settings, SK_WIDTH, SK_HEIGHT),
        .gravity = {statement_get(settings, SK_GRAVITY_X), -statement_get(settings, SK_GRAVITY)},
        .walls = statement_get(settings, SK_WALLS) != 0,
        .ball_radius = typical_radius(scene),
        .fixtures = fixtures,
        .links = springs,
    };
    for (int i = 0; fixtures && springs && i < scene->count; i++) {
        const Statement *statement = &scene->statements[i];
        if (statement_is_fixture(statement))
            fixtures[def.fixture_count++] = build_fixture(statement);
        else if (statement->kind == STATEMENT_SPRING)
            springs[def.link_count++] = build_spring(statement);
    }
    Stage *stage = fixtures && springs ? stage_new(&def) : NULL;
    free(fixtures);
    free(springs);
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
    const Vec2 corner = get_vec(statement, SK_X, SK_Y);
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

/* Makes every ball, puts the single ones in the room, and returns the number of groups. */
static int build_balls(const Scene *scene, const Statement *settings, Room *room, Ball *balls,
                       Group *groups)
{
    int group_count = 0;
    for (int i = 0, first = 0; i < scene->count; i++) {
        const Statement *statement = &scene->statements[i];
        const int count = statement_balls(statement);
        if (statement->kind == STATEMENT_BALL) {
            balls[first] = build_ball(statement, settings, first);
            room_add(room, first);
        } else if (statement->kind == STATEMENT_BALLS) {
            /* In layers of colour, which show how a crowd mixes. */
            for (int k = 0; k < count; k++)
                balls[first + k] =
                    build_ball(statement, settings, first + k * COUNT_OF(PALETTE) / count);
            groups[group_count++] = build_group(statement, room->stage, first);
        }
        first += count;
    }
    return group_count;
}

static bool refuse_overlap(const Scene *scene, const Stage *stage, int ball, Obstacle obstacle,
                           Error *error)
{
    const int line = build_ball_source(scene, ball)->line;
    if (obstacle.kind == OBSTACLE_WALL)
        return FAIL_AT(error, line, "ball is outside the walls, which enclose %g by %g m",
                       stage->size.x, stage->size.y);
    if (obstacle.kind == OBSTACLE_BALL) {
        const int other = build_ball_source(scene, obstacle.index)->line;
        return FAIL_AT(error, int_max(line, other), "ball overlaps the ball on line %d",
                       int_min(line, other));
    }
    const Statement *other = build_fixture_source(scene, obstacle.index);
    return FAIL_AT(error, line, "ball overlaps the %s on line %d", STATEMENTS[other->kind].word,
                   other->line);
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

bool build_world(World *world, const Scene *scene, const Statement *settings, Error *error)
{
    const IntegratorId integrator = (IntegratorId)statement_get(settings, SK_INTEGRATOR);
    const double rate = statement_get(settings, SK_RATE);
    Stage *stage = build_stage(scene, settings);
    Ball *balls = array_new(scene->ball_count, sizeof *balls);
    const bool built = ((stage && balls) || FAIL_MEMORY(error)) &&
                       place_balls(scene, settings, stage, balls, error) &&
                       (world_init(world, stage, balls, scene->ball_count, integrator, rate) ||
                        FAIL_MEMORY(error));
    free(balls);
    stage_release(stage);
    return built;
}
