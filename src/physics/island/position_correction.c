#include "physics/island/position_correction.h"

#include "physics/island/narrow_phase.h"

static bool is_out_of_place(const StepContext *context, const Contact *contact)
{
    const Flight *flight = &context->flights[contact->touch.ball];
    if (contact_is_rod(contact))
        return fabs(contact->gap) > ROD_SLACKS * flight->slack;
    return contact->gap < -flight_touch_gap(flight);
}

/* By what factor the solved moves are too large. Pulling on a rod also moves its balls sideways,
 * and too hard a pull would fold a chain into a zigzag. */
static double excess_of(const StepContext *context, const Island *island,
                        const ContactProblem *problem, double errors)
{
    double excess = 1;
    for (int i = 0; i < island->member_count; i++) {
        const Body *body = &context->bodies[island->members[i]];
        const double move = vec_length(body->velocity);
        if (move > greater(CORRECTION_LEVERAGE * errors, HARMLESS_CORRECTION))
            return INFINITY;
        excess = greater(excess, move / (MOST_CORRECTION * body->radius));
    }
    for (const Contact *contact = problem->contacts; contact < problem->contacts + problem->count;
         contact++) {
        if (contact->mass.normal > 0)
            excess = greater(excess, 2 * fabs(contact->curvature * contact->total.normal) /
                                         contact->mass.normal);
    }
    return excess;
}

/* The solver's velocities stand for the moves, as if they took a second. */
void correct_exact(StepContext *context, IslandSolver *solver, const Island *island)
{
    double errors = 0; /* m */
    for (int i = 0; i < island->contact_count; i++) {
        if (is_out_of_place(context, &island->contacts[i]))
            errors += fabs(island->contacts[i].gap);
    }
    if (errors == 0)
        return;
    const ContactProblem problem = projection_begin(context, solver, island);
    for (int i = 0; i < problem.count; i++)
        problem.contacts[i].target.normal = -problem.contacts[i].gap;
    if (!contacts_solve(&solver->direct, &problem))
        return; /* it is wedged, and there is nowhere better */
    const double excess = excess_of(context, island, &problem, errors);
    if (excess == INFINITY)
        return;
    for (int i = 0; i < island->member_count; i++) {
        const int ball = island->members[i];
        Particle *end = &context->flights[ball].end;
        end->position = vec_step(end->position, context->bodies[ball].velocity, 1 / excess);
        end->memory = KNOWS_NOTHING;
    }
}

/* The lighter ball moves the more, so that the centre of mass stays where it is. */
void correct_link(const StepContext *context, const Touch *touch, Separation apart)
{
    const Link *link = touch_link(context, touch);
    const double slop = LINK_SLOP * link->length;
    const double stretch = positive_part(-apart.gap - slop) -
                           (link->kind == LINK_ROD ? positive_part(apart.gap - slop) : 0);
    const double own = context->bodies[touch->ball].inverse_mass;
    const double share = own / (own + context->bodies[touch->other].inverse_mass);
    Particle *end = &context->flights[touch->ball].end;
    end->position = vec_step(end->position, apart.normal, stretch * share);
    if (touch->other != NO_BALL) {
        end = &context->flights[touch->other].end;
        end->position = vec_step(end->position, apart.normal, stretch * (share - 1));
    }
}

void correct_joints(StepContext *context, IslandSolver *solver, const Island *island)
{
    bool has_rods = false;
    for (int i = 0; i < island->contact_count; i++)
        has_rods |= contact_is_rod(&island->contacts[i]);
    if (!has_rods)
        return;
    /* One at a time mends large errors safely; all at once then mends what is left. */
    for (int round = 0; round < ROD_CORRECTION_ROUNDS; round++) {
        for (const Contact *rod = island->contacts; rod < island->contacts + island->contact_count;
             rod++) {
            if (contact_is_rod(rod))
                correct_link(context, &rod->touch, touch_nearest(context, &rod->touch, AT_END));
        }
    }
    for (int i = 0; i < island->contact_count; i++)
        contact_move_to_end(context, &island->contacts[i]);
    correct_exact(context, solver, island);
}

enum { MOST_NEAR_HINGES = 4 };

/* The fixtures round one ball. */
typedef struct {
    const Fixture *all;
    const int *indices;
    int fixed_count;
    Fixture hinged[MOST_NEAR_HINGES]; /* as they end the step */
    int count;                        /* of both */
    double radius;                    /* m; the ball's, less the overlap that it may keep */
} Surroundings;

static Separation separation_from(const Surroundings *near, int index, Vec2 centre)
{
    const Fixture *fixture = index < near->fixed_count ? &near->all[near->indices[index]]
                                                       : &near->hinged[index - near->fixed_count];
    return fixture_separation(fixture, centre, near->radius);
}

static void add_hinges(const StepContext *context, Surroundings *near, Vec2 centre, double reach)
{
    for (int hinge = first_hinge(&context->forces);
         hinge < context->forces.ball_count && near->count - near->fixed_count < MOST_NEAR_HINGES;
         hinge++) {
        const Flight *flight = &context->flights[hinge];
        if (vec_square(vec_sub(centre, context_pivot(context, hinge))) >
            square(flight->radius + reach))
            continue;
        const Fixture plank = fixture_turned(stage_plank_of(context->stage, &context->balls[hinge]),
                                             context_pivot(context, hinge),
                                             flight_position_at(flight, context->length).x);
        if (fixture_separation(&plank, centre, reach).gap < 0)
            near->hinged[near->count++ - near->fixed_count] = plank;
    }
}

static double worst_overlap(const Surroundings *near, Vec2 centre)
{
    double worst = 0;
    for (int i = 0; i < near->count; i++)
        worst = greater(worst, -separation_from(near, i, centre).gap);
    return worst;
}

static Vec2 pushed_out(const Surroundings *near, Vec2 centre)
{
    for (int round = 0; round < int_min(near->count * 2 - 1, CORRECTION_ROUNDS); round++) {
        for (int i = 0; i < near->count; i++) {
            const Separation apart = separation_from(near, i, centre);
            centre = vec_step(centre, apart.normal, greater(-apart.gap, 0));
        }
    }
    return centre;
}

static inline Vec2 within(Vec2 point, Vec2 origin, double distance)
{
    const Vec2 offset = vec_sub(point, origin);
    if (vec_square(offset) <= square(distance))
        return point;
    return vec_step(origin, offset, distance / vec_length(offset));
}

Vec2 correct_position(const StepContext *context, double radius, Vec2 arrived, Vec2 eased)
{
    const Stage *stage = context->stage;
    const double most = MOST_CORRECTION * radius;
    const Box box = box_around(arrived, radius + most);
    Surroundings near; /* not zeroed: the planks' places are most of it, and seldom needed */
    near.all = stage->fixtures;
    near.indices = context->found;
    near.count = near.fixed_count = stage_search_solids(stage, &box, context->found);
    near.radius = radius * (1 - PILE_SLOP);
    add_hinges(context, &near, arrived, radius + most);
    const Vec2 cleared = within(pushed_out(&near, within(eased, arrived, most)), arrived, most);
    /* A wedged ball stays put rather than go deeper into anything. */
    const bool worse = worst_overlap(&near, cleared) > worst_overlap(&near, arrived) + SLACK;
    return worse ? arrived : cleared;
}

void correct_from_fixtures(const StepContext *context, const int *balls, int count)
{
    const Stage stage = *context->stage; /* a copy, which the compiler can keep in registers */
    for (int i = 0; i < count; i++) {
        Flight *flight = &context->flights[balls[i]];
        if (flight->is_hinge)
            continue;
        const double most = MOST_CORRECTION * flight->radius;
        const Vec2 arrived = flight_position_at(flight, context->length);
        const Box box = box_around(arrived, flight->radius + most);
        flight->end.position =
            stage_is_clear(&stage, box_pack(box))
                ? within(flight->end.position, arrived, most)
                : correct_position(context, flight->radius, arrived, flight->end.position);
    }
}
