#include "render/shapes/split.h"

enum { MOST_HALVINGS = 24, FEWEST_CHORDS_IN_A_TURN = 12, MOST_CHORDS_IN_A_TURN = 32 };

static const double MARGIN = 3; /* cells; more than any line is thick */

/* A coil whose radius is this many times what counts as flat has room for loops. */
static const double LEAST_LOOP = 20;

/* Columns */
static const double HEAD_LENGTH = 1.5;
static const double WALL_WIDTH = 0.25;
static const double FLOOR_WIDTH = 0.5;

typedef struct {
    const Shape *figure;
    const Splitter *splitter;
} Job;

static void emit(const Job *job, Shape part)
{
    part.style = job->figure->style;
    part.pane = job->figure->pane;
    job->splitter->draw(job->splitter->target, &part);
}

static void emit_line(const Job *job, Vec2 from, Vec2 to)
{
    emit(job, (Shape){SHAPE_LINE, .line = {from, to}});
}

/* Lengths and right angles are true only where both axes count columns. */
static Vec2 in_columns(const Job *job, Vec2 cells)
{
    return (Vec2){cells.x, cells.y * job->splitter->aspect};
}

static Vec2 in_cells(const Job *job, Vec2 columns)
{
    return (Vec2){columns.x, columns.y / job->splitter->aspect};
}

/* Where a curve is, as `along` goes from 0 to 1. */
typedef Vec2 Locus(const Shape *curve, double along);

static Vec2 bend_locus(const Shape *curve, double along)
{
    const Bend *bend = &curve->bend;
    return ellipse_point(bend->centre, bend->radius, bend->start + along * bend->sweep);
}

static Vec2 rope_locus(const Shape *curve, double along)
{
    const Rope *rope = &curve->rope;
    const Vec2 straight = vec_step(rope->from, vec_sub(rope->to, rope->from), along);
    const Vec2 point = vec_step(straight, rope->sag, 4 * along * (1 - along));
    return (Vec2){point.x, lesser(point.y, greater(rope->ground, straight.y))};
}

static bool is_seen(const Shape *figure, Box box)
{
    return box.high.x > -MARGIN && box.low.x < figure->pane.columns + MARGIN &&
           box.high.y > -MARGIN && box.low.y < figure->pane.rows + MARGIN;
}

/* Halves the curve until each piece is flat or out of sight, so that a zoom costs little more. A
 * piece is the `index`th of 2^depth, and the pieces are visited in order. */
static void trace(const Job *job, Locus *locus, int least_depth)
{
    int depth = 0;
    for (long index = 0; index < 1L << depth;) {
        const double share = 1.0 / (double)(1L << depth);
        const Vec2 from = locus(job->figure, (double)index * share);
        const Vec2 to = locus(job->figure, (double)(index + 1) * share);
        const Vec2 middle = locus(job->figure, ((double)index + 0.5) * share);
        const double bulge = vec_length(in_columns(job, vec_sub(middle, vec_mean(from, to))));
        const bool seen = is_seen(job->figure, box_pad(box_include((Box){from, from}, to), bulge));
        const bool bent = bulge > job->splitter->flat && depth < MOST_HALVINGS;
        if (depth < least_depth || (seen && bent)) {
            depth++;
            index *= 2;
            continue;
        }
        if (seen)
            emit_line(job, from, to);
        for (index++; depth > least_depth && index % 2 == 0; depth--)
            index /= 2;
    }
}

/* A helix seen a little from one end, so that it makes loops. With no room for those, a zigzag.
 * n chords of a circle stray from it by r π² / 2n². */
static void split_coil(const Job *job, const Coil *coil)
{
    const Vec2 span = vec_sub(coil->to, coil->from);
    const double radius = vec_length(in_columns(job, coil->side));
    const bool loops = radius > LEAST_LOOP * job->splitter->flat;
    const int round_chords = (int)clamp(PI * sqrt(radius / (2 * job->splitter->flat)),
                                        FEWEST_CHORDS_IN_A_TURN, MOST_CHORDS_IN_A_TURN);
    const int chords = coil->turns * (loops ? round_chords : 4);
    const double reach = clamp(0.36 / coil->turns, 0, radius / vec_length(in_columns(job, span)));
    const Vec2 tilt = vec_scale(span, loops ? reach : 0);
    Vec2 last = coil->from;
    for (int chord = 1; chord <= chords; chord++) {
        const double along = (double)chord / chords;
        const Vec2 turn = vec_polar(1, 2 * PI * coil->turns * along);
        const Vec2 axis = vec_step(vec_step(coil->from, span, along), tilt, 1 - turn.x);
        const Vec2 next = vec_step(axis, coil->side, turn.y);
        if (loops || chord % 2 == 1 || chord == chords) {
            emit_line(job, last, next);
            last = next;
        }
    }
}

static void split_arrow(const Job *job, Line arrow)
{
    const Vec2 back = in_columns(job, vec_sub(arrow.from, arrow.to));
    const Vec2 head = vec_scale(back, lesser(HEAD_LENGTH / vec_length(back), 0.6));
    const Vec2 neck = vec_add(arrow.to, in_cells(job, head));
    const Vec2 barb = in_cells(job, vec_scale(vec_left(head), 0.36));
    emit_line(job, arrow.from, neck);
    emit(job, (Shape){SHAPE_QUAD,
                      .quad = {{arrow.to, vec_add(neck, barb), vec_sub(neck, barb), arrow.to}}});
}

static void split_funnel(const Job *job, const Funnel *funnel)
{
    const Vec2 back = vec_polar(1, -funnel->back);
    const double depth = lesser(2.2 * funnel->size, funnel->size + 1.2);
    for (int side = -1; side <= 1; side += 2) {
        const Vec2 out = vec_scale(vec_left(back), side);
        const Vec2 lip = vec_scale(out, funnel->size + 0.6);
        const Vec2 rim = vec_step(vec_step(lip, back, depth), out, depth / 2);
        emit_line(job, vec_add(funnel->mouth, in_cells(job, lip)),
                  vec_add(funnel->mouth, in_cells(job, rim)));
    }
}

/* Its bottom is raised a little, to stay clear of a floor that it stands on. */
static void split_cup(const Job *job, Box box)
{
    box.high.y = greater(box.high.y - 0.2, box.low.y);
    const Quad cup = quad_of_box(box);
    for (int corner = 1; corner < QUAD_CORNERS; corner++)
        emit_line(job, cup.corners[corner], cup.corners[(corner + 1) % QUAD_CORNERS]);
}

/* A room that reaches the top of the pane has its ceiling just inside that. */
static void split_walls(const Job *job, Box inside)
{
    if (inside.low.y > -0.5)
        inside.low.y = greater(inside.low.y, WALL_WIDTH / job->splitter->aspect);
    const Vec2 low = vec_sub(inside.low, in_cells(job, (Vec2){WALL_WIDTH, WALL_WIDTH}));
    const Vec2 high = vec_add(inside.high, in_cells(job, (Vec2){WALL_WIDTH, FLOOR_WIDTH}));
    const Box sides[] = {{low, {high.x, inside.low.y}},
                         {low, {inside.low.x, high.y}},
                         {{inside.high.x, low.y}, high},
                         {{low.x, inside.high.y}, high}};
    for (int side = 0; side < QUAD_CORNERS; side++)
        emit(job, (Shape){SHAPE_QUAD, .quad = quad_of_box(sides[side])});
}

/* The quad with corners at these angles from the disc's own, and so many radii out. */
static void emit_polygon(const Job *job, const double angles[QUAD_CORNERS], double radii)
{
    const Disc *disc = &job->figure->disc;
    Shape part = {.kind = SHAPE_QUAD};
    for (int i = 0; i < QUAD_CORNERS; i++)
        part.quad.corners[i] = ellipse_point(disc->centre, vec_scale(disc->radius, radii),
                                             disc->angle + angles[i] * DEGREE);
    emit(job, part);
}

void shape_split(const Shape *figure, const Splitter *splitter)
{
    const Job job = {figure, splitter};
    switch (figure->kind) {
    case SHAPE_BEND:
        trace(&job, bend_locus, 2); /* a quarter turn stays within its bulge of its chord */
        break;
    case SHAPE_ROPE:
        trace(&job, rope_locus, 0);
        break;
    case SHAPE_COIL:
        split_coil(&job, &figure->coil);
        break;
    case SHAPE_ARROW:
        split_arrow(&job, figure->line);
        break;
    case SHAPE_FUNNEL:
        split_funnel(&job, &figure->funnel);
        break;
    case SHAPE_CUP:
        split_cup(&job, figure->box);
        break;
    case SHAPE_AREA:
        emit_line(&job, figure->area.top.from, figure->area.top.to);
        break;
    case SHAPE_WALLS:
        split_walls(&job, figure->walls.inside);
        break;
    case SHAPE_BLOCK:
        emit_polygon(&job, (const double[]){45, 135, 225, 315}, sqrt(2));
        break;
    case SHAPE_CHEVRON:
        emit_polygon(&job, (const double[]){0, 125, 235, 0}, 1);
        break;
    default:
        break;
    }
}
