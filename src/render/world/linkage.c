#include "render/world/linkage.h"

#include "render/world/pen.h"

/* m/s²; a spring that this acceleration would not stretch to twice its length hardly gives under
 * gravity, and is drawn as a string. */
static const double STRING_STIFFNESS = 5000;

/* Columns; the length at rest that one turn of a coil needs, if it is not to smear. */
static const double TURN_COLUMNS = 3;
static const double LEAD = 0.07; /* the share of a spring at each end that is straight */

/* Columns */
static const double SHORTEST_THREAD_COIL = 12; /* in a chain; shorter ones would be a scribble */
static const double SHORTEST_DAMPER = 7;
static const double LEAST_WHEEL = 1.5;
static const double LEAST_ARROW = 8;

static const double WHEEL_SHARE = 1.0 / 36; /* of the square root of the room's area */

enum { FEWEST_TURNS = 3, MOST_TURNS = 10 };

/* m; from a coil's axis to its wire. */
static double coil_width(const Pen *pen, double ball_radius)
{
    return greater(0.7 * ball_radius, pen_metres(pen, 1.3));
}

/* The number of turns is fixed, so that they spread as the spring stretches. */
static void draw_spring(const Pen *pen, const Link *spring, Vec2 from, Vec2 to, double radius)
{
    const double columns_per_metre = pen->camera->scale.x;
    const Vec2 span = vec_sub(to, from);
    const double rest = spring->length > 0 ? spring->length : 8 * radius;
    const double width = coil_width(pen, radius);
    const double turn = greater(TURN_COLUMNS / columns_per_metre, 1.4 * width);
    if (!pen_reaches(pen, box_pad(box_include((Box){from, from}, to), 2 * width)))
        return;
    const Line wound = {vec_step(from, span, LEAD), vec_step(to, span, -LEAD)};
    const Coil coil = {
        .from = pen_place(pen, wound.from),
        .to = pen_place(pen, wound.to),
        .side = pen_offset(pen, vec_scale(vec_left(span), width / vec_length(span))),
        .turns = (int)clamp(rest / turn, FEWEST_TURNS, MOST_TURNS),
    };
    pen_line(pen, from, wound.from);
    pen_line(pen, wound.to, to);
    pen_add(pen, (Shape){SHAPE_COIL, .coil = coil});
}

/* As in a textbook: a coil and a dashpot side by side, between two bars. */
static void draw_damped_spring(const Pen *pen, const Link *spring, Vec2 from, Vec2 to,
                               double radius)
{
    const Vec2 span = vec_sub(to, from);
    const double length = vec_length(span);
    const Vec2 across = vec_scale(vec_left(span), 1 / length);
    const Vec2 aside = vec_scale(across, coil_width(pen, radius) + pen_metres(pen, 0.6));
    const Vec2 ends[] = {vec_step(from, span, 2 * LEAD), vec_step(to, span, -2 * LEAD)};
    pen_line(pen, from, ends[0]);
    pen_line(pen, ends[1], to);
    pen_line(pen, vec_add(ends[0], aside), vec_add(ends[1], aside));
    draw_spring(pen, spring, vec_sub(ends[0], aside), vec_sub(ends[1], aside), radius);
    for (int end = 0; end < 2; end++)
        pen_line(pen, vec_sub(ends[end], aside), vec_add(ends[end], aside));

    const Vec2 middle = vec_add(vec_mean(from, to), aside);
    const Vec2 along = vec_scale(span, lesser(0.2, 3 * coil_width(pen, radius) / length));
    const Vec2 bore =
        vec_scale(across, greater(0.45 * coil_width(pen, radius), pen_metres(pen, 0.9)));
    const Vec2 corners[] = {vec_add(along, bore), vec_sub(along, bore)};
    Shape cylinder = {.kind = SHAPE_QUAD};
    for (int i = 0; i < QUAD_CORNERS; i++)
        cylinder.quad.corners[i] = pen_place(pen, vec_step(middle, corners[i % 2], i < 2 ? 1 : -1));
    pen_add(pen, cylinder);
}

/* A parabola of length L over a span d sags by s, where s² = 3 d e / 8 + e² / 4 and e = L - d. That
 * is exact for a rope that is nearly taut, and for one that is folded in two. */
static Vec2 sag_of(double length, Vec2 span, Vec2 gravity)
{
    const double distance = vec_length(span);
    const double slack = positive_part(length - distance);
    const Vec2 down = vec_square(gravity) > 0 ? separation_of(gravity, 0).normal : (Vec2){0, -1};
    /* It bows to the side as well, or an upright rope would only double back on itself. */
    const Vec2 side = vec_scale(vec_left(span), 1 / length);
    const Vec2 bow = vec_step(down, side, vec_dot(side, down) < 0 ? -2 : 2);
    return vec_scale(bow, sqrt(3 * distance * slack / 8 + slack * slack / 4) / vec_length(bow));
}

static void draw_rope(const Pen *pen, const Stage *stage, Vec2 from, Vec2 to, double length)
{
    const Rope rope = {
        .from = pen_place(pen, from),
        .to = pen_place(pen, to),
        .sag = pen_offset(pen, sag_of(length, vec_sub(to, from), stage->gravity)),
        .ground = stage->walls ? pen_place(pen, (Vec2){0, 0}).y - 0.2 : INFINITY,
    };
    pen_add(pen, (Shape){SHAPE_ROPE, .rope = rope});
}

/* The wheels lie between the two points, so that each end of the rope leaves from a rim. Points
 * that are close together share one wheel. The two ends share any slack by their lengths. */
static void draw_pulley(Pen pen, const World *world, const Link *pulley)
{
    const Vec2 points[] = {pulley->anchor, pulley->anchor2};
    const Vec2 balls[] = {world->balls[pulley->ball].centre.position,
                          world->balls[pulley->other].centre.position};
    const double taut = vec_distance(points[0], balls[0]) + vec_distance(points[1], balls[1]);
    for (int end = 0; end < 2; end++) {
        const double length = vec_distance(points[end], balls[end]) * pulley->length / taut;
        if (length > 0)
            draw_rope(&pen, world->stage, points[end], balls[end], length);
    }
    const Vec2 room = world->stage->size;
    const double usual =
        greater(WHEEL_SHARE * sqrt(room.x * room.y), pen_metres(&pen, LEAST_WHEEL));
    const Separation apart = separation_of(vec_sub(points[1], points[0]), 0);
    const bool is_pair = apart.gap > 4 * usual;
    const double radius = is_pair ? usual : greater(apart.gap / 2, usual);
    const double inset = lesser(radius, apart.gap / 2);
    const Vec2 hubs[] = {vec_step(points[0], apart.normal, inset),
                         vec_step(points[1], apart.normal, -inset)};
    const Vec2 side = vec_left(apart.normal);
    const Vec2 hang = vec_sub(vec_mean(balls[0], balls[1]), points[0]);
    const Vec2 top = vec_scale(side, copysign(radius, -vec_dot(side, hang)));
    if (is_pair)
        pen_line(&pen, vec_add(hubs[0], top), vec_add(hubs[1], top));
    for (int wheel = 0; wheel < (is_pair ? 2 : 1); wheel++) {
        pen.style.ink = (Ink){.color = INK_DEFAULT, .layer = LAYER_STAGE};
        pen_disc(&pen, DISC_PEG, hubs[wheel], radius, 0);
        pen_disc(&pen, DISC_ANCHOR, hubs[wheel], 0, 0);
    }
}

/* From the ball's rim. Its length shows how much of a periodic force acts now. */
static void draw_force(const Pen *pen, const World *world, const Link *force)
{
    const Ball *ball = &world->balls[force->ball];
    const double share = cos(2 * PI * force->frequency * world_drive_time(world));
    const Separation push = separation_of(vec_scale(force->force, share), 0);
    const double length = fabs(share) * greater(3 * ball->radius, pen_metres(pen, LEAST_ARROW));
    const Vec2 rim = vec_step(ball->centre.position, push.normal, ball->radius);
    if (push.gap > 0 && length > pen_metres(pen, 0.5))
        pen_arrow(pen, rim, vec_step(rim, push.normal, length));
}

/* A cloth is made of ropes, of which even a corner has two, or of springs, of which it has three. A
 * chain is made of rods, or of two springs to a ball. */
bool linkage_is_in_cloth(const World *world, int ball)
{
    int counts[LINK_FORCE + 1] = {0};
    for (int at = world->balls[ball].first_link;
         at != NO_LINK && counts[LINK_ROPE] < 2 && counts[LINK_SPRING] < 3;
         at = link_next(&world->links[at], ball))
        counts[world->links[at].kind]++;
    return counts[LINK_ROPE] == 2 || counts[LINK_SPRING] == 3;
}

/* Whether the link belongs to a chain or a cloth. */
static bool is_thread(const World *world, const Link *link)
{
    return linkage_is_bead(&world->balls[link->ball]) &&
           (link->other == NO_BALL || linkage_is_bead(&world->balls[link->other]));
}

/* The diagonals of a cloth are its longest springs, and would hide its mesh. */
static bool is_diagonal(const World *world, const Link *link)
{
    if (link->kind != LINK_SPRING || link->other == NO_BALL || !is_thread(world, link) ||
        !linkage_is_in_cloth(world, link->ball))
        return false;
    double shortest = INFINITY;
    double longest = 0;
    for (int at = world->balls[link->ball].first_link; at != NO_LINK;
         at = link_next(&world->links[at], link->ball)) {
        const Link *near = &world->links[at];
        if (near->kind == LINK_SPRING && near->other != NO_BALL) {
            shortest = lesser(shortest, near->length);
            longest = greater(longest, near->length);
        }
    }
    return link->length > 0.999 * longest && link->length > 1.4 * shortest;
}

static bool is_coiled(const Camera *camera, const World *world, const Link *link)
{
    if (link->kind != LINK_SPRING ||
        link->stiffness * link->length > STRING_STIFFNESS * world->balls[link->ball].mass)
        return false;
    if (!is_thread(world, link))
        return true;
    const double length =
        vec_distance(link_other_end(link, world->balls), world->balls[link->ball].centre.position);
    return !linkage_is_in_cloth(world, link->ball) &&
           (link->length > 0 ? link->length : length) * camera->scale.x >= SHORTEST_THREAD_COIL;
}

/* A thread, or a link between balls of one colour, takes the colour of its ball. */
static Color color_of(const World *world, const Link *link, bool coiled)
{
    const Color color = world->balls[link->ball].color;
    const bool matches = link->other != NO_BALL && world->balls[link->other].color == color;
    if (link->kind == LINK_FORCE)
        return INK_MAGENTA;
    if (coiled)
        return INK_GREEN;
    return color != INK_BY_SPEED && (matches || is_thread(world, link)) ? color : INK_DEFAULT;
}

static void draw_line(Pen pen, const World *world, const Link *link)
{
    const Vec2 from = link_other_end(link, world->balls);
    const Vec2 to = world->balls[link->ball].centre.position;
    if (is_thread(world, link))
        pen.style.stroke = STROKE_THREAD;
    if (link->kind == LINK_ROPE)
        draw_rope(&pen, world->stage, from, to, link->length);
    else if (!is_diagonal(world, link))
        pen_line(&pen, from, to);
}

/* From rim to rim. */
static void draw_coiled(const Pen *pen, const World *world, const Link *link)
{
    const Ball *ball = &world->balls[link->ball];
    const Vec2 far = link_other_end(link, world->balls);
    const double far_radius = link->other == NO_BALL ? 0 : world->balls[link->other].radius;
    const Separation apart =
        separation_of(vec_sub(ball->centre.position, far), ball->radius + far_radius);
    const Vec2 from = vec_step(far, apart.normal, far_radius);
    const Vec2 to = vec_step(ball->centre.position, apart.normal, -ball->radius);
    if (link->damping > 0 && apart.gap > pen_metres(pen, SHORTEST_DAMPER))
        draw_damped_spring(pen, link, from, to, ball->radius);
    else if (apart.gap > 0)
        draw_spring(pen, link, from, to, ball->radius);
}

void linkage_draw(const Pane *pane, const Camera *camera, const World *world, const Link *link,
                  Color color)
{
    const bool coiled = is_coiled(camera, world, link);
    const Ink ink = {.color = color == INK_DEFAULT ? color_of(world, link, coiled) : color};
    const Pen pen = {pane, camera, {.ink = ink}};
    if (coiled)
        draw_coiled(&pen, world, link);
    else if (link->kind == LINK_PULLEY)
        draw_pulley(pen, world, link);
    else if (link->kind == LINK_FORCE)
        draw_force(&pen, world, link);
    else
        draw_line(pen, world, link);
}

void linkage_anchor(const Pane *pane, const Camera *camera, const Link *link)
{
    if (link->other == NO_BALL && link->kind != LINK_FORCE)
        pen_disc(&(Pen){pane, camera, {.ink = PLAIN_INK}}, DISC_ANCHOR, link->anchor, 0, 0);
}
