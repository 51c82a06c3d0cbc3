#include "physics/collision/broad_phase.h"

#include <stdlib.h>

enum {
    PAIRS_PER_BALL = 12, /* with more, a nearer horizon is cheaper; a pile has about four */
    SPARE_PAIRS = 256,   /* a handful of balls may all be pairs */
    MOST_HORIZONS = 4096 /* in a step */
};

/* Diameters; a longer box is mostly travel. */
static const double TRAVELLING_BOX = 2;

bool broad_phase_init(BroadPhase *broad, const Stage *stage, int balls)
{
    *broad = (BroadPhase){
        .stage = stage,
        .id_of = array_new(balls, sizeof(int)),
        .awake.balls = array_new(balls, sizeof(int)),
        .asleep.balls = array_new(balls, sizeof(int)),
        .found = array_new(balls + GRID_SPARE_ROOM, sizeof(int)),
    };
    return broad->id_of && broad->found && broad->awake.balls && broad->asleep.balls &&
           grid_resize(&broad->awake.grid, balls);
}

void broad_phase_free(BroadPhase *broad)
{
    grid_free(&broad->awake.grid);
    grid_free(&broad->asleep.grid);
    free(broad->awake.balls);
    free(broad->asleep.balls);
    free(broad->id_of);
    free(broad->pairs.items);
    free(broad->found);
    *broad = (BroadPhase){0};
}

/* m; the centre of the circle of its radius. */
static Vec2 place_of(const BroadPhase *broad, const Ball *ball)
{
    return ball->is_hinge ? stage_hinge_of(broad->stage, ball)->pivot : ball->centre.position;
}

bool broad_phase_enrol(BroadPhase *broad, const Ball *balls, int count)
{
    int sleepers = 0;
    for (int ball = 0; ball < count; ball++)
        sleepers += balls[ball].asleep;
    if (!grid_resize(&broad->asleep.grid, sleepers))
        return false;
    broad->awake.grid.count = broad->asleep.grid.count = 0;
    broad->asleep_bounds = PACKED_EMPTY;
    for (int ball = 0; ball < count; ball++) {
        if (balls[ball].packed)
            continue;
        BallGrid *filed = balls[ball].asleep ? &broad->asleep : &broad->awake;
        const int id = filed->grid.count++;
        filed->balls[id] = ball;
        broad->id_of[ball] = balls[ball].asleep ? -1 - id : id;
        if (balls[ball].asleep) {
            filed->grid.boxes[id] =
                box_pack(box_around(place_of(broad, &balls[ball]), balls[ball].radius));
            broad->asleep_bounds = packed_join(broad->asleep_bounds, filed->grid.boxes[id]);
        }
    }
    grid_build(&broad->asleep.grid);
    return true;
}

static void look_ahead(BroadPhase *broad, const Flight *flights, const Ball *balls, double now,
                       double step_length)
{
    BallGrid *awake = &broad->awake;
    broad->horizon = lesser(now + broad->span, step_length);
    for (int id = 0; id < awake->grid.count; id++)
        awake->grid.boxes[id] =
            broad_phase_swept_box(broad, &flights[awake->balls[id]], &balls[awake->balls[id]], now);
}

/* Whether the boxes are mostly their balls' travel. If not, a nearer horizon would part no pairs,
 * as with ghosts that overlap. */
static bool are_mostly_travel(const BroadPhase *broad, const Flight *flights)
{
    double sides = 0;
    double diameters = 0;
    for (int id = 0; id < broad->awake.grid.count; id++) {
        const Lanes size = packed_size(broad->awake.grid.boxes[id]);
        sides += greater(size[0], size[1]);
        diameters += 2 * flights[broad->awake.balls[id]].radius;
    }
    return sides > TRAVELLING_BOX * diameters;
}

static Pairing list_pairs(BroadPhase *broad, bool whatever_the_number)
{
    Grid *grid = &broad->awake.grid;

    const double affordable = PAIRS_PER_BALL * grid->count + SPARE_PAIRS;
    grid_build(grid);
    return grid_pairs(grid, whatever_the_number ? INFINITY : affordable, broad->found,
                      &broad->pairs);
}

bool broad_phase_pair(BroadPhase *broad, const Flight *flights, const Ball *balls, double now,
                      double step_length)
{
    if (now > 0) {
        broad->span = lesser(2 * broad->span, step_length);
        look_ahead(broad, flights, balls, now, step_length);
    }
    Pairing outcome = list_pairs(broad, false);
    while (outcome == PAIRING_TOO_MANY) {
        const bool can_shrink =
            broad->span * MOST_HORIZONS > step_length && are_mostly_travel(broad, flights);
        if (can_shrink) {
            broad->span /= 2;
            look_ahead(broad, flights, balls, now, step_length);
        }
        outcome = list_pairs(broad, !can_shrink);
    }
    for (int id = 0; broad_phase_has_pack(broad) && id < broad->awake.grid.count; id++)
        broad->is_trespassed |= packed_overlaps(broad->pack_bounds, broad->awake.grid.boxes[id]);
    for (int i = 0; !broad_phase_has_all_awake(broad) && i < broad->pairs.count; i++) {
        Pair *pair = &broad->pairs.items[i];
        *pair = (Pair){broad->awake.balls[pair->a], broad->awake.balls[pair->b]};
    }
    return outcome == PAIRING_DONE;
}

void broad_phase_move(BroadPhase *broad, int ball, PackedBox box)
{
    const int id = broad->id_of[ball];
    broad->is_trespassed |= packed_overlaps(broad->pack_bounds, box);
    if (id >= 0) {
        grid_move(&broad->awake.grid, id, box);
    } else {
        grid_move(&broad->asleep.grid, -1 - id, box);
        broad->asleep_bounds = packed_join(broad->asleep_bounds, box);
    }
}

static int search(const BallGrid *filed, PackedBox box, int *found)
{
    const int count = grid_search(&filed->grid, box, found);
    for (int i = 0; i < count; i++)
        found[i] = filed->balls[found[i]];
    return count;
}

int broad_phase_search_asleep(const BroadPhase *broad, PackedBox box)
{
    return packed_overlaps(broad->asleep_bounds, box) ? search(&broad->asleep, box, broad->found)
                                                      : 0;
}

int broad_phase_search(const BroadPhase *broad, PackedBox box)
{
    if (broad_phase_has_all_awake(broad))
        return grid_search(&broad->awake.grid, box, broad->found);
    const int count = broad_phase_search_asleep(broad, box);
    return count + search(&broad->awake, box, broad->found + count);
}
