#include "ui/session/poke.h"

static const double SHAKE_LEAN = 20; /* degrees either way from upright */

/* Of a burst's push, the part that is upward, so that balls on a floor leap rather than slide. */
static const double BURST_LIFT = 0.6;

typedef struct {
    Random *random;
    double speed; /* m/s, at most */
} Shake;

typedef struct {
    Vec2 centre;
    double reach; /* m at which the speed is halved */
    double speed; /* m/s at the centre */
    double lift;
} Burst;

double poke_speed(const Run *run, double distance)
{
    const double gravity = vec_length(run_world(run)->stage->gravity);
    return lesser(sqrt(greater(gravity, 1) * distance), SCENE_KEYS[SK_SPEED].rule.high);
}

static Vec2 gain_from_shake(const Ball *ball, void *context)
{
    (void)ball;
    const Shake *shake = context;
    const double angle = 90 + random_between(shake->random, -SHAKE_LEAN, SHAKE_LEAN);
    return vec_polar(shake->speed * random_between(shake->random, 0.6, 1), angle * DEGREE);
}

void poke_shake(Run *run)
{
    const Vec2 size = box_size(run->extent);
    Shake shake = {&run->random, poke_speed(run, 0.8 * lesser(size.x, size.y))};
    world_kick(run_world(run), gain_from_shake, &shake);
}

static Vec2 gain_from_burst(const Ball *ball, void *context)
{
    const Burst *burst = context;
    const Vec2 offset = vec_sub(ball->centre.position, burst->centre);
    const double distance = vec_length(offset);
    Vec2 push = distance > 0 ? vec_scale(offset, 1 / distance) : (Vec2){0, 1};
    push.y += burst->lift;
    return vec_scale(push, burst->speed / (1 + square(distance / burst->reach)));
}

void poke_burst(Run *run, Vec2 centre, double reach)
{
    const bool has_floor = run_world(run)->stage->gravity.y < 0;
    Burst burst = {centre, reach, poke_speed(run, 6 * reach), has_floor ? BURST_LIFT : 0};
    world_kick(run_world(run), gain_from_burst, &burst);
}
