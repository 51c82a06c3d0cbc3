#include "scene/parts/parts.h"

#include "base/random.h"
#include "scene/parts/linkage.h"
#include "scene/parts/plank.h"

static const Color PALETTE[BALL_COLORS] = {INK_RED,  INK_YELLOW, INK_GREEN,
                                           INK_CYAN, INK_BLUE,   INK_MAGENTA};

static double inherited(const Statement *statement, const Statement *settings, SceneKey key)
{
    return statement_get_or(statement, key, statement_get(settings, key));
}

double build_radius(const Statement *statement)
{
    return statement_is_linkage(statement) ? linkage_radius(statement)
                                           : statement_get(statement, SK_RADIUS);
}

/* The speed of a group is in a random direction, and is added as it is scattered. */
static Vec2 velocity_of(const Statement *statement)
{
    if (statement->kind == STATEMENT_BALLS || !statement_has(statement, SK_SPEED))
        return statement_vec(statement, SK_VX, SK_VY);
    return vec_polar(statement_get(statement, SK_SPEED),
                     fmod(statement_get(statement, SK_ANGLE), 360) * DEGREE);
}

Ball build_ball(const Statement *statement, const Statement *settings, int index)
{
    const bool is_block = statement_get(statement, SK_SPINS) == 0;
    const bool spins = !statement_is_linkage(statement) && !is_block;
    return (Ball){
        .centre.position = statement_vec(statement, SK_X, SK_Y),
        .centre.velocity = velocity_of(statement),
        .spin = spins ? statement_get(statement, SK_SPIN) : 0,
        .radius = build_radius(statement),
        .mass = statement_get(statement, SK_MASS),
        .inertia = spins ? statement_get(statement, SK_INERTIA) : 0,
        .gravity_scale = statement_get(statement, SK_GRAVITY_SCALE),
        .drag = inherited(statement, settings, SK_DRAG),
        .air = inherited(statement, settings, SK_AIR),
        .ghost = inherited(statement, settings, SK_GHOST) != 0,
        .is_block = is_block,
        .surface.bounce = inherited(statement, settings, SK_BOUNCE),
        .surface.friction = inherited(statement, settings, SK_FRICTION),
        .surface.rolling = inherited(statement, settings, SK_ROLLING),
        .color = statement_color(statement, PALETTE[index % BALL_COLORS]),
    };
}

Fixture build_fixture(const Statement *statement)
{
    Fixture fixture = {
        .bounce = statement_get_or(statement, SK_BOUNCE, AS_THE_BALL),
        .friction = statement_get_or(statement, SK_FRICTION, AS_THE_BALL),
    };
    if (statement->kind == STATEMENT_PLANK || statement->kind == STATEMENT_ARC) {
        fixture.color = statement_color(statement, INK_CYAN);
        plank_shape(statement, &fixture);
        return fixture;
    }
    const bool pulls = statement->kind == STATEMENT_ATTRACTOR;
    fixture.kind = pulls ? FIXTURE_ATTRACTOR : FIXTURE_PEG;
    fixture.color = statement_color(statement, pulls ? INK_YELLOW : INK_DEFAULT);
    fixture.origin = statement_vec(statement, SK_X, SK_Y);
    fixture.axis = (Vec2){1, 0};
    fixture.radius = statement_get(statement, SK_PEG_RADIUS);
    fixture.strength = statement_get(statement, SK_STRENGTH);
    return fixture;
}

Source build_source(const Statement *statement, const Statement *settings, int index)
{
    Random random = {(uint64_t)index << 32 | (uint64_t)statement_get(settings, SK_SEED)};
    Source source = {
        .ball = build_ball(statement, settings, index),
        .every = statement_get(statement, SK_EVERY),
        .count = (long long)statement_get(statement, SK_SOURCE_COUNT),
        .spread = statement_get(statement, SK_SPREAD) * DEGREE,
        .seed = random_bits(&random),
        .color_count = statement_has(statement, SK_BALL_COLOR) ? 0 : BALL_COLORS,
    };
    for (int i = 0; i < source.color_count; i++)
        source.colors[i] = PALETTE[(index + i) % BALL_COLORS];
    return source;
}

Drain build_drain(const Statement *statement)
{
    const Vec2 corner = statement_vec(statement, SK_X, SK_Y);
    const bool is_goal = statement_get(statement, SK_GOAL) != 0;
    return (Drain){
        .box = {corner, vec_add(corner, statement_vec(statement, SK_WIDTH, SK_HEIGHT))},
        .is_goal = is_goal,
        .color = statement_color(statement, is_goal ? INK_GREEN : INK_DEFAULT),
    };
}
