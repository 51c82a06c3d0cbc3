#include "physics/island/sleep.h"

/* A lone ball's contacts are solved to rounding, so it stops by itself, and may crawl for ever if
 * nothing stops it. A heap's may not be. One that is gathering speed is starting to topple. */
bool sleep_is_due(const StepContext *context, const int *members, int count, Calm calm)
{
    const double needed = sleep_steps_needed(context);
    double fastest = 0;
    bool moved = false;
    double gain = 0; /* J */
    for (int i = 0; i < count; i++) {
        const Ball *ball = &context->balls[members[i]];
        const Flight *flight = &context->flights[members[i]];
        if (sleep_calm_steps(ball, flight, calm.speed) < needed)
            return false;
        fastest = greater(fastest, squared_speed(ball, ball->centre.velocity, ball->spin));
        fastest = greater(fastest, squared_speed(ball, flight->end.velocity, flight->spin));
        moved |=
            vec_distance(flight->end.position, ball->centre.position) > flight_touch_gap(flight);
        gain += ball_kinetic(ball, flight->end.velocity, flight->spin) -
                ball_kinetic(ball, ball->centre.velocity, ball->spin);
    }
    return (fastest <= square(STILL_SPEED) && !moved) || (calm.is_heap && gain <= 0);
}
