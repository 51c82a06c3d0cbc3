#include "physics/collision/stage.h"

#include <stdlib.h>

#include "base/array.h"

/* Counter-clockwise from the floor, so that the room is to the left of each. */
static void add_walls(Stage *stage)
{
    const Vec2 size = stage->size;
    const Vec2 corners[WALL_COUNT] = {{0, 0}, {size.x, 0}, size, {0, size.y}};
    Vec2 axis = {1, 0};
    for (int side = 0; side < WALL_COUNT; side++) {
        stage->fixtures[stage->fixture_count + side] = (Fixture){
            .kind = FIXTURE_WALL,
            .origin = corners[side],
            .axis = axis,
            .bounce = AS_THE_BALL,
            .friction = AS_THE_BALL,
        };
        axis = vec_left(axis);
    }
}

static void add_fixture(Stage *stage, const Fixture *fixture)
{
    const int index = stage->fixture_count++;
    const Box box = fixture_bounds(fixture);
    stage->fixtures[index] = *fixture;
    stage->index.boxes[index] = box;
    stage->bounds = box_join(stage->bounds, box);
    stage->extent = greater(stage->extent, greater(vec_length(box.low), vec_length(box.high)));
    if (fixture->kind == FIXTURE_ATTRACTOR)
        stage->attractors[stage->attractor_count++] =
            (Attractor){fixture->origin, fixture->radius, fixture->strength};
}

Stage *stage_new(const StageDef *def)
{
    Stage *stage = malloc(sizeof *stage);
    if (!stage)
        return NULL;
    *stage = (Stage){
        .size = def->size,
        .gravity = def->gravity,
        .attraction = def->attraction,
        .walls = def->walls,
        .fixtures = array_new(def->fixture_count + WALL_COUNT, sizeof(Fixture)),
        .attractors = array_new(def->fixture_count, sizeof(Attractor)),
        .links = array_new(def->link_count, sizeof(Link)),
        .link_count = def->link_count,
        .bounds = BOX_EMPTY,
        .users = 1,
    };
    if (!stage->fixtures || !stage->attractors || !stage->links ||
        !grid_resize(&stage->index, def->fixture_count)) {
        stage_release(stage);
        return NULL;
    }
    for (int i = 0; i < def->fixture_count; i++)
        add_fixture(stage, &def->fixtures[i]);
    for (int i = 0; i < def->link_count; i++)
        stage->links[i] = def->links[i];
    add_walls(stage);
    stage->index.least_cell = 3 * def->ball_radius; /* a ball and a step's travel */
    grid_build(&stage->index);
    return stage;
}

Stage *stage_share(Stage *stage)
{
    stage->users++;
    return stage;
}

void stage_release(Stage *stage)
{
    if (!stage || --stage->users > 0)
        return;
    grid_free(&stage->index);
    free(stage->fixtures);
    free(stage->attractors);
    free(stage->links);
    free(stage);
}
