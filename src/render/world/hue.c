#include "render/world/hue.h"

#include "base/array.h"

/* So many balls have a mean speed that holds steady. */
enum { FEWEST_IN_A_GAS = 8 };

/* The speed of a fall through half of the room. Without gravity, twice the root mean square of a
 * gas, which 2% of its balls exceed, or else the room's height in a second. */
double hue_top_speed(const World *world)
{
    const Stage *stage = world->stage;
    if (vec_square(stage->gravity) > 0)
        return sqrt(vec_length(stage->gravity) * stage->size.y);
    double squares = 0;
    for (int i = 0; i < world->ball_count; i++)
        squares += vec_square(world->balls[i].centre.velocity);
    if (world->ball_count < FEWEST_IN_A_GAS || squares == 0)
        return stage->size.y;
    return 2 * sqrt(squares / world->ball_count);
}

Color hue_at_speed(Color color, double share)
{
    /* All are in the colour cube, and can be seen on black and on white. */
    static const uint32_t RAMP[] = {0x5f5fff, 0x0087ff, 0x00afd7, 0x00af87, 0x5faf00,
                                    0xafaf00, 0xd7af00, 0xff8700, 0xff5f00, 0xff005f};
    if (color != INK_BY_SPEED)
        return color;
    return color_of_rgb(RAMP[(int)clamp(share * COUNT_OF(RAMP), 0, COUNT_OF(RAMP) - 1)]);
}
