/* Four rows at once, in single precision, for the iterative solver. Each function here is the one
 * of the same name in row.h, lane by lane.
 *
 * No two lanes of a block share a body. An empty lane has the ground at both ends. */
#ifndef PHYSICS_ROW_BLOCK_H
#define PHYSICS_ROW_BLOCK_H

#include "physics/body/lanes.h"
#include "physics/solver/row.h"

typedef struct {
    Lanes normal, slide, roll;
} LaneAxes;

/* Four numbers for the body at one end of each row. */
typedef struct {
    Lanes x, y, z, w;
} LaneEnds;

/* What only the rows of planks, belts and pulleys have. */
typedef struct {
    Lanes back_x, back_y, lever, belt, most_grip;
    Lanes xy, yy; /* of b's inverse mass */
    Lanes slip;   /* m/s per N s of the normal impulse */
} BlockExtras;

typedef struct {
    int a[LANES], b[LANES];
    Lanes normal_x, normal_y, arm, rim;
    Lanes least, most, friction, rolling;
    /* The normal target is target - bend slip², so that a link's follows its chord. The others are
     * 0. */
    Lanes target, bend;
    LaneAxes total, mass;
    Lanes grip_roll_mass, coupling;
    Lanes inverse_mass[2], inverse_moment[2]; /* of a and of b */
    LaneAxes before;                          /* the total, before the solver's last sweep */
    int extras; /* an index, or NO_EXTRAS: then `back` is minus the normal, and b is a ball */
    int run;    /* so many blocks from this one on share no body, and all or none have extras */
    Partner partners[LANES];
} RowBlock;

enum {
    NO_EXTRAS = -1,
    GROUNDS = 4 * LANES, /* indices below 0, so that its rows need not wait for each other */
};

/* The blocks of one problem, and its bodies. */
typedef struct {
    RowBlock *items;
    int count, capacity;
    BlockExtras *extras;
    int extra_count, extra_capacity;
    bool rolls; /* some row resists rolling */
    bool has_rods;
    /* By body, from -GROUNDS. */
    Lanes *velocities; /* x, y and spin */
    Lanes *masses;     /* as in a Mover: xx, the inverse moment, xy and yy */
} RowBlocks;

static inline Lanes lanes_of_vec3(Vec3 v)
{
    return lanes_of_duos(v.xy, (Duo){v.angle, 0});
}

static inline Vec3 vec3_of_lanes(Lanes lanes)
{
    return (Vec3){.xy = {lanes[0], lanes[1]}, lanes[2]};
}

static inline Lanes lanes_of_masses(const Mover *mover)
{
    return (Lanes){(float)mover->xx, (float)mover->inverse_moment, (float)mover->xy,
                   (float)mover->yy};
}

static inline LaneAxes lane_axes_step(LaneAxes from, LaneAxes direction, Lanes amount)
{
    return (LaneAxes){from.normal + direction.normal * amount,
                      from.slide + direction.slide * amount, from.roll + direction.roll * amount};
}

static inline LaneAxes lane_axes_less(LaneAxes a, LaneAxes b)
{
    return (LaneAxes){a.normal - b.normal, a.slide - b.slide, a.roll - b.roll};
}

static inline const BlockExtras *block_extras(const RowBlocks *blocks, const RowBlock *block)
{
    return block->extras == NO_EXTRAS ? NULL : &blocks->extras[block->extras];
}

/* These transpose: a body's numbers are one vector, and so is the x of four bodies. */

ALWAYS_INLINE LaneEnds lane_ends_of(Lanes a, Lanes b, Lanes c, Lanes d)
{
    const Lanes ab = SHUFFLE(a, b, 0, 4, 1, 5);
    const Lanes cd = SHUFFLE(c, d, 0, 4, 1, 5);
    const Lanes ab_rest = SHUFFLE(a, b, 2, 6, 3, 7);
    const Lanes cd_rest = SHUFFLE(c, d, 2, 6, 3, 7);
    return (LaneEnds){SHUFFLE(ab, cd, 0, 1, 4, 5), SHUFFLE(ab, cd, 2, 3, 6, 7),
                      SHUFFLE(ab_rest, cd_rest, 0, 1, 4, 5), SHUFFLE(ab_rest, cd_rest, 2, 3, 6, 7)};
}

ALWAYS_INLINE LaneEnds lanes_gather(const Lanes *by_body, const int *bodies)
{
    return lane_ends_of(by_body[bodies[0]], by_body[bodies[1]], by_body[bodies[2]],
                        by_body[bodies[3]]);
}

/* Adds x, y and z times the sign, which is 1 or -1. What it does to the fourth means nothing. */
ALWAYS_INLINE void lanes_scatter(Lanes *by_body, const int *bodies, LaneEnds ends, float sign)
{
    const Lanes low = SHUFFLE(ends.x, ends.y, 0, 4, 1, 5);
    const Lanes high = SHUFFLE(ends.x, ends.y, 2, 6, 3, 7);
    by_body[bodies[0]] += sign * SHUFFLE(low, ends.z, 0, 1, 4, 4);
    by_body[bodies[1]] += sign * SHUFFLE(low, ends.z, 2, 3, 5, 5);
    by_body[bodies[2]] += sign * SHUFFLE(high, ends.z, 0, 1, 6, 6);
    by_body[bodies[3]] += sign * SHUFFLE(high, ends.z, 2, 3, 7, 7);
}

/* `extras` may be NULL here and below. Where the compiler knows that, it drops their terms. */
ALWAYS_INLINE LaneAxes block_speeds_at(const RowBlock *block, const BlockExtras *extras, LaneEnds a,
                                       LaneEnds b)
{
    const Lanes rims = a.z * block->arm + b.z * block->rim;
    if (!extras) {
        const Lanes x = a.x - b.x;
        const Lanes y = a.y - b.y;
        return (LaneAxes){x * block->normal_x + y * block->normal_y,
                          y * block->normal_x - x * block->normal_y - rims, a.z - b.z};
    }
    return (LaneAxes){(a.x * block->normal_x + b.x * extras->back_x) +
                          (a.y * block->normal_y + b.y * extras->back_y) - b.z * extras->lever,
                      (a.y * block->normal_x + b.y * extras->back_x) -
                          (a.x * block->normal_y + b.x * extras->back_y) - rims - extras->belt,
                      a.z - b.z};
}

ALWAYS_INLINE LaneAxes block_speeds(const RowBlocks *blocks, const RowBlock *block,
                                    const Lanes *velocities)
{
    return block_speeds_at(block, block_extras(blocks, block), lanes_gather(velocities, block->a),
                           lanes_gather(velocities, block->b));
}

/* The velocity that an impulse gives to a, and that it takes from b. */
ALWAYS_INLINE void block_respond(const RowBlock *block, const BlockExtras *extras, LaneAxes impulse,
                                 LaneEnds *a, LaneEnds *b)
{
    const Lanes x = block->normal_x * impulse.normal - block->normal_y * impulse.slide;
    const Lanes y = block->normal_y * impulse.normal + block->normal_x * impulse.slide;
    *a = (LaneEnds){x * block->inverse_mass[0], y * block->inverse_mass[0],
                    .z = (impulse.roll - impulse.slide * block->arm) * block->inverse_moment[0]};
    *b = (LaneEnds){x * block->inverse_mass[1], y * block->inverse_mass[1],
                    .z = (impulse.roll + impulse.slide * block->rim) * block->inverse_moment[1]};
    if (!extras)
        return;
    const Lanes back_x = extras->back_y * impulse.slide - extras->back_x * impulse.normal;
    const Lanes back_y = -extras->back_y * impulse.normal - extras->back_x * impulse.slide;
    b->x = back_x * block->inverse_mass[1] + back_y * extras->xy;
    b->y = back_x * extras->xy + back_y * extras->yy;
    b->z += impulse.normal * extras->lever * block->inverse_moment[1];
}

ALWAYS_INLINE void block_give(const RowBlock *block, const BlockExtras *extras, Lanes *velocities,
                              LaneAxes impulse)
{
    LaneEnds gain;
    LaneEnds loss;
    block_respond(block, extras, impulse, &gain, &loss);
    lanes_scatter(velocities, block->a, gain, 1);
    lanes_scatter(velocities, block->b, loss, -1);
}

ALWAYS_INLINE void block_apply(const RowBlocks *blocks, const RowBlock *block, LaneAxes impulse)
{
    block_give(block, block_extras(blocks, block), blocks->velocities, impulse);
}

static inline void block_weigh(const RowBlocks *blocks, RowBlock *block)
{
    const LaneEnds a = lanes_gather(blocks->masses, block->a);
    const LaneEnds b = lanes_gather(blocks->masses, block->b);
    Lanes pushed = a.x + b.x;
    Lanes rubbed = pushed;
    if (block->extras != NO_EXTRAS) {
        BlockExtras *extras = &blocks->extras[block->extras];
        const Lanes x = extras->back_x;
        const Lanes y = extras->back_y;
        extras->xy = b.z;
        extras->yy = b.w;
        pushed =
            a.x + x * x * b.x + 2 * x * y * b.z + y * y * b.w + extras->lever * extras->lever * b.y;
        rubbed = a.x + y * y * b.x - 2 * x * y * b.z + x * x * b.w;
        extras->slip =
            x * y * (b.w - b.x) + (x * x - y * y) * b.z + extras->lever * block->rim * b.y;
    }
    block->inverse_mass[0] = a.x;
    block->inverse_mass[1] = b.x;
    block->inverse_moment[0] = a.y;
    block->inverse_moment[1] = b.y;
    block->mass.normal = lanes_inverse(pushed);
    block->mass.slide =
        lanes_inverse(rubbed + a.y * block->arm * block->arm + b.y * block->rim * block->rim);
    block->rolling = lanes_choose(a.y + b.y > 0, block->rolling, lanes_of(0));
    block->coupling = a.y * block->arm - b.y * block->rim;
    const Lanes reach = block->arm + block->rim;
    const Lanes share = block->mass.slide;
    block->mass.roll = lanes_inverse(a.y + b.y);
    block->grip_roll_mass =
        lanes_inverse(rubbed * share * (a.y + b.y) + a.y * reach * reach * share * b.y);
}

/* The change nearest to the wanted one that keeps the total within its bounds. */
ALWAYS_INLINE Lanes change_within(Lanes wanted, Lanes total, Lanes least, Lanes most)
{
    return lanes_lesser(lanes_greater(wanted, least - total), most - total);
}

/* Returns the changes of the sliding and rolling impulses, under the given load. */
ALWAYS_INLINE LaneAxes block_grip(const RowBlock *block, const BlockExtras *extras, bool rolls,
                                  LaneAxes old, Lanes load, LaneAxes speeds)
{
    const Lanes grip =
        extras ? lanes_lesser(block->friction * load, extras->most_grip) : block->friction * load;
    const Lanes slip = speeds.slide * block->mass.slide;
    if (!rolls)
        return (LaneAxes){.slide = change_within(-slip, old.slide, -grip, grip), -lanes_of(0)};
    const Lanes limit = block->rolling * load;
    const Lanes roll = change_within(
        -(speeds.roll + block->coupling * slip) * block->grip_roll_mass, old.roll, -limit, limit);
    const Lanes slide =
        change_within(block->coupling * block->mass.slide * roll - slip, old.slide, -grip, grip);
    return (LaneAxes){.slide = slide,
                      change_within((block->coupling * slide - speeds.roll) * block->mass.roll,
                                    old.roll, -limit, limit)};
}

/* From the totals `old`, which have left it these speeds, by Coulomb's law. Returns the change,
 * which is still to be given. That is found first and the totals from it, since under a great load
 * it may be less than their last digit. */
ALWAYS_INLINE LaneAxes block_relax(RowBlock *block, const BlockExtras *extras, bool rolls,
                                   LaneAxes speeds, LaneAxes old)
{
    const Lanes shortfall =
        block->target - block->bend * speeds.slide * speeds.slide - speeds.normal;
    const Lanes push =
        change_within(shortfall * block->mass.normal, old.normal, block->least, block->most);
    block->total.normal = old.normal + push;
    if (extras) { /* the push makes them slip too */
        speeds.slide += push * extras->slip;
        speeds.roll += push * extras->lever * block->inverse_moment[1];
    }
    const LaneAxes change =
        block_grip(block, extras, rolls, old, lanes_magnitude(block->total.normal), speeds);
    block->total.slide = old.slide + change.slide;
    if (rolls)
        block->total.roll = old.roll + change.roll;
    return (LaneAxes){push, change.slide, change.roll};
}

#endif
