#include "support/worlds.h"

#include "scene/builtin.h"
#include "scene/parts/build.h"
#include "scene/place/occupancy.h"

Slice scene_text(const char *scene)
{
    static Text text;
    if (builtin_find(scene) < 0)
        return slice_of(scene);
    text_free(&text);
    builtin_compose(builtin_find(scene), &(ComposeSpec){1, 80, 23, 2}, &text);
    return text_slice(&text);
}

World world_from(const char *scene)
{
    Scene read;
    World world;
    Error error = {0};
    require(scene_read(&read, scene_text(scene), &error) &&
                build_world(&world, &read, &read.world, &error),
            "line %d: %s in:\n%s", error.line, error.cause, scene);
    scene_free(&read);
    return world;
}

void run_for(World *world, double seconds)
{
    for (long steps = lround(seconds * world->rate); steps > 0; steps--)
        world_step(world);
}

void add_arc(Text *scene, Vec2 centre, double radius, double from, double to, int planks)
{
    for (int i = 0; i < planks; i++) {
        const Vec2 a = vec_add(centre, vec_polar(radius, from + (to - from) * i / planks));
        const Vec2 b = vec_add(centre, vec_polar(radius, from + (to - from) * (i + 1) / planks));
        text_add(scene, formatted("plank x=%.17g y=%.17g x2=%.17g y2=%.17g\n", a.x, a.y, b.x, b.y));
    }
}

Ending ending_of(const char *scene, IntegratorId integrator, double seconds)
{
    World world = world_from(scene);
    world_set_integrator(&world, integrator);
    run_for(&world, seconds);
    Ending ending = {
        .energy = world_energy(&world), .ledger = world.ledger, .status = world.status};
    for (int i = 0; i < int_min(world.ball_count, KEPT_BALLS); i++) {
        ending.position[i] = world.balls[i].centre.position;
        ending.velocity[i] = world.balls[i].centre.velocity;
        ending.spin[i] = world.balls[i].spin;
    }
    world_free(&world);
    return ending;
}

static bool same_vec(Vec2 a, Vec2 b)
{
    return a.x == b.x && a.y == b.y;
}

bool same_state(const World *a, const World *b)
{
    bool same = a->ball_count == b->ball_count;
    for (int i = 0; same && i < a->ball_count; i++)
        same = same_vec(a->balls[i].centre.position, b->balls[i].centre.position) &&
               same_vec(a->balls[i].centre.velocity, b->balls[i].centre.velocity) &&
               a->balls[i].spin == b->balls[i].spin;
    return same;
}

double worst_overlap(const World *world)
{
    Occupancy taken;
    require(occupancy_fill(&taken, world), "out of memory");
    double worst = 0;
    Pairs pairs = {0};
    require(grid_pairs(&taken.grid, INFINITY, taken.found, &pairs) == PAIRING_DONE,
            "out of memory");
    for (int i = 0; i < pairs.count; i++) {
        const Ball *a = &world->balls[pairs.items[i].a];
        const Ball *b = &world->balls[pairs.items[i].b];
        const double depth =
            a->radius + b->radius - vec_distance(a->centre.position, b->centre.position);
        worst = greater(worst, depth / lesser(a->radius, b->radius));
    }
    free(pairs.items);
    occupancy_free(&taken);
    return worst;
}
