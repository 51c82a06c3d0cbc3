#include "physics/step/commit.h"

#include "physics/island/free_flight.h"
#include "physics/island/pile.h"
#include "physics/island/sleep.h"

static inline void write_ball(Ball *ball, const Flight *flight, Calm calm)
{
    ball->calm_steps = sleep_calm_steps(ball, flight, calm.speed);
    ball->centre = flight->end;
    ball->spin = flight->spin;
    ball->angle = flight->angle;
    ball->in_pile = ball->asleep = false;
}

/* Returns whether the ball falls asleep. */
static bool commit_free_ball(StepContext *context, Ball *balls, int ball)
{
    Flight *flight = &context->flights[ball];
    const double h = context->length - flight->since;
    if (flight->only_falls)
        ballistic_finish(flight, h, &flight->end);
    free_flight_book(context, ball, h);
    const bool sleeps = balls[ball].calm_steps > 0 && sleep_is_due(context, &ball, 1, CALM_ALONE);
    write_ball(&balls[ball], flight, CALM_ALONE);
    balls[ball].cached_contacts = 0;
    if (sleeps)
        put_to_sleep(&balls[ball]);
    return sleeps;
}

/* The short way, for a ballistic ball that is too fast to be calm. False if it is not one. */
static inline bool commit_in_flight(Ball *restrict ball, const Flight *restrict flight,
                                    double step_length)
{
    const double h = step_length - flight->since;
    const Duo velocity = ballistic_velocity(flight, h);
    if (!flight->only_falls || duo_dot(velocity, velocity) < square(CALM_SPEED))
        return false;
    ballistic_finish(flight, h, &ball->centre);
    ball->spin = flight->spin;
    ball->angle = flight->angle + flight->spin * h;
    ball->calm_steps = ball->cached_contacts = 0;
    return true;
}

static int commit_free_balls(Workspace *work, Ball *balls, const int *list, int count)
{
    const Flight *flights = work->context.flights;
    const double length = work->context.length;
    int sleepers = 0;
    for (const int *ball = list; ball < list + count; ball++) {
        const Flight *flight = &flights[*ball];
        if (flight->regime == REGIME_FREE && !commit_in_flight(&balls[*ball], flight, length))
            sleepers += commit_free_ball(&work->context, balls, *ball);
    }
    return sleepers;
}

static Calm calm_of_pile(const Island *island)
{
    return (Calm){island->is_easing ? 0 : sleep_calm_speed(island->stir, island->member_count),
                  true};
}

/* Such a pile has borne its weight for only the end of the step. Its old forces are then a better
 * guess than its impulses, with which a deep one would slump. */
static bool has_just_woken(const Island *island, const Ball *balls)
{
    int sleepers = 0;
    for (int i = 0; island->since > 0 && i < island->member_count; i++)
        sleepers += balls[island->members[i]].asleep;
    return 2 * sleepers > island->member_count;
}

static void remember_forces(const Workspace *work, const Island *island, Ball *balls,
                            ContactCache *caches)
{
    for (int i = 0; i < island->contact_count; i++)
        cache_store(caches, balls, &island->contacts[i].touch, island->contacts[i].total);
    if (island->regime == REGIME_PILE)
        pile_remember(&work->context, &work->solver, island, balls, caches);
}

static int commit_island(const Workspace *work, const Island *island, Ball *balls,
                         ContactCache *caches)
{
    const StepContext *context = &work->context;
    const bool is_pile = island->regime == REGIME_PILE;
    const int pressures = is_pile ? 0 : contacts_pressures(island->contacts, island->contact_count);
    const bool too_dear =
        island->is_dear || pressures * PATIENCE_PER_CONTACT > context_patience(context);
    const Calm calm = is_pile ? calm_of_pile(island) : (Calm){CALM_SPEED, pressures > 0};
    const bool keeps_caches = is_pile && has_just_woken(island, balls);
    const bool sleeps = sleep_is_due(context, island->members, island->member_count, calm);
    for (int i = 0; i < island->member_count; i++) {
        Ball *ball = &balls[island->members[i]];
        const Flight *flight = &context->flights[island->members[i]];
        write_ball(ball, flight, calm);
        if (!keeps_caches)
            ball->cached_contacts = 0;
        ball->in_pile = too_dear || (is_pile && (sleeps || flight->stays_in_pile));
        if (sleeps)
            put_to_sleep(ball);
    }
    if (!keeps_caches)
        remember_forces(work, island, balls, caches);
    return sleeps ? island->member_count : 0;
}

/* A stalled plank tries again at the next step. One with no stops forgets its whole turns, which
 * would cost its angle digits. */
static void finish_hinges(Workspace *work)
{
    StepContext *context = &work->context;
    for (int ball = first_hinge(&context->forces); ball < context->forces.ball_count; ball++) {
        Flight *flight = &context->flights[ball];
        if (flight->regime == REGIME_ASLEEP)
            continue;
        if (ball_is_driven(&context->balls[ball])) {
            const double drive = stage_plank_of(context->stage, &context->balls[ball])->pivot.spin;
            context_book_drive(context, ball);
            flight->end.velocity.x = context->balls[ball].reversed ? -drive : drive;
            flight->end.memory = KNOWS_NOTHING;
        }
        if (fabs(flight->end.position.x) > 2 * PI && context_search(context, ball, NULL) == 0)
            flight->end.position.x = fmod(flight->end.position.x, 2 * PI);
    }
}

static void write_wells(const StepContext *context, Ball *balls)
{
    for (int ball = 0; ball < context->forces.ball_count; ball++) {
        if (context->flights[ball].regime != REGIME_ASLEEP)
            balls[ball].well = context->flights[ball].well;
    }
}

int commit_step(Workspace *work, Ball *balls, ContactCache *caches)
{
    finish_hinges(work);
    if (work->context.forces.attractor_count > 0)
        write_wells(&work->context, balls);
    /* They stay awake at least until they share an island with whatever woke them. */
    for (int i = 0; i < work->woken.count; i++)
        balls[work->woken.balls[i]].calm_steps = 0;
    const BallGrid *awake = &work->broad.awake;
    int sleepers = commit_free_balls(work, balls, awake->balls, awake->grid.count) +
                   commit_free_balls(work, balls, work->woken.balls, work->woken.count);
    for (int i = 0; i < work->islands.count; i++) {
        if (work->islands.items[i].regime != REGIME_FREE)
            sleepers += commit_island(work, &work->islands.items[i], balls, caches);
    }
    return sleepers;
}
