#include "physics/island/pile_rows.h"

#include <stdlib.h>

#include "physics/island/motor.h"

enum {
    MOST_STRIPES = 4 * LANES,
    ROWS_PER_STRIPE = 16, /* at least, or there are fewer */
};

/* m/s; the target of a row that is to give no impulse. */
static const float IDLE = -1e20F;

static const Partner EMPTY = UINT_MAX;

bool pile_rows_init(PileRows *rows, int bodies)
{
    Lanes *velocities = array_new(bodies + 1, sizeof *velocities);
    Lanes *masses = array_new(bodies + 1, sizeof *masses);
    *rows = (PileRows){.blocks = {.velocities = velocities ? velocities - NO_BODY : NULL,
                                  .masses = masses ? masses - NO_BODY : NULL}};
    return velocities && masses && ARRAY_RESERVE(rows->blocks.items, rows->blocks.capacity, 0);
}

void pile_rows_free(PileRows *rows)
{
    if (rows->blocks.velocities)
        free(rows->blocks.velocities + NO_BODY);
    if (rows->blocks.masses)
        free(rows->blocks.masses + NO_BODY);
    free(rows->blocks.items);
    free(rows->blocks.extras);
    free(rows->notes);
    free(rows->places);
    *rows = (PileRows){0};
}

/* ---- Choosing them, and dealing them into blocks ---- */

static inline bool comes_near(const StepContext *context, const Touch *touch, double h)
{
    const Body *a = &context->bodies[touch_owner(touch)];
    if (partner_kind(touch->partner) == PARTNER_BALL) {
        const Body *b = &context->bodies[touch->b];
        const Vec2 offset = vec3_xy(vec3_sub(a->start, b->start));
        const double closing =
            positive_part(-2 * vec_dot(offset, vec3_xy(vec3_sub(a->mean, b->mean))));
        return vec_square(offset) - closing * h <=
               square(a->radius * (1 + PILE_MARGIN * CONTACT_GIVE) + b->radius);
    }
    if (partner_kind(touch->partner) == PARTNER_LINK || touch->a == NO_BODY)
        return true;
    Row row;
    row_make(context, touch, AT_START, &row);
    const Vec3 its = touch->b == NO_BODY ? (Vec3){0, 0, 0} : context->bodies[touch->b].mean;
    return row.gap + lesser(row_speeds_at(&row, a->mean, its).normal, 0) * h <=
           PILE_MARGIN * touch_give(context, touch);
}

static inline bool shares_a_body(const RowBlock *block, const Touch *touch)
{
    const IntLanes a = int_lanes_load(block->a);
    const IntLanes b = int_lanes_load(block->b);
    const IntLanes first = (a == touch->a) | (b == touch->a);
    const IntLanes second = (a == touch->b) | (b == touch->b);
    return (touch->a != NO_BODY && lanes_bits(first)) ||
           (touch->b != NO_BODY && lanes_bits(second));
}

/* A part of the list of rows. */
typedef struct {
    int next, end;
} Stripe;

/* Fills each lane from its stripe, unless the next there shares a body with a lane before. Returns
 * how many it has filled. */
static int deal_block(PileRows *rows, const Touches *near, Stripe *stripes)
{
    RowBlock *block = &rows->blocks.items[rows->blocks.count];
    Partner *partners = rows->notes[rows->blocks.count].partners;
    int dealt = 0;
    for (int lane = 0; lane < LANES; lane++) {
        block->a[lane] = block->b[lane] = NO_BODY;
        partners[lane] = EMPTY;
    }
    for (int lane = 0; lane < LANES; lane++) {
        Stripe *stripe = &stripes[lane];
        if (stripe->next == stripe->end)
            continue;
        const Touch *touch = &near->items[rows->places[stripe->next]];
        if (shares_a_body(block, touch))
            continue;
        block->a[lane] = touch->a;
        block->b[lane] = touch->b;
        partners[lane] = touch->partner;
        rows->places[stripe->next++] = LANES * rows->blocks.count + lane;
        dealt++;
    }
    rows->blocks.count += dealt > 0;
    return dealt;
}

/* Each lane works through one stripe of the list, so that its rows keep their order. Blocks take
 * turns from several sets of stripes, so that one need not wait for the one before. False if out of
 * memory. */
static bool deal(PileRows *rows, const StepContext *context, const Touches *near, double h)
{
    if (!ARRAY_RESERVE(rows->places, rows->place_capacity, near->count))
        return false;
    int count = 0;
    for (int i = 0; i < near->count; i++) {
        rows->places[count] = i;
        count += comes_near(context, &near->items[i], h);
    }
    rows->count = count;
    Stripe stripes[MOST_STRIPES] = {0};
    const int sets = int_clamp(count / (LANES * ROWS_PER_STRIPE), 1, MOST_STRIPES / LANES);
    for (long long i = 0; i < sets * LANES; i++)
        stripes[i] =
            (Stripe){(int)(i * count / (sets * LANES)), (int)((i + 1) * count / (sets * LANES))};
    for (int left = count, set = 0; left > 0; set = set + 1 < sets ? set + 1 : 0) {
        const int needed = rows->blocks.count + 1 + left / LANES;
        if (!ARRAY_RESERVE(rows->blocks.items, rows->blocks.capacity, needed) ||
            !ARRAY_RESERVE(rows->notes, rows->note_capacity, needed))
            return false;
        left -= deal_block(rows, near, &stripes[set * LANES]);
    }
    return true;
}

/* ---- Placing them ---- */

static inline Touch touch_in(const PileRows *rows, int index, int lane)
{
    const RowBlock *block = &rows->blocks.items[index];
    return (Touch){block->a[lane], block->b[lane], rows->notes[index].partners[lane]};
}

/* Most rows keep two centres, or a centre and an anchor, at a distance. For those this gives the
 * offset, its square less that of the distance, and the distance, which is negative for a link. For
 * the rest, which are placed one by one, it gives zeros. */
ALWAYS_INLINE Lanes span_of(const StepContext *context, const Touch *touch, Moment moment)
{
    const Body *bodies = context->bodies;
    Vec2 far_end;
    double distance = 0;
    if (partner_kind(touch->partner) == PARTNER_BALL) {
        far_end = vec3_xy(moment == AT_START ? bodies[touch->b].start : bodies[touch->b].end);
        distance = bodies[touch->a].radius + bodies[touch->b].radius;
    } else if (partner_kind(touch->partner) == PARTNER_LINK) {
        const Link *link = &context->in.forces.links[partner_index(touch->partner)];
        if (link->kind == LINK_PULLEY)
            return lanes_of(0);
        far_end = touch->b == NO_BODY
                      ? link->anchor
                      : vec3_xy(moment == AT_START ? bodies[touch->b].start : bodies[touch->b].end);
        distance = -link->length;
    } else {
        return lanes_of(0);
    }
    const Vec2 offset = vec_sub(
        vec3_xy(moment == AT_START ? bodies[touch->a].start : bodies[touch->a].end), far_end);
    return (Lanes){(float)offset.x, (float)offset.y, (float)(vec_square(offset) - square(distance)),
                   (float)distance};
}

/* What placing a block finds out. */
typedef struct {
    Lanes curvature; /* 1/m; 0 in the odd lanes */
    Lanes length;    /* m; of a link, or 0 */
    int odd_lanes;   /* a bit for each that is neither empty nor a span */
} Placing;

/* The gap comes from the difference of squares, which keeps its digits in single precision. */
ALWAYS_INLINE Placing place_spans(const PileRows *rows, const StepContext *context, int index,
                                  Moment moment)
{
    RowBlock *block = &rows->blocks.items[index];
    BlockNotes *notes = &rows->notes[index];
    const Touch touches[] = {touch_in(rows, index, 0), touch_in(rows, index, 1),
                             touch_in(rows, index, 2), touch_in(rows, index, 3)};
    const LaneEnds span =
        lane_ends_of(span_of(context, &touches[0], moment), span_of(context, &touches[1], moment),
                     span_of(context, &touches[2], moment), span_of(context, &touches[3], moment));
    const Lanes sign = lanes_choose(span.w < 0, lanes_of(-1), lanes_of(1));
    const Lanes distance = lanes_sqrt(span.x * span.x + span.y * span.y);
    const Lanes curvature = sign * lanes_inverse(distance);
    block->normal_x = span.x * curvature;
    block->normal_y = lanes_choose(distance > 0, span.y * curvature, lanes_of(1));
    notes->gap = sign * span.z * lanes_inverse(distance + lanes_magnitude(span.w));
    block->rim = lanes_choose(span.w > 0, distance - block->arm, lanes_of(0));
    const IntLanes partners = int_lanes_load(notes->partners);
    return (Placing){curvature, lanes_positive_part(-span.w),
                     lanes_bits((span.w == 0) & (partners != (int)EMPTY))};
}

/* Makes the Row for an odd lane, and copies where it stands. The block must have its extras. */
static void place_odd_lane(const PileRows *rows, const StepContext *context, int index, int lane,
                           Moment moment, Row *row)
{
    RowBlock *block = &rows->blocks.items[index];
    const Touch touch = touch_in(rows, index, lane);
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

/* A lane's arm, friction, rolling resistance and bounce; and its first guess, and its least. */
typedef struct {
    Lanes surface, force;
    bool needs_extras;
} Lane;

ALWAYS_INLINE Lane lane_of(const StepContext *context, Touch touch)
{
    if (touch.partner == EMPTY)
        return (Lane){{0}, {0}, false};
    const PartnerKind kind = partner_kind(touch.partner);
    const Body *owner = &context->bodies[touch_owner(&touch)];
    const Surface surface = touch_surface(context, &touch);
    const Axes force = store_recall(context->in.store, &owner->state, touch.partner);
    const LinkKind link = kind == PARTNER_LINK
                              ? context->in.forces.links[partner_index(touch.partner)].kind
                              : LINK_SPRING;
    const double arm = kind == PARTNER_LINK || touch.a == NO_BODY ? 0 : owner->radius;
    return (Lane){
        {(float)arm, (float)surface.friction, (float)(surface.rolling * arm),
         (float)surface.bounce},
        {(float)force.normal, (float)force.slide, (float)force.roll,
         link == LINK_ROD ? -INFINITY : 0},
        touch.b >= context->first_plank || link == LINK_PULLEY ||
            (kind == PARTNER_FIXTURE &&
             context->in.stage->fixtures[partner_index(touch.partner)].belt != 0),
    };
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

/* A row that carried nothing before bounces, if that would be seen. So, in reverse, does one that
 * is parting: were it stopped dead by another's bounce, energy would be gained. */
static inline Lanes rebound_of(const StepContext *context, const RowBlock *block, Lanes bounce,
                               Lanes parting)
{
    const Lanes rebound = -parting * bounce;
    const Lanes unseen =
        (float)(2 * UNSEEN_BOUNCE * vec_length(context->in.forces.gravity)) * block->arm;
    const IntLanes is_seen =
        rebound * rebound > lanes_greater(unseen, lanes_of((float)square(RATTLING_SPEED)));
    return lanes_choose(is_seen & (block->total.normal == 0) & (block->least == 0), rebound,
                        lanes_of(0));
}

/* Gives the block its surfaces and first guesses, and leaves its bounces in `rebound`. False if out
 * of memory. */
static bool fill_block(PileRows *rows, const StepContext *context, int index, double h)
{
    RowBlocks *blocks = &rows->blocks;
    RowBlock *block = &blocks->items[index];
    const Lane lanes[] = {
        lane_of(context, touch_in(rows, index, 0)), lane_of(context, touch_in(rows, index, 1)),
        lane_of(context, touch_in(rows, index, 2)), lane_of(context, touch_in(rows, index, 3))};
    const LaneEnds surface =
        lane_ends_of(lanes[0].surface, lanes[1].surface, lanes[2].surface, lanes[3].surface);
    const LaneEnds force =
        lane_ends_of(lanes[0].force, lanes[1].force, lanes[2].force, lanes[3].force);
    const bool needs_extras = lanes[0].needs_extras || lanes[1].needs_extras ||
                              lanes[2].needs_extras || lanes[3].needs_extras;
    if (needs_extras &&
        !ARRAY_RESERVE(blocks->extras, blocks->extra_capacity, blocks->extra_count + 1))
        return false;
    block->extras = needs_extras ? blocks->extra_count++ : NO_EXTRAS;
    rows->is_adrift &= !needs_extras && !lanes_bits((int_lanes_load(block->a) != NO_BODY) &
                                                    (int_lanes_load(block->b) == NO_BODY));
    block->arm = surface.x;
    block->friction = surface.y;
    block->rolling = surface.z;
    block->least = force.w;
    block->change = (LaneAxes){{0}, {0}, {0}};
    block->total = lane_axes_step(block->change, (LaneAxes){force.x, force.y, force.z},
                                  lanes_of((float)(h / 2)));
    rows->notes[index].rebound = surface.w * (float)!rows->is_jammed;
    return true;
}

static void start_block(const PileRows *rows, const StepContext *context, int index, double h)
{
    const RowBlocks *blocks = &rows->blocks;
    RowBlock *block = &blocks->items[index];
    const Placing placing = place_spans(rows, context, index, AT_START);
    const LaneEnds a = lanes_gather(blocks->velocities, block->a);
    const LaneEnds b = lanes_gather(blocks->velocities, block->b);
    const Lanes across = (a.y - b.y) * block->normal_x - (a.x - b.x) * block->normal_y;
    const Lanes sine = lanes_limit(placing.curvature * (float)h * across, lanes_of(1));
    const Lanes room =
        lanes_choose(block->least == 0, lanes_positive_part(rows->notes[index].gap), lanes_of(0));
    block->bend = lanes_choose(placing.length > 0, placing.curvature * (float)(h / 2), lanes_of(0));
    block->target = (block->bend * across - sine / (1 + lanes_sqrt(1 - sine * sine))) * across -
                    room * (float)(1 / h);
    const Lanes strength =
        (float)rows->strength.force + (float)rows->strength.energy * lanes_inverse(placing.length);
    block->most = lanes_choose(placing.length > 0, strength * (float)(h / 2), lanes_of(INFINITY));
    reset_extras(rows, block);
    for (int odd = placing.odd_lanes; odd != 0; odd &= odd - 1)
        aim_odd_lane(rows, context, index, first_bit(odd), h);
    block_weigh(blocks, block);
    rows->notes[index].rebound =
        rebound_of(context, block, rows->notes[index].rebound,
                   block_speeds_at(block, block_extras(blocks, block), a, b).normal);
}

void pile_rows_make(PileRows *rows, StepContext *context, const Touches *near, double h)
{
    rows->blocks.count = rows->blocks.extra_count = 0;
    rows->is_adrift = true;
    bool room = deal(rows, context, near, h);
    for (int i = 0; room && i < rows->blocks.count; i++) {
        room = fill_block(rows, context, i, h);
        if (room)
            start_block(rows, context, i, h);
    }
    context->out_of_memory |= !room;
    if (!room)
        rows->count = rows->blocks.count = 0;
}

/* A ball that falls across its gap arrives faster than it starts. Once the guesses are given, the
 * velocities tell how hard the two are drawn together. */
void pile_rows_warm_start(const PileRows *rows, const StepContext *context, double h)
{
    const double gravity = vec_length(context->in.forces.gravity);
    for (const RowBlock *block = rows->blocks.items;
         block < rows->blocks.items + rows->blocks.count; block++)
        block_apply(&rows->blocks, block, block->total);
    for (int i = 0; i < rows->blocks.count; i++) {
        BlockNotes *notes = &rows->notes[i];
        for (int falling = lanes_bits((notes->rebound > 0) & (notes->gap > 0)); falling != 0;
             falling &= falling - 1) {
            const int lane = first_bit(falling);
            const Touch touch = touch_in(rows, i, lane);
            const double bounce = touch_surface(context, &touch).bounce;
            const double approach = notes->rebound[lane] / bounce;
            const double pressing =
                2 * (-block_speeds(&rows->blocks, &rows->blocks.items[i]).normal[lane] - approach) /
                h;
            notes->rebound[lane] =
                (float)(bounce * sqrt(positive_part(square(approach) +
                                                    2 * clamp(pressing, -gravity, gravity) *
                                                        notes->gap[lane])));
        }
    }
}

/* ---- The second half ---- */

/* A row that has not pushed, and is open, stays out of it. Returns the square of the greatest
 * strain from a link's sideways swing, as in strain_of_row. */
static Lanes move_block(const PileRows *rows, const StepContext *context, int index, double h)
{
    RowBlock *block = &rows->blocks.items[index];
    BlockNotes *notes = &rows->notes[index];
    const Placing placing = place_spans(rows, context, index, AT_END);
    notes->first = block->total;
    block->most *= 2;
    block->bend = lanes_of(0);
    block->target = notes->rebound;
    reset_extras(rows, block);
    for (int odd = placing.odd_lanes; odd != 0; odd &= odd - 1) {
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
    block_weigh(&rows->blocks, block);
    const Lanes mobility = lanes_greater(block->inverse_mass[0], block->inverse_mass[1]);
    return -placing.curvature * notes->first.normal * mobility * (float)(8 * h / square(LEG_SWING));
}

double pile_rows_move(const PileRows *rows, const StepContext *context, double h)
{
    Lanes worst = lanes_of(0);
    for (int i = 0; i < rows->blocks.count; i++)
        worst = lanes_greater(worst, move_block(rows, context, i, h));
    return sqrt(greater(greater(worst[0], worst[1]), greater(worst[2], worst[3])));
}

/* The guess is that a lasting force stays as it was. */
void pile_rows_carry_on(const PileRows *rows)
{
    const LaneAxes none = {{0}, {0}, {0}};
    for (int i = 0; i < rows->blocks.count; i++) {
        RowBlock *block = &rows->blocks.items[i];
        const Lanes lasts = lanes_choose(rows->notes[i].rebound == 0, lanes_of(1), lanes_of(0));
        block_apply(&rows->blocks, block, lane_axes_step(none, block->total, lasts));
        block->total = lane_axes_step(block->total, block->total, lasts);
    }
}

void pile_rows_book(const PileRows *rows, bool is_second_half, RowWork *work)
{
    for (int i = 0; i < rows->blocks.count; i++) {
        const RowBlock *block = &rows->blocks.items[i];
        const LaneAxes impulse =
            is_second_half ? lane_axes_step(block->total, rows->notes[i].first, lanes_of(-1))
                           : block->total;
        const LaneAxes speeds = block_speeds(&rows->blocks, block);
        const Lanes done = impulse.normal * speeds.normal + impulse.slide * speeds.slide +
                           impulse.roll * speeds.roll;
        const IntLanes is_motor =
            int_lanes_load(rows->notes[i].partners) >> PARTNER_INDEX_BITS == PARTNER_MOTOR;
        const IntLanes is_rod =
            (block->least < 0) & ~is_motor & (block->total.normal < block->most);
        work->contacts += lanes_sum(lanes_choose(is_motor | is_rod, lanes_of(0), done));
        if (lanes_bits(is_rod))
            work->rods += lanes_sum(lanes_choose(is_rod, done, lanes_of(0)));
        if (block->extras != NO_EXTRAS)
            work->drives += lanes_sum(lanes_choose(
                is_motor, done, impulse.slide * rows->blocks.extras[block->extras].belt));
    }
}

void pile_rows_keep(const PileRows *rows, StepContext *context, double h, double time)
{
    Store *store = context->in.store;
    if (!ARRAY_RESERVE(store->items, store->capacity, store->count + LANES * rows->blocks.count)) {
        context->out_of_memory = true;
        return;
    }
    const double per_second = 1 / h;
    for (int i = 0; i < rows->count; i++) {
        const int lane = rows->places[i] % LANES;
        const RowBlock *block = &rows->blocks.items[rows->places[i] / LANES];
        const double rebound = rows->notes[rows->places[i] / LANES].rebound[lane];
        const Axes total = {block->total.normal[lane], block->total.slide[lane],
                            block->total.roll[lane]};
        const Touch own = touch_in(rows, rows->places[i] / LANES, lane);
        const Touch *touch = &own;
        if (total.normal != 0 && rebound == 0) {
            store_put(store, &context->bodies[touch_owner(touch)].state, touch->partner,
                      axes_scale(total, per_second));
        } else if (total.normal != 0 && rebound > 0) {
            const Row row = {*touch, .normal = {block->normal_x[lane], block->normal_y[lane]},
                             .arm = block->arm[lane]};
            context_count_impact(context, &row, time,
                                 rebound / touch_surface(context, touch).bounce, total.normal);
        }
    }
}

/* ---- Easing ---- */

/* m */
static inline Lanes violations_of(const RowBlock *block, const BlockNotes *notes)
{
    return lanes_choose(block->least < 0, lanes_magnitude(notes->gap), -notes->gap);
}

/* m */
static Lanes gives_of(const PileRows *rows, const StepContext *context, int index)
{
    Lanes gives = rows->blocks.items[index].arm * (float)CONTACT_GIVE;
    for (int others = lanes_bits(gives == 0); others != 0; others &= others - 1) {
        const Touch touch = touch_in(rows, index, first_bit(others));
        gives[first_bit(others)] = touch.partner == EMPTY ? 1 : (float)touch_give(context, &touch);
    }
    return gives;
}

double pile_rows_worst(const PileRows *rows, const StepContext *context)
{
    Lanes worst = lanes_of(0);
    for (int i = 0; i < rows->blocks.count; i++)
        worst = lanes_greater(worst, violations_of(&rows->blocks.items[i], &rows->notes[i]) /
                                         gives_of(rows, context, i));
    return greater(greater(worst[0], worst[1]), greater(worst[2], worst[3]));
}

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
