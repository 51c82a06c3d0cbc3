#include "render/world/comparison.h"

#include "base/array.h"
#include "base/figure.h"
#include "render/typeset.h"
#include "render/world/linkage.h"
#include "render/world/picture.h"

/* An entry of the legend reads "5>velocity-verlet +1.2e-03 J". */
enum {
    NAME_COLUMN = 2,
    DRIFT_COLUMNS = 1 + SIGNED_FIGURE_WIDTH + 2,
    LEAST_GAP = 2,
};

/* More balls than this would smear if the digits in one cell were written side by side, and the
 * links of every copy would hide them. */
enum { FEW_BALLS = 3 };

/* Columns; copies of a ball that are all this near to one another are drawn as one. */
static const double TOGETHER = 1;

char comparison_digit(IntegratorId id)
{
    return (char)('1' + id);
}

Color comparison_color(IntegratorId id)
{
    static const Color COLORS[] = {INK_RED, INK_YELLOW, INK_MAGENTA, INK_GREEN, INK_CYAN, INK_BLUE};
    return COLORS[(int)id % COUNT_OF(COLORS)];
}

static void put_digit(const Pane *pane, Vec2 point, IntegratorId id, int columns)
{
    const Style style = {.ink = {.color = comparison_color(id), .layer = LAYER_BALL}};
    pane_add(pane,
             (Shape){SHAPE_MARK, style, .mark = {point, (Rune)comparison_digit(id), columns}});
}

/* Copies that have lost different balls still have the rest at nearly the same indices. */
static int find_near(const World *world, int id, int index)
{
    const int start = int_min(index, world->ball_count - 1);
    for (int away = 0; away < world->ball_count; away++) {
        if (start - away >= 0 && world->balls[start - away].id == id)
            return start - away;
        if (start + away < world->ball_count && world->balls[start + away].id == id)
            return start + away;
    }
    return NO_BALL;
}

/* Whether some copy of the ball is gone, or elsewhere. */
static bool has_parted(const World *const worlds[INTEGRATOR_COUNT], const Camera *camera,
                       IntegratorId owner, int index)
{
    Box places = BOX_EMPTY;
    for (IntegratorId id = 0; id < INTEGRATOR_COUNT; id++) {
        const int copy = find_near(worlds[id], worlds[owner]->balls[index].id, index);
        if (copy == NO_BALL)
            return true;
        places = box_include(places, worlds[id]->balls[copy].centre.position);
    }
    return !(vec_length(box_size(places)) * camera->scale.x < TOGETHER);
}

static void draw_parted_links(const Pane *pane, const Camera *camera,
                              const World *const worlds[INTEGRATOR_COUNT], IntegratorId id)
{
    const World *world = worlds[id];
    for (int i = 0; i < world->link_count; i++) {
        const Link *link = &world->links[i];
        if (link_is_rigid(link) && has_parted(worlds, camera, id, link->ball)) {
            linkage_draw(pane, camera, world, link, comparison_color(id));
            linkage_anchor(pane, camera, link);
        }
    }
}

static void draw_few(const Pane *pane, const Camera *camera,
                     const World *const worlds[INTEGRATOR_COUNT], IntegratorId lead)
{
    const double top_speed = hue_top_speed(worlds[lead]);
    for (IntegratorId id = 0; id < INTEGRATOR_COUNT; id++)
        draw_parted_links(pane, camera, worlds, id);
    for (int ball = 0; ball < worlds[lead]->ball_count; ball++) {
        if (!has_parted(worlds, camera, lead, ball))
            picture_ball(pane, camera, worlds[lead], ball, top_speed);
    }
    for (IntegratorId id = 0; id < INTEGRATOR_COUNT; id++) {
        for (int ball = 0; ball < worlds[id]->ball_count; ball++) {
            const Vec2 place = camera_to_screen(camera, worlds[id]->balls[ball].centre.position);
            if (has_parted(worlds, camera, id, ball))
                put_digit(pane, place, id, INTEGRATOR_COUNT);
        }
    }
}

/* Whether the centre of a copy is clear of the lead's own ball, or that one is gone. */
static bool has_strayed(const World *lead, const Camera *camera, const Ball *copy, int index)
{
    const int own = find_near(lead, copy->id, index);
    return own == NO_BALL || vec_distance(lead->balls[own].centre.position, copy->centre.position) >
                                 greater(copy->radius, TOGETHER / camera->scale.x);
}

static void draw_many(const Pane *pane, const Camera *camera,
                      const World *const worlds[INTEGRATOR_COUNT], IntegratorId lead, int subject)
{
    picture_balls(pane, camera, worlds[lead]);
    for (IntegratorId id = 0; id < INTEGRATOR_COUNT; id++) {
        for (int i = 0; id != lead && i < worlds[id]->ball_count; i++) {
            const Ball *copy = &worlds[id]->balls[i];
            if ((copy->id == subject || !linkage_is_bead(copy)) &&
                has_strayed(worlds[lead], camera, copy, i))
                put_digit(pane, camera_to_screen(camera, copy->centre.position), id, 1);
        }
    }
}

void comparison_balls(const Pane *pane, const Camera *camera,
                      const World *const worlds[INTEGRATOR_COUNT], IntegratorId lead, int subject)
{
    if (worlds[lead]->ball_count <= FEW_BALLS)
        draw_few(pane, camera, worlds, lead);
    else
        draw_many(pane, camera, worlds, lead, subject);
}

/* The width of the legend's column of `rows` entries that starts at `first`. */
static int entry_columns(int first, int rows)
{
    int longest = 0;
    for (int id = first; id < int_min(first + rows, INTEGRATOR_COUNT); id++)
        longest = int_max(longest, slice_of(INTEGRATORS[id].name).length);
    return NAME_COLUMN + longest + DRIFT_COLUMNS;
}

static int legend_columns(int rows)
{
    int columns = -LEAST_GAP;
    for (int first = 0; first < INTEGRATOR_COUNT; first += rows)
        columns += entry_columns(first, rows) + LEAST_GAP;
    return columns;
}

int comparison_legend_rows(int columns)
{
    int rows = 1;
    while (rows < INTEGRATOR_COUNT && legend_columns(rows) > columns)
        rows++;
    return rows;
}

static void draw_entry(const Pane *entry, IntegratorId id, double drift, bool chosen)
{
    const Ink ink = chosen ? BOLD_INK : PLAIN_INK;
    char text[32] = "diverged";
    if (!isnan(drift))
        format_into(text, sizeof text, "%s J", figure_signed(drift).text);
    put_digit(entry, (Vec2){0.5, 0.5}, id, 1);
    pane_put(entry, 1, 0, chosen ? '>' : ' ', ink);
    const int name_end = pane_text(entry, NAME_COLUMN, 0, INTEGRATORS[id].name, ink);
    pane_text(entry, int_max(entry->rect.columns - slice_of(text).length, name_end + 1), 0, text,
              ink);
}

void comparison_legend(const Pane *pane, const double drifts[INTEGRATOR_COUNT], IntegratorId chosen)
{
    const int rows = comparison_legend_rows(pane->rect.columns);
    const int gaps = int_max((INTEGRATOR_COUNT - 1) / rows, 1);
    const int gap = LEAST_GAP + int_max(pane->rect.columns - legend_columns(rows), 0) / gaps;
    int left = 0;
    for (IntegratorId id = 0; id < INTEGRATOR_COUNT; id++) {
        const int row = (int)id % rows;
        const int columns = entry_columns((int)id - row, rows);
        const Pane entry = pane_part(pane, (Rect){left, row, columns, 1});
        draw_entry(&entry, id, drifts[id], id == chosen);
        if (row == rows - 1)
            left += columns + gap;
    }
}
