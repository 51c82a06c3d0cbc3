#include "scene/place/room.h"

#include <stdlib.h>

#include "base/array.h"

bool room_init(Room *room, const Stage *stage, const Ball *balls, int ball_count)
{
    *room = (Room){
        .stage = stage,
        .balls = balls,
        .blocker = -1,
        .placed = array_new(ball_count, sizeof(int)),
        .found = array_new(ball_count + GRID_SPARE_ROOM, sizeof(int)),
        .found_fixtures = array_new(stage_search_room(stage), sizeof(int)),
    };
    if (!room->placed || !room->found || !room->found_fixtures ||
        !grid_resize(&room->grid, ball_count))
        return false;
    room_index(room, 0);
    return true;
}

bool room_fill(Room *room, const World *world)
{
    if (!room_init(room, world->stage, world->balls, world->ball_count))
        return false;
    room->hinges_turned = true;
    for (int i = 0; i < world->ball_count; i++)
        room_add(room, i);
    room_index(room, 0);
    return true;
}

void room_free(Room *room)
{
    free(room->placed);
    free(room->found);
    free(room->found_fixtures);
    grid_free(&room->grid);
}

void room_add(Room *room, int ball)
{
    room->placed[room->placed_count++] = ball;
}

void room_start_over(Room *room, int kept)
{
    room->placed_count = kept;
    room->tests = 0;
    room_index(room, 0);
}

int room_unindexed(const Room *room)
{
    return room->placed_count - room->grid.count;
}

void room_index(Room *room, double leeway)
{
    room->grid.count = room->placed_count;
    for (int i = 0; i < room->placed_count; i++) {
        const Ball *ball = &room->balls[room->placed[i]];
        room->grid.boxes[i] =
            box_pack(box_around(ball->centre.position, ball->radius * (1 + leeway)));
    }
    grid_build(&room->grid);
}

static Obstacle try_fixture(const Room *room, int index, const Ball *ball, double tolerance,
                            bool with_moving)
{
    const Fixture *fixture = &room->stage->fixtures[index];
    const double depth = -fixture_separation(fixture, ball->centre.position, ball->radius).gap -
                         tolerance * ball->radius;
    if (depth > 0 && (with_moving || !fixture_moves(fixture)))
        return (Obstacle){fixture->kind == FIXTURE_WALL ? OBSTACLE_WALL : OBSTACLE_FIXTURE, index,
                          depth};
    return (Obstacle){.kind = OBSTACLE_NONE};
}

static Obstacle fixture_in_the_way(Room *room, const Ball *ball, const Box *box, double tolerance,
                                   bool with_moving)
{
    Obstacle obstacle = {.kind = OBSTACLE_NONE};
    if (room->blocker >= 0)
        obstacle = try_fixture(room, room->blocker, ball, tolerance, with_moving);
    const int count =
        obstacle.kind == OBSTACLE_NONE ? stage_search(room->stage, box, room->found_fixtures) : 0;
    room->tests += count;
    for (int i = 0; i < count && obstacle.kind == OBSTACLE_NONE; i++)
        obstacle = try_fixture(room, room->found_fixtures[i], ball, tolerance, with_moving);
    room->blocker = obstacle.kind == OBSTACLE_NONE ? -1 : obstacle.index;
    return obstacle;
}

static Obstacle ball_in_the_way(Room *room, const Ball *ball, const Box *box, double tolerance)
{
    int count = grid_search(&room->grid, box_pack(*box), room->found);
    for (int unindexed = room->grid.count; unindexed < room->placed_count; unindexed++)
        room->found[count++] = unindexed;
    room->tests += count;
    for (int i = 0; i < count; i++) {
        const int index = room->placed[room->found[i]];
        const Ball *other = &room->balls[index];
        const double reach =
            ball->radius + other->radius - tolerance * lesser(ball->radius, other->radius);
        const Vec2 offset = vec_sub(ball->centre.position, other->centre.position);
        if (other != ball && !other->ghost && vec_square(offset) < square(reach))
            return (Obstacle){OBSTACLE_BALL, index, reach - vec_length(offset)};
    }
    return (Obstacle){.kind = OBSTACLE_NONE};
}

Obstacle room_lasting_obstacle(Room *room, const Ball *ball, double tolerance)
{
    const Box box = box_around(ball->centre.position, ball->radius);
    return fixture_in_the_way(room, ball, &box, tolerance, false);
}

Obstacle room_obstacle(Room *room, const Ball *ball, double tolerance)
{
    const Box box = box_around(ball->centre.position, ball->radius);
    room->tests++;
    const Obstacle fixture = fixture_in_the_way(room, ball, &box, tolerance, !room->hinges_turned);
    return fixture.kind != OBSTACLE_NONE || ball->ghost
               ? fixture
               : ball_in_the_way(room, ball, &box, tolerance);
}
