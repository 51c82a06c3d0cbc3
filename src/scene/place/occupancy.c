#include "scene/place/occupancy.h"

#include <stdlib.h>

#include "base/array.h"

enum { NEAR_FIXTURE_TOIL = 14 }; /* it is found piece by piece, and may be an arc */

bool occupancy_init(Occupancy *taken, const Stage *stage, const Ball *balls, int ball_count)
{
    *taken = (Occupancy){
        .stage = stage,
        .balls = balls,
        .blocker = -1,
        .placed = array_new(ball_count, sizeof(int)),
        .found = array_new(ball_count + GRID_SPARE_ROOM, sizeof(int)),
        .found_fixtures = array_new(stage_search_room(stage), sizeof(int)),
    };
    if (!taken->placed || !taken->found || !taken->found_fixtures ||
        !grid_resize(&taken->grid, ball_count))
        return false;
    occupancy_index(taken, 0);
    return true;
}

bool occupancy_fill(Occupancy *taken, const World *world)
{
    if (!occupancy_init(taken, world->stage, world->balls, world->ball_count))
        return false;
    taken->planks_moved = true;
    for (int i = 0; i < world->ball_count; i++)
        occupancy_add(taken, i);
    occupancy_index(taken, 0);
    return true;
}

void occupancy_free(Occupancy *taken)
{
    free(taken->placed);
    free(taken->found);
    free(taken->found_fixtures);
    grid_free(&taken->grid);
}

void occupancy_add(Occupancy *taken, int ball)
{
    taken->placed[taken->placed_count++] = ball;
}

void occupancy_start_over(Occupancy *taken, int kept)
{
    taken->placed_count = kept;
    taken->tests = taken->toil = 0;
    occupancy_index(taken, 0);
}

int occupancy_unindexed(const Occupancy *taken)
{
    return taken->placed_count - taken->grid.count;
}

void occupancy_index(Occupancy *taken, double leeway)
{
    taken->grid.count = taken->placed_count;
    for (int i = 0; i < taken->placed_count; i++) {
        const Ball *ball = &taken->balls[taken->placed[i]];
        taken->grid.boxes[i] =
            box_pack(box_around(ball->centre.position, ball->radius * (1 + leeway)));
    }
    grid_build(&taken->grid);
}

static Obstacle try_fixture(const Occupancy *taken, int index, const Ball *ball, double tolerance,
                            bool with_moving)
{
    const Fixture *fixture = &taken->stage->fixtures[index];
    const double depth = -fixture_separation(fixture, ball->centre.position, ball->radius).gap -
                         tolerance * ball->radius;
    if (depth > 0 && (with_moving || !fixture_moves(fixture)))
        return (Obstacle){fixture->kind == FIXTURE_WALL ? OBSTACLE_WALL : OBSTACLE_FIXTURE, index,
                          depth};
    return (Obstacle){.kind = OBSTACLE_NONE};
}

static Obstacle fixture_in_the_way(Occupancy *taken, const Ball *ball, const Box *box,
                                   double tolerance, bool with_moving)
{
    Obstacle obstacle = {.kind = OBSTACLE_NONE};
    if (taken->blocker >= 0)
        obstacle = try_fixture(taken, taken->blocker, ball, tolerance, with_moving);
    if (obstacle.kind != OBSTACLE_NONE)
        return obstacle;
    const Grid *index = &taken->stage->index;
    const int count = stage_search(taken->stage, box, taken->found_fixtures);
    const int oversized = index->entry_count - index->in_cells; /* all are read, four at a time */
    taken->tests += count + oversized / (4 * LANES);
    taken->toil += NEAR_FIXTURE_TOIL * count + oversized;
    for (int i = 0; i < count && obstacle.kind == OBSTACLE_NONE; i++)
        obstacle = try_fixture(taken, taken->found_fixtures[i], ball, tolerance, with_moving);
    taken->blocker = obstacle.kind == OBSTACLE_NONE ? -1 : obstacle.index;
    return obstacle;
}

static Obstacle ball_in_the_way(Occupancy *taken, const Ball *ball, const Box *box,
                                double tolerance)
{
    int count = grid_search(&taken->grid, box_pack(*box), taken->found);
    for (int unindexed = taken->grid.count; unindexed < taken->placed_count; unindexed++)
        taken->found[count++] = unindexed;
    taken->tests += count;
    for (int i = 0; i < count; i++) {
        const int index = taken->placed[taken->found[i]];
        const Ball *other = &taken->balls[index];
        const double reach =
            ball->radius + other->radius - tolerance * lesser(ball->radius, other->radius);
        const Vec2 offset = vec_sub(ball->centre.position, other->centre.position);
        if (other != ball && !other->ghost && vec_square(offset) < square(reach))
            return (Obstacle){OBSTACLE_BALL, index, reach - vec_length(offset)};
    }
    return (Obstacle){.kind = OBSTACLE_NONE};
}

Obstacle occupancy_lasting_obstacle(Occupancy *taken, const Ball *ball, double tolerance)
{
    const Box box = box_around(ball->centre.position, ball->radius);
    return fixture_in_the_way(taken, ball, &box, tolerance, false);
}

Obstacle occupancy_obstacle(Occupancy *taken, const Ball *ball, double tolerance)
{
    const Box box = box_around(ball->centre.position, ball->radius);
    taken->tests++;
    const Obstacle fixture = fixture_in_the_way(taken, ball, &box, tolerance, !taken->planks_moved);
    return fixture.kind != OBSTACLE_NONE || ball->ghost
               ? fixture
               : ball_in_the_way(taken, ball, &box, tolerance);
}
