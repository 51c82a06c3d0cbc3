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

static Mount hinge_of(const Fixture *plank)
{
    const Pivot *pivot = &plank->pivot;
    const double arm = (0.5 - pivot->share) * plank->length;
    return (Mount){
        .turns = true,
        .home = vec3_of(fixture_point(plank, pivot->share), atan2(plank->axis.y, plank->axis.x)),
        .axis.angle = 1,
        .reach = plank->length / 2 + fabs(arm),
        .arm = arm,
        .mass = pivot->mass,
        .inertia = pivot->mass * (square(plank->length) / 12 + square(arm)),
        .drag = pivot->mass > 0 ? pivot->drag : 0,
        .stops = {pivot->least, pivot->most},
        .spin = pivot->spin,
    };
}

static Mount slide_of(const Fixture *plank)
{
    const Slide *slide = &plank->slide;
    return (Mount){
        .home = vec3_of(fixture_point(plank, 0.5), 0),
        .axis = vec3_of(slide->direction, 0),
        .reach = plank->length / 2,
        .mass = slide->mass,
        .inertia = slide->mass,
        .drag = slide->mass > 0 ? slide->drag : 0,
        .stops = {slide->least, slide->most},
        .amplitude = slide->mass > 0 ? 0 : slide->amplitude,
        .pulsation = slide->mass > 0 ? 0 : 2 * PI * slide->frequency,
    };
}

static void add_mount(Stage *stage, int fixture)
{
    const Fixture *plank = &stage->fixtures[fixture];
    Mount *mount = &stage->mounts[stage->mount_count++];
    *mount = plank->kind == FIXTURE_HINGED ? hinge_of(plank) : slide_of(plank);
    mount->fixture = fixture;
    if (mount->turns)
        stage->bounds = box_join(stage->bounds, box_around(vec3_xy(mount->home), mount->reach));
}

Fixture stage_plank_at(const Stage *stage, const Mount *mount, Vec3 position)
{
    Fixture plank = stage->fixtures[mount->fixture];
    if (mount->turns)
        return fixture_turned(&plank, vec3_xy(position), position.angle);
    plank.origin = vec_add(plank.origin, vec3_xy(vec3_sub(position, mount->home)));
    return plank;
}

static void add_parts_of(Stage *stage, int index)
{
    const Fixture *fixture = &stage->fixtures[index];
    const Box box = fixture_bounds(fixture);
    stage->bounds = box_join(stage->bounds, box);
    stage->extent = greater(stage->extent, greater(vec_length(box.low), vec_length(box.high)));
    stage->has_belts |= fixture->belt != 0;
    if (fixture->kind == FIXTURE_ATTRACTOR)
        stage->attractors[stage->attractor_count++] =
            (Attractor){fixture->origin, fixture->radius, fixture->strength};
    if (fixture_moves(fixture))
        add_mount(stage, index);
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

static bool index_drains(Stage *stage)
{
    if (!grid_resize(&stage->drain_index, stage->drain_count))
        return false;
    for (int i = 0; i < stage->drain_count; i++)
        stage->drain_index.boxes[i] = box_pack(stage->drains[i].box);
    grid_build(&stage->drain_index);
    return true;
}

static void *copy_of(const void *items, int count, size_t size)
{
    void *copy = array_new(count, size);
    return copy && count > 0 ? memcpy(copy, items, (size_t)count * size) : copy;
}

static bool furnish(Stage *stage, const StageDef *def)
{
    if (!stage->fixtures || !stage->attractors || !stage->mounts || !stage->links ||
        !stage->sources || !stage->drains)
        return false;
    for (int i = 0; i < def->fixture_count; i++)
        add_part(stage, def->fixtures[i]);
    add_walls(stage);
    for (int i = 0; i < def->fixture_count; i++)
        add_parts_of(stage, i);
    stage->packed_bounds = box_pack(stage->bounds);
    return build_index(stage, def->ball_radius) && index_drains(stage);
}

Stage *stage_new(const StageDef *def)
{
    enum { MOST_PARTS = 2 }; /* of one fixture: an arc and its end */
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
        .mounts = array_new(def->fixture_count, sizeof(Mount)),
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
    grid_free(&stage->drain_index);
    free(stage->owners);
    free(stage->fixtures);
    free(stage->attractors);
    free(stage->mounts);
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
            solids ? !fixture_moves(&stage->fixtures[fixture]) : fixture < stage->fixture_count;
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
