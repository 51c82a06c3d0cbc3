#include "physics/reactions.h"

#include <stdlib.h>

/* Steps a second. The forces change too little in one to show, and are not yet lost in rounding. */
static const double PROBE_RATE = 1e5;
/* A force under this share of the ball's weight, or of the contact's load, is only rounding. */
static const double NEGLIGIBLE = 1e-7;

const char *force_kind_name(ForceKind kind)
{
    static const char *const NAMES[FORCE_KIND_COUNT] = {
        "weight", "normal", "friction", "tension", "spring", "drag", "attraction", "applied"};
    return NAMES[kind];
}

void force_list_free(ForceList *list)
{
    free(list->items);
    world_free(&list->probe);
    *list = (ForceList){0};
}

typedef struct {
    const World *world;
    int chosen; /* a ball's index, or NO_BALL */
    ForceList *list;
    bool out_of_memory;
} Listing;

static bool is_ball(const Listing *listing, int body)
{
    return body >= 0 && body < listing->world->ball_count;
}

/* `arm` leads from the ball's centre to where the force acts. */
static void add(Listing *listing, int ball, int other, ForceKind kind, Vec3 force, Vec2 arm)
{
    ForceList *list = listing->list;
    const Ball *balls = listing->world->balls;
    if (!is_ball(listing, ball) || (listing->chosen != NO_BALL && ball != listing->chosen) ||
        vec3_dot(force, force) == 0)
        return;
    if (!ARRAY_RESERVE(list->items, list->capacity, list->count + 1)) {
        listing->out_of_memory = true;
        return;
    }
    list->items[list->count++] =
        (Force){balls[ball].id, is_ball(listing, other) ? balls[other].id : 0, kind,
                vec3_xy(force), vec_add(balls[ball].centre.position, arm),     force.angle};
}

static void add_central(Listing *listing, int ball, int other, ForceKind kind, Vec2 force)
{
    add(listing, ball, other, kind, vec3_of(force, 0), (Vec2){0, 0});
}

static void add_given_forces(Listing *listing, int index)
{
    const World *world = listing->world;
    const Forces forces = world_forces(world);
    const Ball *ball = &world->balls[index];
    const Particle *centre = &ball->centre;
    add_central(listing, index, NO_BALL, FORCE_WEIGHT,
                vec_scale(forces.gravity, ball->mass * ball->gravity_scale));
    add_central(listing, index, NO_BALL, FORCE_DRAG,
                vec_scale(centre->velocity, -ball->mass * ball_damping(ball, centre->velocity)));
    for (int at = ball->first_link; at != NO_LINK; at = link_next(&world->links[at], index)) {
        const Link *link = &world->links[at];
        if (!link_is_rigid(link))
            add_central(listing, index, link_far_ball(link, index),
                        link->kind == LINK_SPRING ? FORCE_SPRING : FORCE_APPLIED,
                        forces_of_link(&forces, world->balls, link, index));
    }
    for (int i = 0; i < forces.attractor_count; i++)
        add_central(listing, index, NO_BALL, FORCE_ATTRACTION,
                    forces_of_attractor(&forces.attractors[i], ball));
    for (int i = 0; forces.attraction != 0 && i < world->ball_count; i++)
        add_central(listing, index, i, FORCE_ATTRACTION,
                    forces_between(&forces, ball, &world->balls[i]));
}

static double unless_negligible(double value, double scale)
{
    return fabs(value) > NEGLIGIBLE * scale ? value : 0;
}

static void add_row(Listing *listing, const Row *row)
{
    const Touch *touch = &row->touch;
    if (!is_ball(listing, touch->a))
        return;
    const double weight =
        listing->world->balls[touch->a].mass * vec_length(listing->world->stage->gravity);
    const double load = unless_negligible(row->force.normal, weight);
    const double slide = load == 0 ? 0 : unless_negligible(row->force.slide, load);
    const double roll = load == 0 ? 0 : unless_negligible(row->force.roll, load * row->arm);
    const ForceKind kind =
        partner_kind(touch->partner) == PARTNER_LINK ? FORCE_TENSION : FORCE_NORMAL;
    const Vec2 arms[] = {vec_scale(row->normal, -row->arm), vec_scale(row->back, -row->rim)};
    add(listing, touch->a, touch->b, kind, vec3_of(vec_scale(row->normal, load), 0), arms[0]);
    add(listing, touch->b, touch->a, kind, vec3_of(vec_scale(row->back, load), 0), arms[1]);
    add(listing, touch->a, touch->b, FORCE_FRICTION,
        vec3_of(vec_scale(vec_left(row->normal), slide), roll), arms[0]);
    add(listing, touch->b, touch->a, FORCE_FRICTION,
        vec3_of(vec_scale(vec_left(row->back), slide), -roll), arms[1]);
}

/* Piles are put to sleep, since a step so short would only magnify what their solver left over. */
static bool take_probe(World *probe, const World *world)
{
    if (!world_copy(probe, world))
        return false;
    probe->integrator = INTEGRATOR_VELOCITY_VERLET;
    probe->births.count = 0;
    probe->rate_is_named = true;
    world_set_rate(probe, PROBE_RATE);
    for (int i = 0; i < population_count(probe); i++) {
        BodyState *state = population_state(probe, i);
        state->pace = (Pace){0};
        state->asleep |= state->was_piled;
        if (state->asleep && i < probe->ball_count)
            probe->balls[i].centre.velocity = (Vec2){0, 0};
    }
    probe->step = probe->step ? probe->step : step_new(probe->stage, probe->ball_capacity);
    if (!probe->step)
        return false;
    const StepInput input = world_step_input(probe);
    StepOutcome outcome = step_begin(probe->step, &input);
    while (outcome == STEP_UNFINISHED)
        outcome = step_resume(probe->step);
    probe->status = outcome == STEP_DIVERGED ? WORLD_DIVERGED : WORLD_MOVING;
    return outcome != STEP_OUT_OF_MEMORY;
}

static int compare_forces(const void *first, const void *second)
{
    const Force *a = first;
    const Force *b = second;
    const double differences[] = {a->ball - b->ball, (int)a->kind - (int)b->kind,
                                  a->other - b->other, a->force.x - b->force.x,
                                  a->force.y - b->force.y};
    for (int i = 0; i < COUNT_OF(differences); i++) {
        if (differences[i] != 0)
            return differences[i] < 0 ? -1 : 1;
    }
    return 0;
}

bool world_list_forces(const World *world, int ball, ForceList *list)
{
    Listing listing = {world, ball, list, false};
    list->count = 0;
    if (!take_probe(&list->probe, world))
        return false;
    for (int i = 0; i < world->ball_count; i++) {
        if (ball == NO_BALL || i == ball)
            add_given_forces(&listing, i);
        Row row;
        for (int k = 0;
             list->probe.status != WORLD_DIVERGED && step_reaction(list->probe.step, i, k, &row);
             k++)
            add_row(&listing, &row);
    }
    if (list->count > 1)
        qsort(list->items, (size_t)list->count, sizeof *list->items, compare_forces);
    return !listing.out_of_memory;
}
