#include "physics/island/pile_rows.h"

#include <stdlib.h>

#include "physics/island/motor.h"

/* m/s; the target of a row that is to give no impulse. */
static const float IDLE = -1e20F;

/* These two are for an array by body, from the grounds. */

static void *new_by_body(int bodies, size_t size)
{
    char *items = array_new(bodies + GROUNDS, size);
    return items ? items + GROUNDS * size : NULL;
}

static void free_by_body(void *items, size_t size)
{
    free(items ? (char *)items - GROUNDS * size : NULL);
}

bool pile_rows_init(PileRows *rows, int bodies)
{
    *rows = (PileRows){.blocks.velocities = new_by_body(bodies, sizeof(Lanes)),
                       .blocks.masses = new_by_body(bodies, sizeof(Lanes)),
                       .surfaces = new_by_body(bodies, sizeof(Lanes)),
                       .probes = new_by_body(bodies, sizeof(Lanes)),
                       .layout.palettes = new_by_body(bodies, sizeof(Palette))};
    return rows->blocks.velocities && rows->blocks.masses && rows->surfaces && rows->probes &&
           rows->layout.palettes;
}

void pile_rows_free(PileRows *rows)
{
    free_by_body(rows->blocks.velocities, sizeof(Lanes));
    free_by_body(rows->blocks.masses, sizeof(Lanes));
    free_by_body(rows->surfaces, sizeof(Lanes));
    free_by_body(rows->probes, sizeof(Lanes));
    free_by_body(rows->layout.palettes, sizeof(Palette));
    free(rows->blocks.items);
    free(rows->blocks.extras);
    free(rows->notes);
    pile_layout_free(&rows->layout);
    *rows = (PileRows){0};
}

/* ---- Placing them ---- */

/* Most rows keep two centres, or a centre and an anchor, at a distance. For those this gives the
 * offset, its square less that of the distance, and the distance, which is negative for a link. For
 * the rest, which are placed one by one, it gives zeros. */
ALWAYS_INLINE Lanes span_of(const StepContext *context, Touch touch)
{
    const Chord *chords = context->chords;
    Duo far_end;
    double distance = 0;
    if (partner_kind(touch.partner) == PARTNER_BALL) {
        far_end = chords[touch.b].start;
        distance = chords[touch.a].radius + chords[touch.b].radius;
    } else if (partner_kind(touch.partner) == PARTNER_LINK) {
        const Link *link = &context->in.forces.links[partner_index(touch.partner)];
        if (link->kind == LINK_PULLEY)
            return lanes_of(0);
        far_end = touch.b == NO_BODY ? duo_of(link->anchor) : chords[touch.b].start;
        distance = -link->length;
    } else {
        return lanes_of(0);
    }
    const Duo offset = chords[touch.a].start - far_end;
    return lanes_of_duos(offset, (Duo){duo_dot(offset, offset) - square(distance), distance});
}

/* 1 for a contact, and -1 for a link. */
static inline Lanes sign_of(Lanes span)
{
    return lanes_choose(span < 0, lanes_of(-1), lanes_of(1));
}

/* The same after the first ends have moved so far against the second. */
static inline LaneEnds moved_spans(const RowBlock *block, const BlockNotes *notes, Lanes x, Lanes y)
{
    const Lanes radius = notes->span + notes->gap; /* with its sign */
    const Lanes start_x = block->normal_x * radius;
    const Lanes start_y = block->normal_y * radius;
    const Lanes growth = (2 * start_x + x) * x + (2 * start_y + y) * y;
    const IntLanes is_span = notes->span != 0;
    return (LaneEnds){lanes_only(is_span, start_x + x), lanes_only(is_span, start_y + y),
                      lanes_only(is_span, notes->gap * (radius + notes->span) + growth),
                      notes->span};
}

/* Returns the curvatures in 1/m, which are 0 in the odd lanes. The gap comes from the difference of
 * squares, which keeps its digits in single precision. */
static inline Lanes place_spans(RowBlock *block, BlockNotes *notes, LaneEnds span)
{
    const Lanes sign = sign_of(span.w);
    const Lanes distance = lanes_sqrt(span.x * span.x + span.y * span.y);
    const Lanes curvature = sign * lanes_inverse(distance);
    block->normal_x = span.x * curvature;
    block->normal_y = lanes_choose(distance > 0, span.y * curvature, lanes_of(1));
    block->rim = lanes_only(span.w > 0, distance - block->arm);
    notes->gap = sign * span.z * lanes_inverse(distance + lanes_magnitude(span.w));
    notes->span = span.w;
    return curvature;
}

/* A bit for each that is neither empty nor a span. */
static inline int odd_lanes_of(const RowBlock *block, const BlockNotes *notes)
{
    return lanes_bits((notes->span == 0) & (int_lanes_load(block->partners) != (int)EMPTY_LANE));
}

/* Makes the Row for an odd lane, and copies where it stands. The block must have its extras. */
static void place_odd_lane(const PileRows *rows, const StepContext *context, int index, int lane,
                           Moment moment, Row *row)
{
    RowBlock *block = &rows->blocks.items[index];
    const Touch touch = touch_in(block, lane);
    row_make(context, &touch, moment, row);
    block->normal_x[lane] = (float)row->normal.x;
    block->normal_y[lane] = (float)row->normal.y;
    block->rim[lane] = (float)row->rim;
    rows->notes[index].gap[lane] = (float)row->gap;
    if (block->extras == NO_EXTRAS)
        return;
    BlockExtras *extras = &rows->blocks.extras[block->extras];
    extras->back_x[lane] = (float)row->back.x;
    extras->back_y[lane] = (float)row->back.y;
    extras->lever[lane] = (float)row->lever;
    extras->belt[lane] = (float)row->belt;
    if (row->belt != 0)
        extras->most_grip[lane] = (float)(rows->belt_grip * (moment == AT_START ? 0.5 : 1));
}

static inline void reset_extras(const PileRows *rows, const RowBlock *block)
{
    if (block->extras != NO_EXTRAS)
        rows->blocks.extras[block->extras] =
            (BlockExtras){-block->normal_x, -block->normal_y, .most_grip = lanes_of(INFINITY)};
}

/* ---- The first half ---- */

/* A lane's arm, friction, rolling resistance and bounce. A rod's bounce is -1. */
ALWAYS_INLINE Lanes surface_of(const PileRows *rows, const StepContext *context, Touch touch)
{
    if (partner_kind(touch.partner) == PARTNER_BALL)
        return lanes_lesser(rows->surfaces[touch.a], rows->surfaces[touch.b]);
    if (partner_kind(touch.partner) == PARTNER_LINK) {
        const Link *link = &context->in.forces.links[partner_index(touch.partner)];
        return (Lanes){0, 0, 0, link->kind == LINK_ROD ? -1 : (float)link->bounce};
    }
    if (touch.partner == EMPTY_LANE)
        return lanes_of(0);
    const Surface surface = touch_surface(context, &touch);
    const double arm = touch.a == NO_BODY ? 0 : context->bodies[touch.a].radius;
    return (Lanes){(float)arm, (float)surface.friction, (float)surface.rolling,
                   (float)surface.bounce};
}

/* Across a gap, the bodies may approach just fast enough to close it. */
static void aim_odd_lane(const PileRows *rows, const StepContext *context, int index, int lane,
                         double h)
{
    RowBlock *block = &rows->blocks.items[index];
    Row row;
    place_odd_lane(rows, context, index, lane, AT_START, &row);
    if (row_is_curved(&row)) {
        context_mover(context, row.touch.a, context->bodies[row.touch.a].velocity);
        if (row.touch.b != NO_BODY)
            context_mover(context, row.touch.b, context->bodies[row.touch.b].velocity);
        row.target.normal = row_chord_speed(&row, context->movers, h);
    }
    if (row.kind == ROW_MOTOR)
        motor_aim(context, &row, h, AT_START, h / 2);
    block->target[lane] = (float)(row.target.normal - positive_part(row.gap) / h);
    block->least[lane] = (float)row.least;
}

/* A row that carried nothing before bounces, unless gravity would end that too soon to be seen,
 * with the lower of its two held up. So, in reverse, does one that
 * is parting: were it stopped dead by another's bounce, energy would be gained. A ball
 * that has used half its give is being nipped, and has no bounce. */
static inline Lanes rebound_of(const StepContext *context, const RowBlock *block, Lanes bounce,
                               Lanes parting)
{
    const Lanes rebound = -parting * bounce;
    const Vec2 gravity = context->in.forces.gravity;
    const Lanes falling = (float)gravity.x * block->normal_x + (float)gravity.y * block->normal_y;
    const Lanes pressing =
        lanes_greater(-falling, lanes_only(int_lanes_load(block->b) >= 0, falling));
    const Lanes unseen = (float)(2 * UNSEEN_BOUNCE) * pressing * block->arm;
    const IntLanes is_seen =
        rebound * rebound > lanes_greater(unseen, lanes_of((float)square(RATTLING_SPEED)));
    return lanes_only(is_seen & (block->total.normal == 0) & (block->least == 0), rebound);
}

/* Gives the block its surfaces and first guesses, and leaves its bounces in `rebound`. */
static void fill_block(PileRows *rows, const StepContext *context, int index, double h)
{
    RowBlocks *blocks = &rows->blocks;
    RowBlock *block = &blocks->items[index];
    const LaneEnds surface = lane_ends_of(surface_of(rows, context, touch_in(block, 0)),
                                          surface_of(rows, context, touch_in(block, 1)),
                                          surface_of(rows, context, touch_in(block, 2)),
                                          surface_of(rows, context, touch_in(block, 3)));
    rows->is_adrift &= block->extras == NO_EXTRAS && !lanes_bits((int_lanes_load(block->a) >= 0) &
                                                                 (int_lanes_load(block->b) < 0));
    block->arm = surface.x;
    block->friction = surface.y;
    block->rolling = surface.z * surface.x;
    block->least = lanes_only(surface.w < 0, lanes_of(-INFINITY));
    blocks->has_rods |= lanes_bits(block->least < 0) != 0;
    blocks->rolls |= lanes_bits(block->rolling > 0) != 0;
    const float half = (float)(h / 2);
    block->total = block->before =
        (LaneAxes){block->total.normal * half, block->total.slide * half, block->total.roll * half};
    rows->notes[index].rebound = lanes_positive_part(surface.w) * (float)!rows->is_jammed;
}

static void start_block(const PileRows *rows, const StepContext *context, int index, double h)
{
    const RowBlocks *blocks = &rows->blocks;
    RowBlock *block = &blocks->items[index];
    BlockNotes *notes = &rows->notes[index];
    const Lanes curvature = place_spans(
        block, notes,
        lane_ends_of(span_of(context, touch_in(block, 0)), span_of(context, touch_in(block, 1)),
                     span_of(context, touch_in(block, 2)), span_of(context, touch_in(block, 3))));
    const IntLanes is_link = notes->span < 0;
    const LaneEnds a = lanes_gather(rows->probes, block->a);
    const LaneEnds b = lanes_gather(rows->probes, block->b);
    const Lanes across = (a.y - b.y) * block->normal_x - (a.x - b.x) * block->normal_y;
    const Lanes sine = lanes_limit(curvature * (float)h * across, lanes_of(1));
    const Lanes room = lanes_only(block->least == 0, lanes_positive_part(notes->gap));
    block->bend = lanes_only(is_link, curvature * (float)(h / 2));
    block->target = (block->bend * across - sine / (1 + lanes_sqrt(1 - sine * sine))) * across -
                    room * (float)(1 / h);
    const Lanes strength =
        (float)rows->strength.force + (float)rows->strength.energy * lanes_inverse(-notes->span);
    const IntLanes may_yield = is_link & (notes->gap > notes->span * (float)(LINK_GIVE / 2));
    block->most = lanes_choose(may_yield, strength * (float)(h / 2), lanes_of(INFINITY));
    /* One that bore half its strength in the last leg may still have been giving way at its end. */
    notes->is_rod = (block->least < 0) & (block->total.normal < strength * (float)(h / 4));
    reset_extras(rows, block);
    for (int odd = odd_lanes_of(block, notes); odd != 0; odd &= odd - 1)
        aim_odd_lane(rows, context, index, first_bit(odd), h);
    block_weigh(blocks, block);
    const IntLanes is_nipped =
        (block->arm > 0) & (notes->gap < block->arm * (float)(-CONTACT_GIVE / 2));
    notes->rebound = rebound_of(context, block, lanes_only(~is_nipped, notes->rebound),
                                block_speeds_at(block, block_extras(blocks, block), a, b).normal);
    block_apply(blocks, block, block->total);
}

/* A ball that falls across its gap arrives faster than it starts. Once the guesses are given, the
 * velocities tell how hard the two are drawn together. */
static void time_falls(const PileRows *rows, const StepContext *context, double h)
{
    const double gravity = vec_length(context->in.forces.gravity);
    for (int i = 0; i < rows->blocks.count; i++) {
        BlockNotes *notes = &rows->notes[i];
        for (int falling = lanes_bits((notes->rebound > 0) & (notes->gap > 0)); falling != 0;
             falling &= falling - 1) {
            const int lane = first_bit(falling);
            const Touch touch = touch_in(&rows->blocks.items[i], lane);
            const double bounce = touch_surface(context, &touch).bounce;
            const double approach = notes->rebound[lane] / bounce;
            const double pressing =
                2 *
                (-block_speeds(&rows->blocks, &rows->blocks.items[i], rows->blocks.velocities)
                      .normal[lane] -
                 approach) /
                h;
            notes->rebound[lane] =
                (float)(bounce * sqrt(positive_part(square(approach) +
                                                    2 * clamp(pressing, -gravity, gravity) *
                                                        notes->gap[lane])));
        }
    }
}

void pile_rows_make(PileRows *rows, StepContext *context, const Touches *near, double h)
{
    rows->work = (RowWork){0, 0, 0};
    rows->is_adrift = true;
    rows->blocks.rolls = rows->blocks.has_rods = false;
    if (!pile_layout_make(&rows->layout, &rows->blocks, context, near, h) ||
        !ARRAY_RESERVE(rows->notes, rows->note_capacity, rows->blocks.count)) {
        context->out_of_memory = true;
        rows->layout.count = rows->blocks.count = 0;
    }
    for (int i = 0; i < rows->blocks.count; i++) {
        fill_block(rows, context, i, h);
        start_block(rows, context, i, h);
    }
    time_falls(rows, context, h);
}

/* ---- The second half ---- */

/* Adds the work of the impulses on the probes. */
static inline void book(PileRows *rows, int index, LaneAxes impulse)
{
    const RowBlock *block = &rows->blocks.items[index];
    const LaneAxes speeds = block_speeds(&rows->blocks, block, rows->probes);
    const Lanes done =
        impulse.normal * speeds.normal + impulse.slide * speeds.slide + impulse.roll * speeds.roll;
    const IntLanes is_motor =
        int_lanes_load(block->partners) >> PARTNER_INDEX_BITS == PARTNER_MOTOR;
    rows->notes[index].is_rod &= block->total.normal < block->most;
    const IntLanes is_rod = rows->notes[index].is_rod;
    rows->work.contacts += lanes_sum(lanes_only(~(is_motor | is_rod), done));
    if (lanes_bits(is_rod))
        rows->work.rods += lanes_sum(lanes_only(is_rod, done));
    if (block->extras != NO_EXTRAS)
        rows->work.drives += lanes_sum(
            lanes_choose(is_motor, done, impulse.slide * rows->blocks.extras[block->extras].belt));
}

/* A row that has not pushed, and is open, stays out of it. Returns the square of the greatest
 * strain from a link's turning or its sideways swing, as in strain_of_row. */
static inline Lanes move_block(const PileRows *rows, const StepContext *context, int index,
                               double h)
{
    RowBlock *block = &rows->blocks.items[index];
    BlockNotes *notes = &rows->notes[index];
    const LaneEnds a = lanes_gather(rows->blocks.velocities, block->a);
    const LaneEnds b = lanes_gather(rows->blocks.velocities, block->b);
    const Lanes x = (a.x - b.x) * (float)h;
    const Lanes y = (a.y - b.y) * (float)h;
    const Lanes travel = x * x + y * y; /* squared */
    const IntLanes is_taut =
        (notes->span < 0) & (notes->gap * lanes_magnitude(notes->gap) < travel);
    const Lanes curvature = place_spans(block, notes, moved_spans(block, notes, x, y));
    notes->first = block->total;
    block->most *= 2;
    block->bend = lanes_of(0);
    block->target = notes->rebound;
    reset_extras(rows, block);
    for (int odd = odd_lanes_of(block, notes); odd != 0; odd &= odd - 1) {
        const int lane = first_bit(odd);
        Row row;
        place_odd_lane(rows, context, index, lane, AT_END, &row);
        if (row.kind != ROW_MOTOR)
            continue;
        motor_aim(context, &row, h, AT_END, h);
        block->target[lane] = (float)row.target.normal;
        block->least[lane] = (float)row.least;
    }
    const IntLanes is_idle = (notes->first.normal == 0) & (notes->gap > 0) & (block->least == 0);
    block->target = lanes_choose(is_idle, lanes_of(IDLE), block->target);
    const Lanes mobility = lanes_greater(block->inverse_mass[0], block->inverse_mass[1]);
    return lanes_greater(
        lanes_only(is_taut, travel * curvature * curvature * (float)(1 / square(LEG_TURN))),
        -curvature * notes->first.normal * mobility * (float)(8 * h / square(LEG_SWING)));
}

/* m */
static inline Lanes violations_of(const RowBlock *block, const BlockNotes *notes)
{
    return lanes_choose(block->least < 0, lanes_magnitude(notes->gap), -notes->gap);
}

/* m */
static inline Lanes gives_of(const PileRows *rows, const StepContext *context, int index)
{
    Lanes gives = lanes_greater(rows->blocks.items[index].arm * (float)CONTACT_GIVE,
                                rows->notes[index].span * (float)-LINK_GIVE);
    for (int others = lanes_bits(gives == 0); others != 0; others &= others - 1) {
        const Touch touch = touch_in(&rows->blocks.items[index], first_bit(others));
        gives[first_bit(others)] =
            touch.partner == EMPTY_LANE ? 1 : (float)touch_give(context, &touch);
    }
    return gives;
}

double pile_rows_move(PileRows *rows, const StepContext *context, double h)
{
    Lanes swing = lanes_of(0);
    Lanes sinking = lanes_of(0);
    Lanes worst = lanes_of(0);
    for (int i = 0; i < rows->blocks.count; i++) {
        const RowBlock *block = &rows->blocks.items[i];
        const BlockNotes *notes = &rows->notes[i];
        const Lanes gives = gives_of(rows, context, i);
        const Lanes before = lanes_positive_part(violations_of(block, notes));
        book(rows, i, block->total);
        swing = lanes_greater(swing, move_block(rows, context, i, h));
        const Lanes after = violations_of(block, notes);
        const Lanes room = lanes_greater(gives - before, gives * (float)LAST_GIVE);
        sinking = lanes_greater(sinking, lanes_only(notes->span < 0, (after - before) / room));
        worst = lanes_greater(worst, after / gives);
    }
    rows->worst = lanes_greatest(worst);
    return greater(sqrt(lanes_greatest(swing)), lanes_greatest(sinking));
}

/* The guess is that a lasting force stays as it was. */
void pile_rows_carry_on(const PileRows *rows, bool reweighs)
{
    for (int i = 0; i < rows->blocks.count; i++) {
        RowBlock *block = &rows->blocks.items[i];
        if (reweighs || block->extras != NO_EXTRAS)
            block_weigh(&rows->blocks, block);
        const IntLanes lasts = rows->notes[i].rebound == 0;
        const LaneAxes guess = {lanes_only(lasts, block->total.normal),
                                lanes_only(lasts, block->total.slide),
                                lanes_only(lasts, block->total.roll)};
        block->total = lane_axes_step(block->total, guess, lanes_of(1));
        block_apply(&rows->blocks, block, guess);
    }
}

void pile_rows_book(PileRows *rows)
{
    for (int i = 0; i < rows->blocks.count; i++)
        book(rows, i, lane_axes_less(rows->blocks.items[i].total, rows->notes[i].first));
}

static void count_bounce(const PileRows *rows, StepContext *context, int index, int lane,
                         double time)
{
    const RowBlock *block = &rows->blocks.items[index];
    const Row row = {touch_in(block, lane),
                     .normal = {block->normal_x[lane], block->normal_y[lane]},
                     .arm = block->arm[lane]};
    const double approach =
        rows->notes[index].rebound[lane] / touch_surface(context, &row.touch).bounce;
    context_count_impact(context, &row, time, approach, block->total.normal[lane]);
}

void pile_rows_keep(const PileRows *rows, StepContext *context, double h, double time)
{
    Store *store = context->in.store;
    if (!ARRAY_RESERVE(store->items, store->capacity, store->count + LANES * rows->blocks.count)) {
        context->out_of_memory = true;
        return;
    }
    const float per_second = (float)(1 / h);
    Store kept = *store;
    for (int i = 0; i < rows->layout.count; i++) {
        const int index = (int)((unsigned)rows->layout.places[i] / LANES);
        const int lane = (int)((unsigned)rows->layout.places[i] % LANES);
        const LaneAxes *total = &rows->blocks.items[index].total;
        const Touch touch = touch_in(&rows->blocks.items[index], lane);
        const float rebound = rows->notes[index].rebound[lane];
        const int pushes = fabsf(total->normal[lane]) > 0;
        store_put(&kept, &context->bodies[touch_owner(&touch)].state,
                  (Reaction){touch.partner, total->normal[lane] * per_second,
                             total->slide[lane] * per_second, total->roll[lane] * per_second},
                  pushes & (fabsf(rebound) <= 0));
        if (rebound > 0 && pushes)
            count_bounce(rows, context, index, lane, time);
    }
    *store = kept;
}

/* ---- Easing ---- */

void pile_rows_aim_at_easing(const PileRows *rows, const StepContext *context)
{
    for (int i = 0; i < rows->blocks.count; i++) {
        RowBlock *block = &rows->blocks.items[i];
        const Lanes excess =
            violations_of(block, &rows->notes[i]) - (float)EASED_TO * gives_of(rows, context, i);
        const Lanes of_rod = lanes_choose(rows->notes[i].gap > 0, -lanes_positive_part(excess),
                                          lanes_positive_part(excess));
        block->target = lanes_choose(block->least < 0, of_rod, excess);
        block->least = lanes_choose(block->least < 0, lanes_of(-INFINITY), lanes_of(0));
        block->most = lanes_of(INFINITY);
        block->total = (LaneAxes){{0}, {0}, {0}};
        block->friction = block->rolling = lanes_of(0);
        block_weigh(&rows->blocks, block);
    }
}
