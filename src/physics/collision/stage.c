#include "physics/collision/stage.h"

#include <stdlib.h>
#include <string.h>

#include "base/array.h"

enum {
    FEW_FIXTURES = 12,    /* up to here, cutting them into pieces gains nothing */
    MOST_PIECES = 200000, /* beyond one for each fixture */
    PIECE_RADII = 6,      /* a piece is no shorter than a few balls */
};

static void add_part(Stage *stage, Fixture part)
{
    stage->fixtures[stage->part_count++] = part;
}

/* Counter-clockwise from the floor, so that the room is to the left of each. */
static void add_walls(Stage *stage)
{
    const Vec2 size = stage->size;
    const Vec2 corners[WALL_COUNT] = {{0, 0}, {size.x, 0}, size, {0, size.y}};
    Vec2 axis = {1, 0};
    for (int side = 0; side < WALL_COUNT; side++, axis = vec_left(axis))
        add_part(stage, (Fixture){FIXTURE_WALL, .origin = corners[side], .axis = axis,
                                  .bounce = AS_THE_BALL, .friction = AS_THE_BALL});
}

Ball stage_hinge_ball(const Stage *stage, int hinge)
{
    const Fixture *plank = &stage->fixtures[stage->hinges[hinge].fixture];
    const Pivot *pivot = &plank->pivot;
    const double arm = (0.5 - pivot->share) * plank->length; /* to the centre of mass */
    const double gyration = square(plank->length) / 12 + square(arm);
    return (Ball){
        .centre.position.x = atan2(plank->axis.y, plank->axis.x),
        .centre.velocity.x = pivot->spin,
        .radius = plank->length / 2 + fabs(arm),
        .mass = pivot->mass * gyration,
        .gravity_scale = pivot->mass > 0 ? arm / gyration : 0,
        .drag = pivot->mass > 0 ? pivot->drag : 0,
        .id = -1 - hinge,
        .first_link = NO_LINK,
        .origin = NO_BALL,
        .is_hinge = true,
    };
}

/* A stop is dead unless the plank has a bounce of its own. */
static void add_hinge(Stage *stage, int fixture)
{
    const Fixture *plank = &stage->fixtures[fixture];
    Hinge *hinge = &stage->hinges[stage->hinge_count];
    *hinge = (Hinge){fixture_point(plank, plank->pivot.share), fixture, stage->part_count, 0};
    const Ball ball = stage_hinge_ball(stage, stage->hinge_count++);
    for (int side = -1; side <= 1 && plank->pivot.mass > 0; side += 2) {
        const double stop = side < 0 ? plank->pivot.least : plank->pivot.most;
        if (isinf(stop))
            continue;
        const Vec2 origin = {ball.centre.position.x + stop + side * ball.radius, 0};
        add_part(stage, (Fixture){FIXTURE_WALL, .origin = origin, .axis = {0, side},
                                  .bounce = plank->bounce});
        hinge->stop_count++;
    }
    stage->bounds = box_join(stage->bounds, box_around(hinge->pivot, ball.radius));
}

static void add_parts_of(Stage *stage, int index)
{
    const Fixture *fixture = &stage->fixtures[index];
    const Box box = fixture_bounds(fixture);
    stage->bounds = box_join(stage->bounds, box);
    stage->extent = greater(stage->extent, greater(vec_length(box.low), vec_length(box.high)));
    if (fixture->kind == FIXTURE_ATTRACTOR)
        stage->attractors[stage->attractor_count++] =
            (Attractor){fixture->origin, fixture->radius, fixture->strength};
    if (fixture->kind == FIXTURE_HINGED)
        add_hinge(stage, index);
    if (fixture->kind == FIXTURE_ARC) {
        stage->extent =
            greater(stage->extent, vec_length(fixture->arc.centre) + fixture->arc.radius);
        if (fixture->arc.turn < 2 * PI)
            add_part(stage, (Fixture){FIXTURE_PEG, .origin = fixture_end(fixture), .axis = {1, 0},
                                      .bounce = fixture->bounce, .friction = fixture->friction});
    }
}

static int piece_count(const Fixture *fixture, double piece_length)
{
    return fixture->kind == FIXTURE_WALL ? 0 : 1 + (int)(fixture->length / piece_length);
}

static bool build_index(Stage *stage, double ball_radius)
{
    double length = 0;
    for (int i = 0; i < stage->fixture_count; i++)
        length += stage->fixtures[i].length;
    const double piece_length = stage->fixture_count <= FEW_FIXTURES || ball_radius == 0
                                    ? INFINITY
                                    : greater(PIECE_RADII * ball_radius, length / MOST_PIECES);
    int pieces = 0;
    for (int i = 0; i < stage->part_count; i++)
        pieces += piece_count(&stage->fixtures[i], piece_length);
    stage->owners = array_new(pieces, sizeof(int));
    if (!stage->owners || !grid_resize(&stage->index, pieces))
        return false;
    for (int i = 0, piece = 0; i < stage->part_count; i++) {
        const int count = piece_count(&stage->fixtures[i], piece_length);
        for (int k = 0; k < count; k++, piece++) {
            stage->owners[piece] = i;
            stage->index.boxes[piece] = box_pack(
                fixture_part_bounds(&stage->fixtures[i], (double)k / count, (k + 1.0) / count));
        }
    }
    stage->index.least_cell = 3 * ball_radius; /* a ball and a step's travel */
    grid_build(&stage->index);
    return true;
}

static void *copy_of(const void *items, int count, size_t size)
{
    void *copy = array_new(count, size);
    return copy && count > 0 ? memcpy(copy, items, (size_t)count * size) : copy;
}

static bool furnish(Stage *stage, const StageDef *def)
{
    if (!stage->fixtures || !stage->attractors || !stage->hinges || !stage->links ||
        !stage->sources || !stage->drains)
        return false;
    for (int i = 0; i < def->fixture_count; i++)
        add_part(stage, def->fixtures[i]);
    add_walls(stage);
    for (int i = 0; i < def->fixture_count; i++)
        add_parts_of(stage, i);
    stage->packed_bounds = box_pack(stage->bounds);
    return build_index(stage, def->ball_radius);
}

Stage *stage_new(const StageDef *def)
{
    enum { MOST_PARTS = 3 }; /* of one fixture: itself and two stops */
    Stage *stage = malloc(sizeof *stage);
    if (!stage)
        return NULL;
    *stage = (Stage){
        .size = def->size,
        .gravity = def->gravity,
        .attraction = def->attraction,
        .walls = def->walls,
        .fixtures = array_new(MOST_PARTS * def->fixture_count + WALL_COUNT, sizeof(Fixture)),
        .fixture_count = def->fixture_count,
        .attractors = array_new(def->fixture_count, sizeof(Attractor)),
        .hinges = array_new(def->fixture_count, sizeof(Hinge)),
        .links = copy_of(def->links, def->link_count, sizeof(Link)),
        .link_count = def->link_count,
        .sources = copy_of(def->sources, def->source_count, sizeof(Source)),
        .source_count = def->source_count,
        .drains = copy_of(def->drains, def->drain_count, sizeof(Drain)),
        .drain_count = def->drain_count,
        .room = def->walls ? box_pack((Box){{0, 0}, def->size}) : PACKED_EVERYWHERE,
        .bounds = BOX_EMPTY,
        .users = 1,
    };
    if (furnish(stage, def))
        return stage;
    stage_release(stage);
    return NULL;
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
    free(stage->owners);
    free(stage->fixtures);
    free(stage->attractors);
    free(stage->hinges);
    free(stage->links);
    free(stage->sources);
    free(stage->drains);
    free(stage);
}

static int add_walls_near(const Stage *stage, const Box *box, int *found, int count)
{
    if (!stage->walls)
        return count;
    if (box->low.y <= 0)
        found[count++] = stage->fixture_count;
    if (box->high.x >= stage->size.x)
        found[count++] = stage->fixture_count + 1;
    if (box->high.y >= stage->size.y)
        found[count++] = stage->fixture_count + 2;
    if (box->low.x <= 0)
        found[count++] = stage->fixture_count + 3;
    return count;
}

/* Lists each fixture once. The end of `found` holds each one's place in the list, which is believed
 * only if the list agrees, and so needs no clearing. */
static inline int search(const Stage *stage, const Box *box, int *found, bool solids)
{
    const int pieces = packed_overlaps(stage->packed_bounds, box_pack(*box))
                           ? grid_search(&stage->index, box_pack(*box), found)
                           : 0;
    int *places = found + stage_search_room(stage) - stage->part_count;
    int count = 0;
    for (int i = 0; i < pieces; i++) {
        const int fixture = stage->owners[found[i]];
        const bool wanted =
            solids ? stage->hinge_count == 0 || stage->fixtures[fixture].kind != FIXTURE_HINGED
                   : fixture < stage->fixture_count;
        const bool listed =
            places[fixture] >= 0 && places[fixture] < count && found[places[fixture]] == fixture;
        if (wanted && !listed) {
            places[fixture] = count;
            found[count++] = fixture;
        }
    }
    return add_walls_near(stage, box, found, count);
}

int stage_search(const Stage *stage, const Box *box, int *found)
{
    return search(stage, box, found, false);
}

int stage_search_solids(const Stage *stage, const Box *box, int *found)
{
    return search(stage, box, found, true);
}

int stage_list_stops(const Stage *stage, int hinge, int *found)
{
    const Hinge *parts = &stage->hinges[hinge];
    for (int i = 0; i < parts->stop_count; i++)
        found[i] = parts->first_stop + i;
    return parts->stop_count;
}
