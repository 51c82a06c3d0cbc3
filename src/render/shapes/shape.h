/* What a picture is made of, whatever will show it. Places are in cells, x to the right and y down,
 * and may lie anywhere. Angles run counter-clockwise, as they do in the world. */
#ifndef RENDER_SHAPES_SHAPE_H
#define RENDER_SHAPES_SHAPE_H

#include "base/color.h"
#include "base/utf8.h"
#include "physics/body/box.h"

typedef struct {
    int left, top, columns, rows;
} Rect;

typedef enum { WEIGHT_NORMAL, WEIGHT_BOLD, WEIGHT_DIM, WEIGHT_REVERSE } Weight;

/* What a shape or a cell is part of, for things that draw round one another. */
typedef enum { LAYER_BACK, LAYER_STAGE, LAYER_BALL, LAYER_WORD } Layer;

typedef struct {
    Color color;
    Weight weight;
    Layer layer;
} Ink;

/* What a line stands for. Each back end has its own way of showing that. */
typedef enum {
    STROKE_THIN,
    STROKE_THREAD, /* of a chain or a cloth */
    STROKE_GRAPH,  /* one of the many short pieces of a plot's curve */
    STROKE_RULE,   /* level or upright: an axis, a tick or a scale */
    STROKE_TRAIL,
    STROKE_PLANK,  /* it hangs just below the true line, so that a ball rests on its upper edge */
    STROKE_VESSEL, /* as thick as a plank, but fainter, for balls pass through it */
} Stroke;

typedef struct {
    Ink ink;
    Stroke stroke;
    float width; /* rows, of a plank or a vessel; a back end keeps it to what it can show */
    float fade;  /* of a trail or a wake, from 0, fresh, to 1, gone */
} Style;

typedef enum {
    DISC_BALL,  /* shows its spin */
    DISC_GRAIN, /* one of hundreds */
    DISC_BEAD,  /* of a chain */
    DISC_KNOT,  /* of a cloth, whose threads matter more */
    DISC_PEG,
    DISC_ATTRACTOR,
    /* These are signs, and have no size of their own. */
    DISC_PIVOT,
    DISC_ANCHOR,
    DISC_DOT, /* on the path of a shot */
} DiscKind;

typedef struct {
    DiscKind kind;
    Vec2 centre;
    Vec2 radius;  /* in columns, and in rows */
    double angle; /* rad */
} Disc;

typedef struct {
    Vec2 from, to;
} Line;

enum { QUAD_CORNERS = 4 };

/* Convex, and filled. A triangle repeats a corner. */
typedef struct {
    Vec2 corners[QUAD_CORNERS];
} Quad;

/* A character that stands for a point. Where others are there already it moves aside, by fewer
 * than so many `columns`. */
typedef struct {
    Vec2 at;
    Rune glyph;
    int columns;
} Mark;

typedef struct {
    Vec2 centre, radius;
    double start, sweep; /* rad */
} Bend;

/* A parabola, as a slack rope hangs. */
typedef struct {
    Vec2 from, to;
    Vec2 sag;      /* from the middle of the straight line to its own */
    double ground; /* the row at which it lies flat rather than go lower */
} Rope;

typedef struct {
    Vec2 from, to;
    Vec2 side; /* from the axis to the wire */
    int turns;
} Coil;

typedef struct {
    Vec2 mouth;
    double back; /* rad; the direction away from the mouth */
    double size; /* columns; the radius of what comes out */
} Funnel;

/* A piece of a curve whose height above the row `floor` is what matters. */
typedef struct {
    Line top;
    double floor;
} Area;

typedef struct {
    Box inside;
    Rect cells; /* that the inside takes */
} Walls;

typedef enum {
    /* Every back end draws these. */
    SHAPE_DISC,
    SHAPE_LINE,
    SHAPE_QUAD,
    SHAPE_MARK,
    /* split.c makes these out of those, for any back end that has no better way. */
    SHAPE_BEND,
    SHAPE_ROPE,
    SHAPE_COIL,
    SHAPE_ARROW, /* a `line` */
    SHAPE_FUNNEL,
    SHAPE_CUP, /* a `box` */
    SHAPE_AREA,
    SHAPE_WALLS,
    SHAPE_BLOCK,   /* the square round a `disc`, turned by its angle */
    SHAPE_CHEVRON, /* on a plank; it fills a `disc`, and points along its angle */
    /* These make up for glyphs too coarse to show motion, and split into nothing. */
    SHAPE_WAKE,  /* a `line` that a ball of the style's `width` has just come along */
    SHAPE_FLASH, /* a `disc` of a ball's size where it struck, with the angle of the normal */
} ShapeKind;

typedef struct {
    ShapeKind kind;
    Style style;
    Rect pane; /* of the canvas: places count from its corner, and nothing shows outside it */
    union {
        Disc disc;
        Line line;
        Quad quad;
        Mark mark;
        Bend bend;
        Rope rope;
        Coil coil;
        Funnel funnel;
        Box box;
        Area area;
        Walls walls;
    };
} Shape;

/* Later ones lie on top. All zeros is empty. */
typedef struct {
    Shape *items;
    int count, capacity;
    bool failed; /* there was no memory for one */
} ShapeList;

static inline bool disc_spins(const Disc *disc)
{
    return disc->kind == DISC_BALL || disc->kind == DISC_GRAIN;
}

/* Such a knot would only break the dots of its threads. */
static inline bool disc_is_small_knot(const Disc *disc)
{
    return disc->kind == DISC_KNOT && 2 * disc->radius.x < 1.5;
}

static inline Box disc_bounds(const Disc *disc)
{
    return (Box){vec_sub(disc->centre, disc->radius), vec_add(disc->centre, disc->radius)};
}

static inline bool stroke_is_thick(Stroke stroke)
{
    return stroke == STROKE_PLANK || stroke == STROKE_VESSEL;
}

static inline Box box_of_rect(Rect rect)
{
    return (Box){{rect.left, rect.top}, {rect.left + rect.columns, rect.top + rect.rows}};
}

static inline Quad quad_of_box(Box box)
{
    return (Quad){{box.low, {box.high.x, box.low.y}, box.high, {box.low.x, box.high.y}}};
}

/* The point at this angle on an ellipse. */
static inline Vec2 ellipse_point(Vec2 centre, Vec2 radius, double angle)
{
    const Vec2 turn = vec_polar(1, angle);
    return (Vec2){centre.x + turn.x * radius.x, centre.y - turn.y * radius.y};
}

/* The character that points most nearly this way. */
static inline Rune arrow_glyph(Vec2 direction)
{
    if (fabs(direction.x) >= fabs(direction.y))
        return direction.x > 0 ? '>' : '<';
    return direction.y > 0 ? 'v' : '^';
}

/* The cell, dot or pixel that a coordinate falls in. Any value is safe, however far off. */
static inline int cell_index(double coordinate)
{
    const double far_off = 1e6; /* beyond any canvas, yet small enough to add and scale as an int */
    return (int)floor(clamp(coordinate, -far_off, far_off));
}

/* Those that a box touches. */
static inline Rect rect_around(Box box)
{
    const int left = cell_index(box.low.x);
    const int top = cell_index(box.low.y);
    return (Rect){left, top, cell_index(box.high.x) + 1 - left, cell_index(box.high.y) + 1 - top};
}

/* What two have in common, which may have no columns or no rows. */
static inline Rect rect_meet(Rect a, Rect b)
{
    const int left = int_max(a.left, b.left);
    const int top = int_max(a.top, b.top);
    return (Rect){left, top, int_max(int_min(a.left + a.columns, b.left + b.columns) - left, 0),
                  int_max(int_min(a.top + a.rows, b.top + b.rows) - top, 0)};
}

#endif
