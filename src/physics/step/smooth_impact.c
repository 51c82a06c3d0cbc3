#include "physics/step/smooth_impact.h"

#include "physics/island/free_flight.h"
#include "physics/island/narrow_phase.h"
#include "physics/step/forecast.h"
#include "physics/step/single_impact.h"

/* The contact law, with only its normal part. */
typedef struct {
    double bounce;
    double mass;     /* kg; the reduced mass of the two */
    double approach; /* m/s */
    Vec2 normal;     /* from b to a */
} Blow;

static inline bool is_plain(const Workspace *work, const Flight *flight)
{
    return flight_is_ballistic(flight) && !is_over_budget(work, flight);
}

static inline void launch(StepContext *context, Flight *flight, Duo velocity)
{
    duo_store(&flight->path.velocity, velocity);
    free_flight_check(context, flight);
}

static void record(StepContext *context, int a, int b, const Blow *blow)
{
    Contact contact = {.touch = touch_of_balls(context, a, b)};
    contact.normal = vec_scale(blow->normal, contact.touch.ball == a ? 1 : -1);
    contact_record(context, &contact, blow->approach,
                   (1 + blow->bounce) * blow->approach * blow->mass);
}

/* Each ball's new leg counts as two evaluations, as in free_flight_fall. */
static inline void book(Workspace *work, int a, int b, Blow blow)
{
    StepContext *context = &work->context;
    context->flights[a].knocks += blow.bounce < 1;
    context->flights[b].knocks += blow.bounce < 1;
    context->ledger.lost += (1 - square(blow.bounce)) * blow.mass * square(blow.approach) / 2;
    context->ledger.impacts++;
    context->ledger.evaluations += 4;
    work->work += 2;
    if (context->log)
        record(context, a, b, &blow);
}

/* For balls that have been cut short. As in single_impact, the bounce is taken back if the search
 * that follows it finds a third thing touching. */
static inline bool bounce_apart(Workspace *work, int a, int b, double bounce)
{
    StepContext *context = &work->context;
    Flight *first = &context->flights[a];
    Flight *second = &context->flights[b];
    const Duo before[] = {duo_load(&first->path.velocity), duo_load(&second->path.velocity)};
    const Duo offset = duo_load(&first->path.start) - duo_load(&second->path.start);
    const double squared = duo_dot(offset, offset);
    const double closing = duo_dot(offset, before[1] - before[0]); /* m²/s */
    const double distance = sqrt(squared);
    if (distance - first->radius - second->radius > flight_touch_gap(first) ||
        closing <= LASTING_SPEED * distance)
        return false;
    const double masses[] = {context->balls[a].mass, context->balls[b].mass};
    const double total = masses[0] + masses[1];
    const Duo change = offset * ((1 + bounce) * closing / squared); /* of the relative velocity */
    launch(context, first, before[0] + change * (masses[1] / total));
    launch(context, second, before[1] - change * (masses[0] / total));
    if (forecast_parting(work, a, b) > 0) {
        launch(context, first, before[0]);
        launch(context, second, before[1]);
        return false;
    }
    const Duo normal = offset / distance;
    book(work, a, b,
         (Blow){
             bounce, masses[0] * (masses[1] / total), closing / distance, {normal[0], normal[1]}});
    return true;
}

bool smooth_impact(Workspace *work, int a, int b)
{
    const StepContext *context = &work->context;
    if (!is_plain(work, &context->flights[a]) || !is_plain(work, &context->flights[b]))
        return false;
    const Ball *first = &context->balls[a];
    const Ball *second = &context->balls[b];
    const Surface surface = surface_between(&first->surface, &second->surface);
    if (surface.friction > 0 || surface.rolling > 0 || surface.bounce == 0 ||
        first->gravity_scale != second->gravity_scale)
        return false;
    ballistic_cut(&context->flights[a], context->now);
    ballistic_cut(&context->flights[b], context->now);
    return bounce_apart(work, a, b, surface.bounce);
}
