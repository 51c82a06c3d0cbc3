#include "ui/view/pointing.h"

#include "base/number.h"
#include "render/backend/backend.h"
#include "render/world/linkage.h"
#include "scene/parts/build.h"

/* Rows. Snapping reaches the neighbouring cells; picking, anything that shows in the cell. */
static const double SNAP_REACH = 1.1;
static const double TARGET_REACH = 0.9;

/* Things that are not solid count as at least this far off, in shares of that reach. So a ball is
 * picked before its rod, and anything before the drain that it lies in. */
static const double LINK_GAP = 0.7;
static const double FUNNEL_GAP = 0.8;
static const double DRAIN_GAP = 0.9;

/* Columns; how far outside a ball a click still takes it. */
static const double GRAB_REACH = 3;

/* More decimals for an end that is snapped to: any step left between the planks is too small to
 * feel, and the number is still short. */
enum { SNAP_DECIMALS = 4 };

int pointing_decimals(const Camera *camera)
{
    return (int)ceil(log10(1.5 * greater(camera->scale.x, camera->scale.y)));
}

static Vec2 rounded(Vec2 point, int decimals)
{
    return (Vec2){number_round(point.x, decimals), number_round(point.y, decimals)};
}

Vec2 pointing_place(const Camera *camera, int column, int row)
{
    const int decimals = pointing_decimals(camera);
    const Vec2 point = rounded(camera_to_world(camera, column, row), decimals);
    const Box view = camera->view;
    const Vec2 inside = {clamp(point.x, view.low.x, view.high.x),
                         clamp(point.y, view.low.y, view.high.y)};
    return rounded(inside, decimals + SNAP_DECIMALS);
}

Vec2 pointing_round(const Camera *camera, Vec2 point)
{
    return rounded(point, pointing_decimals(camera) + SNAP_DECIMALS);
}

bool pointing_has_ends(const Fixture *fixture)
{
    return fixture->kind == FIXTURE_PLANK ||
           (fixture->kind == FIXTURE_ARC && fixture->arc.turn < 360 * DEGREE);
}

bool pointing_snap(const Camera *camera, const Stage *stage, const Fixture *except, Vec2 *point)
{
    const Vec2 cursor = *point;
    double reach = SNAP_REACH / camera->scale.y;
    bool snapped = false;
    for (int i = 0; i < 2 * stage->fixture_count; i++) {
        const Fixture *fixture = &stage->fixtures[i / 2];
        const Vec2 end = i % 2 ? fixture_end(fixture) : fixture->origin;
        if (fixture != except && pointing_has_ends(fixture) && vec_distance(end, cursor) < reach) {
            reach = vec_distance(end, cursor);
            *point = pointing_round(camera, end);
            snapped = true;
        }
    }
    return snapped;
}

/* Whether something at this gap is the nearest so far. */
static bool is_nearer(double gap, double *nearest)
{
    if (gap >= *nearest)
        return false;
    *nearest = gap;
    return true;
}

static int nearer_ball(const World *world, Vec2 point, double reach)
{
    int nearest = -1;
    for (int i = 0; i < world->ball_count; i++) {
        const Ball *ball = &world->balls[i];
        if (is_nearer(vec_distance(ball->centre.position, point) - ball->radius, &reach))
            nearest = i;
    }
    return nearest;
}

int pointing_ball(const Camera *camera, const World *world, Vec2 point)
{
    return nearer_ball(world, point, GRAB_REACH / camera->scale.x);
}

typedef enum { THING_NONE, THING_FIXTURE, THING_LINK, THING_SOURCE, THING_DRAIN } Thing;

typedef struct {
    const Camera *camera;
    const World *world;
    Vec2 point;        /* m */
    double reach, gap; /* m; the most, and the least so far */
    Thing thing;
    int index;
} Search;

static void consider(Search *search, Thing thing, int index, double gap)
{
    if (is_nearer(gap, &search->gap)) {
        search->thing = thing;
        search->index = index;
    }
}

/* Slack ropes and coiled springs stray from the straight line, so this asks the picture. */
static bool shows_at_point(const Search *search, const Link *link)
{
    const Vec2 place = camera_to_screen(search->camera, search->point);
    Camera camera = *search->camera;
    camera.frame.left -= cell_index(place.x);
    camera.frame.top -= cell_index(place.y);
    Canvas canvas = {0};
    if (!canvas_resize(&canvas, 1, 1))
        return false;
    canvas.aspect = camera.scale.x / camera.scale.y;
    linkage_draw(&(Pane){&canvas, {0, 0, 1, 1}}, &camera, search->world, link, INK_DEFAULT);
    backend_draw(&canvas, GLYPHS_ASCII);
    backend_draw(&canvas, GLYPHS_BRAILLE);
    const bool shows = !cell_is_blank(canvas.cells);
    canvas_free(&canvas);
    return shows;
}

static double gap_to_link(const Search *search, const Link *link)
{
    if (link->kind == LINK_PULLEY || link->kind == LINK_FORCE)
        return shows_at_point(search, link) ? LINK_GAP * search->reach : INFINITY;
    const Vec2 end = link_other_end(link, search->world->balls);
    const Vec2 span = vec_sub(search->world->balls[link->ball].centre.position, end);
    const Vec2 offset = vec_sub(search->point, end);
    const double along = vec_square(span) > 0 ? vec_dot(offset, span) / vec_square(span) : 0;
    const double gap = vec_distance(offset, vec_scale(span, clamp(along, 0, 1)));
    const double least = LINK_GAP * search->reach;
    if (link->other == NO_BALL && vec_length(offset) < least)
        return vec_length(offset);
    const bool may_stray = link->kind != LINK_ROD && gap < link->length + search->reach;
    return may_stray && gap > least && shows_at_point(search, link) ? least : greater(gap, least);
}

static double gap_to_source(const Search *search, const Source *source)
{
    const double distance = vec_distance(source->ball.centre.position, search->point);
    return greater(distance - source->ball.radius - search->reach,
                   lesser(distance, FUNNEL_GAP * search->reach));
}

static double gap_to_drain(const Search *search, Box box)
{
    const Vec2 nearest = {clamp(search->point.x, box.low.x, box.high.x),
                          clamp(search->point.y, box.low.y, box.high.y)};
    return greater(vec_distance(nearest, search->point), DRAIN_GAP * search->reach);
}

static void search_stage(Search *search)
{
    const World *world = search->world;
    const Stage *stage = world->stage;
    for (int i = 0; i < stage->fixture_count; i++) {
        const Fixture fixture = world_fixture(world, i);
        consider(search, THING_FIXTURE, i, fixture_separation(&fixture, search->point, 0).gap);
    }
    for (int i = 0; i < world->link_count; i++)
        consider(search, THING_LINK, i, gap_to_link(search, &world->links[i]));
    for (int i = 0; i < stage->source_count; i++)
        consider(search, THING_SOURCE, i, gap_to_source(search, &stage->sources[i]));
    for (int i = 0; i < stage->drain_count; i++)
        consider(search, THING_DRAIN, i, gap_to_drain(search, stage->drains[i].box));
}

/* A world lacks the links of balls that have been drained, so its indices are not the stage's. */
static const Statement *link_statement(const Scene *scene, const World *world, const Link *link)
{
    const int ball = world->balls[link->ball].origin;
    const int other = link->other == NO_BALL ? NO_BALL : world->balls[link->other].origin;
    for (int i = 0; i < world->stage->link_count; i++) {
        const Link *made = &world->stage->links[i];
        if (made->kind == link->kind && made->ball == ball && made->other == other &&
            made->length == link->length && vec_distance(made->anchor, link->anchor) == 0)
            return statement_of_link(scene, i);
    }
    return NULL;
}

static const Statement *statement_found(const Search *search, const Scene *scene)
{
    switch (search->thing) {
    case THING_FIXTURE:
        return statement_of_fixture(scene, search->index);
    case THING_LINK:
        return link_statement(scene, search->world, &search->world->links[search->index]);
    case THING_SOURCE:
        return statement_of_kind(scene, STATEMENT_SOURCE, search->index);
    case THING_DRAIN:
        return statement_of_kind(scene, STATEMENT_DRAIN, search->index);
    case THING_NONE:
        break;
    }
    return NULL;
}

/* The last label whose words are at the point, or NULL. */
static const Statement *label_at_point(const Search *search, const Scene *scene)
{
    for (int i = scene->count - 1; i >= 0; i--) {
        const Statement *label = scene->statements[i];
        if (label->kind != STATEMENT_LABEL || statement_has(label, SK_BALL))
            continue;
        const Vec2 offset = vec_sub(search->point, statement_vec(label, SK_X, SK_Y));
        const double columns = offset.x * search->camera->scale.x;
        if (fabs(offset.y) < search->reach && columns > -1 &&
            columns < utf8_width(statement_name(label, SK_TEXT)))
            return label;
    }
    return NULL;
}

Target pointing_target(const Camera *camera, const Drawing *drawing, const World *world, Vec2 point)
{
    const double reach = TARGET_REACH / camera->scale.y;
    Search search = {camera, world, point, reach, reach, THING_NONE, 0};
    search_stage(&search);
    const int ball = nearer_ball(world, point, search.gap);
    if (ball >= 0 && world->balls[ball].origin != NO_BALL)
        return (Target){statement_of_ball(&drawing->scene, world->balls[ball].origin), ball};
    if (search.thing == THING_NONE && ball < 0)
        return (Target){label_at_point(&search, &drawing->scene), -1};
    return (Target){statement_found(&search, &drawing->scene),
                    search.thing == THING_SOURCE ? -1 : ball};
}
