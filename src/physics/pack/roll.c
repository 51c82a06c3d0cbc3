#include "physics/pack/roll.h"

/* Nothing but gravity and contacts acts on it. */
static inline bool is_plain(const Ball *ball)
{
    return ball->first_link == NO_LINK && !ball->is_hinge && !ball->ghost &&
           ball->gravity_scale == 1 && ball->drag + ball->air == 0;
}

static inline void enrol(Roll *roll, BallGrid *filed, Ball *balls, int index, double h)
{
    Ball *ball = &balls[index];
    const PackedBox box = box_of_reach(ball, h);
    filed->balls[roll->count] = index;
    filed->grid.boxes[roll->count++] = box;
    ball->packed = -1;
    roll->bounds = packed_join(roll->bounds, box);
    roll->travel += vec_square(ball->centre.velocity) * square(h / ball->radius);
    roll->smallest = lesser(roll->smallest, ball->radius);
    roll->largest = greater(roll->largest, ball->radius);
    roll->lightest = lesser(roll->lightest, ball->mass);
    roll->heaviest = greater(roll->heaviest, ball->mass);
    roll->all_plain &= is_plain(ball);
}

static bool is_fit(const Roll *roll, int piled)
{
    return piled >= PACK_FEWEST && roll->all_plain && roll->count - piled <= PACK_LOOSE * piled &&
           roll->largest <= PACK_SIZES * roll->smallest &&
           roll->heaviest <= PACK_MASSES * roll->lightest &&
           roll->travel <= roll->count * square(PACK_TRAVEL);
}

bool roll_call(Roll *roll, const StepContext *context, BallGrid *filed, Ball *balls)
{
    const int count = context->forces.ball_count;
    const double h = context->length;
    *roll = (Roll){
        .bounds = PACKED_EMPTY, .smallest = INFINITY, .lightest = INFINITY, .all_plain = true};
    for (int i = 0; i < count; i++) {
        if (balls[i].in_pile && !balls[i].asleep)
            enrol(roll, filed, balls, i, h);
    }
    const int piled = roll->count;
    for (int before = 0; before < roll->count && is_fit(roll, piled);) {
        before = roll->count;
        for (int i = 0; i < count; i++) {
            if (balls[i].packed)
                continue;
            const PackedBox box = box_of_reach(&balls[i], h);
            if (packed_overlaps(box, roll->bounds))
                enrol(roll, filed, balls, i, h);
        }
    }
    return is_fit(roll, piled);
}
