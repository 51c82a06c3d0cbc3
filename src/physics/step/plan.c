#include "physics/step/plan.h"

#include "physics/island/free_flight.h"
#include "physics/island/narrow_phase.h"

enum { BURST = 32 }; /* balls */

/* The part of starting a flight that every step must do. `extent` is the stage's, in metres. */
static inline void restart_flight(Flight *restrict flight, const Ball *restrict ball, double extent)
{
    const Duo far = duo_magnitude(duo_load(&ball->centre.position));
    flight->path.start = ball->centre.position;
    flight->path.velocity = ball->centre.velocity;
    flight->since = 0;
    flight->slack = SLACK + SLACK_PER_METRE * (far[0] + far[1] + extent);
    flight->legs = flight->knocks = 0;
    flight->spin = ball->spin;
    flight->angle = ball->angle;
}

static inline void start_flight(Flight *restrict flight, const Ball *restrict ball, double extent,
                                Regime regime)
{
    restart_flight(flight, ball, extent);
    flight->path.bend = (Vec2){0, 0};
    flight->radius = ball->radius;
    flight->island = NO_ISLAND;
    flight->regime = regime;
    flight->ghost = ball->ghost;
    flight->is_hinge = ball->is_hinge;
    flight->is_soft = regime == REGIME_PILE;
    flight->only_falls = flight->jammed = flight->stays_in_pile = false;
    flight->supports = 0;
    flight_recall(flight, &ball->centre);
}

void plan_enrol(Workspace *work)
{
    work->context.out_of_memory =
        !broad_phase_enrol(&work->broad, work->context.balls, work->context.forces.ball_count);
    const StepContext *context = &work->context;
    for (int i = 0; i < work->broad.awake.grid.count; i++)
        context->flights[work->broad.awake.balls[i]].only_falls = false; /* so none is resumed */
    for (int i = 0; i < work->broad.asleep.grid.count; i++) {
        const int ball = work->broad.asleep.balls[i];
        start_flight(&context->flights[ball], &context->balls[ball], context->stage->extent,
                     REGIME_ASLEEP);
    }
}

/* A flight that ended the last step ballistic needs little more than a new start. This plans and
 * bounds those among the awake ids from `first` to `end - 1`, lists the other ids, and returns
 * their number. */
static int resume_balls(Workspace *work, int first, int end, int *others)
{
    const int *awake = work->broad.awake.balls;
    PackedBox *boxes = work->broad.awake.grid.boxes;
    const Ball *balls = work->context.balls;
    Flight *flights = work->context.flights;
    const double extent = work->context.stage->extent;
    const double length = work->context.length;
    double fastest = 0; /* m²/s² */
    int count = 0;
    for (int id = first; id < end; id++) {
        const Ball *ball = &balls[awake[id]];
        Flight *flight = &flights[awake[id]];
        if (!flight_is_ballistic(flight)) {
            others[count++] = id;
            continue;
        }
        restart_flight(flight, ball, extent);
        const Duo velocity = ballistic_velocity(flight, length);
        fastest = greater(fastest, duo_dot(velocity, velocity));
        boxes[id] = packed_sweep(&flight->path, length, flight->radius + flight_touch_gap(flight));
    }
    work->context.diverged |= fastest > square(DIVERGED_SPEED);
    work->context.ledger.evaluations += end - first - count;
    return count;
}

/* Starts the balls with the given ids. Lists those that need the integrator, and returns their
 * number. Those that cannot be free keep a straight path until their island is solved. */
static int start_balls(Workspace *work, const int *ids, int count, int *free_balls)
{
    StepContext *context = &work->context;
    const int *awake = work->broad.awake.balls;
    const Ball *balls = context->balls;
    Flight *flights = context->flights;
    const double extent = context->stage->extent;
    const bool attract = context->forces.attraction != 0;
    const bool may_fall = ballistic_is_possible(context->integrator, &context->forces);
    int left = 0;
    for (int i = 0; i < count; i++) {
        const int ball = awake[ids[i]];
        const bool in_pile = balls[ball].in_pile;
        start_flight(&flights[ball], &balls[ball], extent, in_pile ? REGIME_PILE : REGIME_FREE);
        if (attract) {
            touches_add(context, &work->touches, touch_joining(ball, awake[0]));
        } else if (in_pile) {
            islands_enlist(&work->islands, ball);
        } else if (may_fall && ballistic_suits(&balls[ball])) {
            flights[ball].only_falls = true;
            free_flight_fall(context, ball);
        } else if (!balls[ball].tied) {
            free_balls[left++] = ball;
        }
    }
    return left;
}

static void bound_balls(Workspace *work, const int *ids, int count)
{
    const BroadPhase broad = work->broad; /* a copy, which the compiler can keep in registers */
    const Flight *flights = work->context.flights;
    const Ball *balls = work->context.balls;
    for (int i = 0; i < count; i++) {
        const int ball = broad.awake.balls[ids[i]];
        broad.awake.grid.boxes[ids[i]] =
            broad_phase_first_box(&broad, &flights[ball], &balls[ball]);
    }
}

static void list_if_exposed(Workspace *work, int id)
{
    const int ball = work->broad.awake.balls[id];
    const PackedBox near = work->broad.awake.grid.boxes[id];
    const Box box = box_unpack(near);
    if (packed_overlaps(work->broad.asleep_bounds, near) ||
        context_search(&work->context, ball, &box) > 0)
        work->exposed.balls[work->exposed.count++] = ball;
}

/* Most balls are inside the walls, and clear of one box round all the fixtures and sleepers. A
 * hinge is not, as its circle is part of the fixtures' bounds. */
static void list_exposed(Workspace *work, int first, int end)
{
    const Stage *stage = work->context.stage;
    const PackedBox room = stage->room;
    const PackedBox things = packed_join(stage->packed_bounds, work->broad.asleep_bounds);
    const PackedBox *boxes = work->broad.awake.grid.boxes;
    for (int id = first; id < end; id++) {
        if (!packed_surrounds(room, boxes[id]) || packed_overlaps(things, boxes[id]))
            list_if_exposed(work, id);
    }
}

/* Short loops overlap better than one long one, and a burst stays in the cache between them. */
void plan_balls(Workspace *work, int first, int end)
{
    for (int from = first; from < end; from += BURST) {
        int ids[BURST];
        int free_balls[BURST];
        const int count = resume_balls(work, from, int_min(from + BURST, end), ids);
        if (count == 0)
            continue;
        free_flight_plan_all(&work->context, free_balls, start_balls(work, ids, count, free_balls));
        bound_balls(work, ids, count);
    }
    list_exposed(work, first, end);
}
