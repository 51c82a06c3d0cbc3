#include "render/world/picture.h"

#include "base/array.h"
#include "render/world/linkage.h"
#include "render/world/pen.h"
#include "render/world/scenery.h"

/* With more balls than this, those that are smaller than a cell shade it by their number. */
enum { CROWD = 100 };

/* The balls of a cloth are drawn at this share of their size, so that its threads show. */
static const double KNOT_SIZE = 0.3;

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

void picture_stage(const Pane *pane, const Camera *camera, const World *world, int diagrammed)
{
    for (const Link *link = world->links; link < world->links + world->link_count; link++) {
        if (link->kind != LINK_FORCE || link->ball != diagrammed)
            linkage_draw(pane, camera, world, link, INK_DEFAULT);
    }
    for (int i = 0; i < world->link_count; i++)
        linkage_anchor(pane, camera, &world->links[i]);
    scenery_draw(pane, camera, world);
}

/* rad. A block lies flat on the nearest surface, and comes level as it leaves that. */
static double tilt_of(const World *world, const Ball *block)
{
    Separation nearest = {.normal = {0, 1}, .gap = block->radius};
    for (int i = 0; i < world->stage->fixture_count; i++) {
        const Fixture fixture = world_fixture(world, i);
        const Separation apart =
            fixture_separation(&fixture, block->centre.position, block->radius);
        if (fixture.kind != FIXTURE_ATTRACTOR && apart.gap < nearest.gap)
            nearest = apart;
    }
    const double slope = remainder(atan2(nearest.normal.y, nearest.normal.x), PI / 2);
    return slope * clamp(1 - nearest.gap / block->radius, 0, 1);
}

static DiscKind kind_of(const World *world, int index)
{
    if (linkage_is_bead(&world->balls[index]))
        return linkage_is_in_cloth(world, index) ? DISC_KNOT : DISC_BEAD;
    return world->ball_count > CROWD ? DISC_GRAIN : DISC_BALL;
}

void picture_ball(const Pane *pane, const Camera *camera, const World *world, int index,
                  double top_speed)
{
    const Ball *ball = &world->balls[index];
    const Color color = hue_at_speed(ball->color, vec_length(ball->centre.velocity) / top_speed);
    const Pen pen = {pane, camera, {.ink = {.color = color, .layer = LAYER_BALL}}};
    const DiscKind kind = kind_of(world, index);
    const double radius = ball->radius * (kind == DISC_KNOT ? KNOT_SIZE : 1);
    if (ball->is_block) /* of a crowd, each would have to search the whole stage */
        pen_round(&pen, SHAPE_BLOCK, kind, ball->centre.position, radius,
                  kind == DISC_GRAIN ? 0 : tilt_of(world, ball));
    else
        pen_disc(&pen, kind, ball->centre.position, radius, ball->angle);
}

void picture_balls(const Pane *pane, const Camera *camera, const World *world)
{
    const double top_speed = hue_top_speed(world);
    for (int i = 0; i < world->ball_count; i++)
        picture_ball(pane, camera, world, i, top_speed);
}
