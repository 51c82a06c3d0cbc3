#include "physics/island/pile.h"

#include <assert.h>
#include <stdlib.h>

#include "physics/collision/time_of_impact.h"
#include "physics/island/motor.h"
#include "physics/island/pace.h"

bool pile_init(Pile *pile, int bodies)
{
    *pile = (Pile){
        .members = array_new(bodies, sizeof(int)),
        .forced = array_new(bodies, sizeof(int)),
        .covered = array_new(bodies, sizeof(PackedBox)),
        .iteration.before = array_new(bodies, sizeof(Lanes)),
    };
    return pile->members && pile->forced && pile->covered && pile->iteration.before &&
           pile_rows_init(&pile->rows, bodies);
}

void pile_free(Pile *pile)
{
    free(pile->members);
    free(pile->forced);
    free(pile->covered);
    free(pile->chains.rods);
    free(pile->iteration.before);
    for (int i = 0; i < COUNT_OF(pile->lists); i++)
        near_touches_free(&pile->lists[i]);
    pile_rows_free(&pile->rows);
    *pile = (Pile){0};
}

void pile_forget(Pile *pile)
{
    for (int i = 0; i < COUNT_OF(pile->lists); i++)
        near_touches_forget(&pile->lists[i]);
}

static inline BodyGroup whole_group(const Pile *pile, const StepContext *context)
{
    return context_group(context, pile->members, pile->count);
}

/* Drag makes it so many times heavier. */
static inline void set_mass(const Pile *pile, const StepContext *context, int index, double factor)
{
    Mover mover = {.xx = 0};
    context_weigh(context, index, &mover);
    mover_slow(&mover, factor, index >= context->first_plank);
    pile->rows.blocks.masses[index] = lanes_of_masses(&mover);
}

static inline void add_member(Pile *pile, const StepContext *context, int index, double gravity)
{
    Body *body = &context->bodies[index];
    pile->covered[pile->count] = PACKED_EMPTY;
    pile->members[pile->count++] = index;
    pile->smallest = lesser(pile->smallest, body->radius);
    pile->mass += body_mass(body);
    /* A plank's length says nothing of how far it may sink. The balls have come before it. */
    const double size = body_is_plank(body) ? pile->smallest : body->radius;
    pile->idle += idle_energy(body, gravity, size);
    body->is_forced =
        !body->only_falls || body->ball->is_sprung || forces_attract(&context->in.forces);
    if (body->is_forced)
        pile->forced[pile->forced_count++] = index;
    if (body_is_plank(body))
        return;
    const Surface *surface = &body->ball->surface;
    body->pull = vec3_of(vec_scale(context->in.forces.gravity, body->ball->gravity_scale), 0);
    body->memory = KNOWS_PULL;
    pile->rows.surfaces[index] = lanes_of_duos((Duo){body->radius, surface->friction},
                                               (Duo){surface->rolling, surface->bounce});
    set_mass(pile, context, index, 1);
}

void pile_begin(Pile *pile, const StepContext *context, const int *bodies, int count)
{
    const BodyGroup all = context_group(context, bodies, count);
    const double gravity = vec_length(context->in.forces.gravity);
    pile->listed = bodies;
    pile->listed_count = count;
    pile->count = pile->forced_count = 0;
    pile->next_birth = count;
    pile->smallest = INFINITY;
    pile->until = pile->step.since = pile->taken = pile->mass = pile->idle = 0;
    for (int i = 0; i < count; i++) {
        if (context->bodies[bodies[i]].is_unborn)
            pile->next_birth = int_min(pile->next_birth, i);
        else
            add_member(pile, context, bodies[i], gravity);
    }
    pile->near = &pile->lists[2 * count < pile->lists[0].grid.count];
    pile->phase = PILE_START;
    pile->rows.is_jammed = false;
    pile->pace = pace_of_group(&all, MOST_PILE_HALVINGS);
    pile->first_reaction = context->in.store->count;
}

/* ---- What the solves share ---- */

/* What a solve has added to the velocity that it was given. Only that is in single precision. */
static inline Vec3 gain_of(const Pile *pile, int body, Vec3 given)
{
    return vec3_of_lanes(pile->rows.blocks.velocities[body] - lanes_of_vec3(given));
}

/* Gives the body's leg that mean velocity. One that only falls needs no integrator to end it. */
static inline void set_mean(const Pile *pile, const StepContext *context, int index, Vec3 mean)
{
    Body *body = &context->bodies[index];
    const double h = pile->step.h;
    body->mean = mean;
    body_move_by(body, mean, h);
    body->end_velocity = vec3_step(mean, body->pull, h / 2);
    context->chords[index] = (Chord){body->start.xy, {mean.xy * h}, body->radius};
    if (body_is_plank(body))
        context->chords[index].axis =
            duo_of(stage_plank_at(context->in.stage, body->mount, body->start).axis);
    pile->rows.blocks.velocities[index] = lanes_of_vec3(mean);
}

/* Rows may miss their targets by a small part of the give in so many seconds. */
static void begin_solve(Pile *pile, StepContext *context, PilePhase phase, double duration)
{
    const double length = context->in.length;
    const double g_r = vec_length(context->in.forces.gravity) * pile->smallest; /* m²/s² */
    const double settling = SETTLING_FALL * pile->mass * g_r;                   /* J */
    const double energy = phase == PILE_EASING ? INFINITY : pile->kinetic;
    const double stir = 2 * energy / (pile->mass + DBL_MIN);      /* m²/s² */
    const double give = CONTACT_GIVE * pile->smallest / duration; /* m/s */
    const double fair_miss = FAIR_GIVE * give + (stir < g_r ? stir / sqrt(g_r) : sqrt(stir));
    pile->phase = phase;
    context->out_of_memory |= !chains_factor(&pile->chains, &pile->rows.blocks,
                                             pile->rows.layout.places, pile->rows.layout.count);
    pile->iteration = (Iteration){
        &pile->rows.blocks,
        &pile->chains,
        pile->members,
        pile->count,
        pile->iteration.before,
        .tolerance = CONVERGED_GAP * energy * square(duration / length),
        .fair_tolerance = FAIR_GAP * (energy + settling) * lesser(FAIR_LEGS * duration / length, 1),
        .most_miss = lesser(CONVERGED_GIVE * give, fair_miss),
        .fair_miss = fair_miss,
    };
}

/* Where no row holds a pile to anything else, what its solver's rounding has added to its momentum
 * is taken out again. Returns that as a velocity of the whole. `of_first_half` tells which it was
 * given. */
static Vec3 rounding_of(const Pile *pile, const StepContext *context, bool of_first_half)
{
    Vec2 momentum = {0, 0};
    double mass = 0;
    for (int i = 0; pile->rows.is_adrift && i < pile->count; i++) {
        const int index = pile->members[i];
        const Body *body = &context->bodies[index];
        if (body_is_plank(body))
            return VEC3_ZERO;
        const double weight =
            body->ball->mass * (of_first_half ? 1 : integrator_sluggishness(&pile->step, body));
        momentum = vec_step(
            momentum,
            vec3_xy(gain_of(pile, index, of_first_half ? body->mean : body->end_velocity)), weight);
        mass += weight;
    }
    return vec3_of(vec_scale(momentum, inverse_or_zero(mass)), 0);
}

/* Returns whether the leg is to be taken again. */
static bool goes_back(Pile *pile, StepContext *context, double strain)
{
    pile->strain = greater(pile->strain, strain);
    if (strain <= 1)
        return false;
    if (!pace_shorten(&pile->pace, lesser(strain, 4), MOST_PILE_HALVINGS)) {
        context->ledger.rough_steps |= strain > ROUGH_STRAIN;
        return false;
    }
    pile->phase = PILE_START;
    return true;
}

/* ---- 1. The rows ---- */

/* Gives each member the leg that it would have with no rows. */
static void move_freely(Pile *pile, const StepContext *context)
{
    const double h = pile->step.h;
    for (const int *index = pile->forced; index < pile->forced + pile->forced_count; index++) {
        context_recall(context, *index, h);
        set_mass(pile, context, *index, 1);
    }
    integrator_move(&pile->step);
    double kinetic = 0;
    for (const int *index = pile->members, *end = index + pile->count; index < end; index++) {
        const Body *body = &context->bodies[*index];
        pile->rows.probes[*index] = lanes_of_vec3(body->velocity);
        pile->rows.layout.palettes[*index] = (Palette){0, 0};
        kinetic += body_kinetic(body, body->velocity);
        set_mean(pile, context, *index,
                 body->is_forced ? body->mean : vec3_step(body->velocity, body->pull, h / 2));
    }
    pile->kinetic = kinetic;
}

static void start_leg(Pile *pile, StepContext *context)
{
    const double since = pile->step.since;
    const double length = context->in.length;
    const BodyGroup group = whole_group(pile, context);
    const BodyGroup forced = context_group(context, pile->forced, pile->forced_count);
    const double quick = strain_of_forces(context, &forced, 1); /* for each second of a leg */
    if (quick * pace_length(pile->pace, length) > 1)
        pace_shorten(&pile->pace, quick * pace_length(pile->pace, length), MOST_PILE_HALVINGS);
    pile->until = pace_leg_end(pile->pace, since, length);
    const double h = pile->until - since;
    pile->step = (Integration){INTEGRATOR_VELOCITY_VERLET, forced, since, .h = h};
    pile->strain = quick * h;
    motors_fit(context, &group);
    move_freely(pile, context);
    near_touches_update(pile->near, context, &group, h);
    pile->rows.strength = strength_of_links(context, &group);
    if (context->in.stage->has_belts)
        pile->rows.belt_grip = motors_belt_force(context, &group) * h;
    motors_brace(context, &pile->near->touches, h);
    pile_rows_make(&pile->rows, context, &pile->near->touches, h);
    begin_solve(pile, context, PILE_FIRST_HALF, h);
}

/* ---- 2. The move ---- */

/* m; how far the touch's ball has moved, as the other thing sees it. */
static double travel_of(const StepContext *context, const Touch *touch, double h)
{
    const Body *ball = &context->bodies[touch->a];
    Vec2 velocity = vec3_xy(ball->mean);
    if (touch->b != NO_BODY) {
        const Body *other = &context->bodies[touch->b];
        const Vec2 arm = vec3_xy(vec3_sub(ball->start, other->start));
        velocity = vec_step(vec_sub(velocity, vec3_xy(other->mean)), vec_left(arm),
                            body_is_plank(other) ? -other->mean.angle : 0);
    }
    return vec_length(velocity) * h;
}

/* A row stands for a straight wall, which is true only of a short way. A touch may use up what is
 * left of its give, whether or not it was a row. Rods and ropes always are, and pile_rows_move
 * measures those. */
static double strain_of_touch(const StepContext *context, const Touch *touch, double h)
{
    const PartnerKind kind = partner_kind(touch->partner);
    if (kind == PARTNER_MOTOR ||
        (kind == PARTNER_FIXTURE && !touch_comes_near(context, touch, h)) ||
        (kind == PARTNER_PLANK && !plank_may_meet(context, touch, h)) ||
        (kind == PARTNER_LINK &&
         context->in.forces.links[partner_index(touch->partner)].kind != LINK_PULLEY))
        return 0;
    const double give = touch_give(context, touch);
    const double gaps[] = {touch_gap(context, touch, AT_START), touch_gap(context, touch, AT_END)};
    const double before = positive_part(-gaps[0]);
    const double sinking =
        (positive_part(-gaps[1]) - before) / greater(give - before, LAST_GIVE * give);
    if (kind == PARTNER_STOP)
        return sinking;
    const double travel = travel_of(context, touch, h);
    const double most = kind == PARTNER_LINK ? LEG_TURN * give / LINK_GIVE
                                             : PILE_TRAVEL * context->bodies[touch->a].radius;
    return greater(sinking, gaps[0] < travel ? travel / most : 0);
}

/* The same for two balls, with no square root: near contact, d² - R² is 2 R times the gap. It
 * raises the strain of sinking, and the square of the travel in radii of both together. */
static inline void strain_of_pair(const Chord *a, const Chord *b, double *sinking,
                                  double *travel_squared)
{
    const double reach = a->radius + b->radius;
    const Duo offset = a->start - b->start;
    const Duo move = a->move - b->move;
    const double before = square(reach) - duo_dot(offset, offset);
    const double closing = -2 * duo_dot(offset, move);
    const double way = duo_dot(move, move);
    if (way > *travel_squared * square(reach) &&
        least_squared_distance(offset, move) < square(reach))
        *travel_squared = way / square(reach);
    const double give = 2 * reach * CONTACT_GIVE * a->radius;
    const double deep = (before + fabs(before)) / 2;
    const double deepening = before - deep + closing - way;
    const double room = greater(give - deep, LAST_GIVE * give);
    if (deepening > *sinking * room)
        *sinking = deepening / room;
}

static double strain_of_touches(const Pile *pile, const StepContext *context)
{
    const Touches *near = &pile->near->touches;
    const Chord *chords = context->chords;
    const double h = pile->step.h;
    double strain = 0;
    double travel_squared = 0;
    for (int i = 0; i < near->count; i++) {
        const Touch *touch = &near->items[i];
        if (partner_kind(touch->partner) == PARTNER_BALL)
            strain_of_pair(&chords[touch->a], &chords[touch->b], &strain, &travel_squared);
        else
            strain = greater(strain, strain_of_touch(context, touch, h));
    }
    return greater(strain, sqrt(travel_squared) / PILE_TRAVEL);
}

/* The share of a straight move that the touch lets its ball make. Only a fixture stops it short,
 * where it has used all its give. */
static double share_allowed(const StepContext *context, const Touch *touch, Vec3 from, Vec3 move)
{
    if (partner_kind(touch->partner) != PARTNER_FIXTURE)
        return 1;
    const Body *body = &context->bodies[touch->a];
    const Fixture *fixture = &context->in.stage->fixtures[partner_index(touch->partner)];
    const Parabola path = {vec3_xy(from), vec3_xy(move), {0, 0}};
    const double distance = lesser(fixture_separation(fixture, path.start, body->slack).gap,
                                   body->radius - touch_give(context, touch));
    return lesser(toi_fixture(&path, distance, fixture, body->slack, 1), 1);
}

/* When even the shortest leg is too long, a ball stops short rather than pass through a fixture. */
static void hold_back(const Pile *pile, const StepContext *context)
{
    const Touches *near = &pile->near->touches;
    for (const Touch *touch = near->items; touch < near->items + near->count; touch++) {
        const Body *body = &context->bodies[touch_owner(touch)];
        const double share =
            share_allowed(context, touch, body->start, vec3_scale(body->mean, pile->step.h));
        if (share < 1)
            set_mean(pile, context, touch->a, vec3_scale(body->mean, share));
    }
}

/* Returns whether the leg may go on. */
static bool take_move(Pile *pile, StepContext *context)
{
    const BodyGroup group = whole_group(pile, context);
    const Vec3 rounding = rounding_of(pile, context, true);
    for (const int *index = pile->members, *end = index + pile->count; index < end; index++) {
        const Body *body = &context->bodies[*index];
        const Vec3 gain = vec3_sub(gain_of(pile, *index, body->mean), rounding);
        pile->rows.probes[*index] = lanes_of_vec3(vec3_step(body->velocity, gain, 0.5));
        set_mean(pile, context, *index, vec3_add(body->mean, gain));
    }
    near_touches_update(pile->near, context, &group, pile->step.h);
    const double strain = strain_of_touches(pile, context);
    if (goes_back(pile, context, strain))
        return false;
    if (strain > 1)
        hold_back(pile, context);
    return !goes_back(pile, context, pile_rows_move(&pile->rows, context, pile->step.h));
}

/* ---- 3. The rows again ---- */

static void begin_second_half(Pile *pile, StepContext *context)
{
    bool has_drag = false;
    integrator_kick(&pile->step);
    for (const int *index = pile->forced; index < pile->forced + pile->forced_count; index++) {
        const double sluggishness = integrator_sluggishness(&pile->step, &context->bodies[*index]);
        has_drag |= sluggishness != 1;
        set_mass(pile, context, *index, sluggishness);
    }
    for (const int *index = pile->members, *end = index + pile->count; index < end; index++)
        pile->rows.blocks.velocities[*index] = lanes_of_vec3(context->bodies[*index].end_velocity);
    pile_rows_carry_on(&pile->rows, has_drag);
    begin_solve(pile, context, PILE_SECOND_HALF, pile->step.h);
}

/* ---- 4. The books ---- */

/* Returns whether the leg is kept. Bounces may block each other, as in a wedge. They then still
 * give energy in the shortest leg; or no impulses can make them, and the solver's error outgrows
 * all the energy that there is. That is a jam, and the leg is taken again without them. */
static bool balance(Pile *pile, StepContext *context)
{
    const BodyGroup *forced = &pile->step.group;
    const RowWork *work = &pile->rows.work;
    const Vec3 rounding = rounding_of(pile, context, false);
    for (const int *index = pile->members, *end = index + pile->count; index < end; index++) {
        Body *body = &context->bodies[*index];
        const Vec3 gain = vec3_sub(gain_of(pile, *index, body->end_velocity), rounding);
        pile->rows.probes[*index] = lanes_of_vec3(vec3_step(body->end_velocity, gain, 0.5));
        body->end_velocity = vec3_add(body->end_velocity, gain);
    }
    pile_rows_book(&pile->rows);
    const double energy = pile->kinetic + pile->idle + fabs(work->drives);
    double strain =
        strain_of_drift(positive_part(work->contacts) + fabs(work->rods), PILE_ERROR * energy);
    if (context->in.adapts && forces_attract(&context->in.forces) && pile->rows.blocks.count == 0)
        strain = greater(strain, strain_of_orbits(forced));
    if (context->in.adapts)
        strain = greater(strain, strain_of_springs(forced, PILE_ERROR));
    if (!pile->rows.is_jammed && (pile->iteration.gap > energy ||
                                  (strain > 1 && pile->pace.halvings == MOST_PILE_HALVINGS))) {
        pile->rows.is_jammed = true;
        pile->phase = PILE_START;
        return false;
    }
    if (goes_back(pile, context, strain))
        return false;
    pile->rows.is_jammed = false;
    context->ledger.rough_steps |= pile->rows.worst > ROUGH_STRAIN;
    context_book(context, integrator_work(&pile->step));
    pile->taken -= work->contacts;
    context_book(context, (Work){0, work->drives - motors_lent_energy(context, forced)});
    context->ledger.evaluations += pile->step.evaluations + pile->count - pile->forced_count;
    context->in.store->count = pile->first_reaction;
    for (int i = 0; i < pile->count; i++)
        context->bodies[pile->members[i]].state.reaction_count = 0;
    pile_rows_keep(&pile->rows, context, pile->step.h, pile->until);
    return true;
}

/* ---- 5. Easing ---- */

/* Returns whether there is anything to ease; a pile that is moving on can wait for its last leg.
 * The solver's velocities stand for the moves. Where a body belongs has nothing to do with its
 * mass, so here all are alike, and heavy balls on light ones are no harder than any others. */
static bool begin_easing(Pile *pile, StepContext *context)
{
    if (pile->rows.worst <= (pile->until < context->in.length ? 2 * EASED_FROM : EASED_FROM))
        return false;
    for (const int *index = pile->members; index < pile->members + pile->count; index++) {
        const Body *body = &context->bodies[*index];
        if (body->is_forced)
            set_mass(pile, context, *index, 1);
        pile->rows.blocks.masses[*index] *= body_has_motor(body) ? 0 : (float)body_mass(body);
        pile->rows.blocks.velocities[*index] = lanes_of(0);
    }
    pile_rows_aim_at_easing(&pile->rows, context);
    begin_solve(pile, context, PILE_EASING, 1);
    return true;
}

/* A body that is being eased out is not yet calm. Where there is no room for them all, balls are
 * left in each other rather than pushed into a fixture. */
static void ease(const Pile *pile, const StepContext *context)
{
    const Touches *near = &pile->near->touches;
    Lanes *moves = pile->rows.blocks.velocities;
    double excess = 1;
    for (const int *index = pile->members; index < pile->members + pile->count; index++) {
        const Body *body = &context->bodies[*index];
        excess = greater(excess, body_squared_speed(body, vec3_of_lanes(moves[*index])) /
                                     square(MOST_CORRECTION * pile->smallest));
    }
    const double share = 1 / sqrt(excess);
    for (const Touch *touch = near->items; touch < near->items + near->count; touch++) {
        const int index = touch_owner(touch);
        moves[index] *= (float)share_allowed(context, touch, context->bodies[index].end,
                                             vec3_scale(vec3_of_lanes(moves[index]), share));
    }
    for (const int *index = pile->members; index < pile->members + pile->count; index++) {
        Body *body = &context->bodies[*index];
        const Vec3 move = vec3_scale(vec3_of_lanes(moves[*index]), share);
        body->end = vec3_add(body->end, move);
        body->memory = body->is_forced ? KNOWS_NOTHING : KNOWS_PULL;
        if (body_squared_speed(body, move) > square(LAST_GIVE * CONTACT_GIVE * body->radius))
            body->state.calm_steps = 0;
        set_mass(pile, context, *index, 1);
    }
}

/* ---- Between legs ---- */

/* A ball whose time has come during the leg starts where it would have fallen to by now. */
static void give_births(Pile *pile, StepContext *context)
{
    for (; pile->next_birth < pile->listed_count; pile->next_birth++) {
        const int index = pile->listed[pile->next_birth];
        Body *body = &context->bodies[index];
        if (!body->is_unborn)
            continue;
        if (body->since > pile->until)
            return;
        const double late = pile->until - body->since;
        const Vec3 pull =
            vec3_of(vec_scale(context->in.forces.gravity, body->ball->gravity_scale), 0);
        body->start = vec3_step(body->start, vec3_step(body->velocity, pull, late / 2), late);
        body->velocity = vec3_step(body->velocity, pull, late);
        body->since = pile->until;
        body->legs++;
        bool is_blocked = false;
        for (int i = 0; i < pile->count && !is_blocked; i++)
            is_blocked = body_blocks_birth(context, pile->members[i], index);
        if (!is_blocked) {
            context_give_birth(context, index);
            add_member(pile, context, index, vec_length(context->in.forces.gravity));
        }
    }
}

static void end_leg(Pile *pile, StepContext *context)
{
    pace_keep(&pile->pace,
              &(KeptLeg){pile->step.since, pile->step.h, pile->strain, .has_rows = true},
              context->in.length);
    for (int i = 0; i < pile->count; i++) {
        Body *body = &context->bodies[pile->members[i]];
        const PackedBox box = body_is_plank(body)
                                  ? context_plank_box(context, body, body->since, pile->step.h, 0)
                                  : packed_segment(body->start.xy, body->end.xy, body->radius);
        pile->covered[i] = packed_join(pile->covered[i], box);
        body->state.pace = pile->pace;
        context_advance(context, body, pile->until);
    }
    give_births(pile, context);
    pile->step.since = pile->until;
    pile->phase = pile->until < context->in.length ? PILE_START : PILE_DONE;
    if (pile->phase == PILE_DONE)
        context->ledger.lost += positive_part(pile->taken);
}

void pile_advance(Pile *pile, StepContext *context)
{
    assert(pile->phase != PILE_DONE);
    if (pile->phase == PILE_START) {
        start_leg(pile, context);
        return;
    }
    if (!iteration_advance(&pile->iteration))
        return;
    if (pile->phase == PILE_FIRST_HALF) {
        if (take_move(pile, context))
            begin_second_half(pile, context);
    } else if (pile->phase == PILE_EASING) {
        ease(pile, context);
        end_leg(pile, context);
    } else if (balance(pile, context)) {
        if (!begin_easing(pile, context))
            end_leg(pile, context);
    }
}
