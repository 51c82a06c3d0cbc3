#include "scene/compose/route.h"

#include <string.h>

#include "scene/compose/drafts.h"

static const double SOURCE_HEIGHT = 1.9; /* from the first lip to the ceiling */
static const double FIRST_RAMP = 3.5;
static const double LOWEST_LIP = 1.7; /* it must be above the cup */
static const double END_SPACE = 2.6;  /* between a lip and the wall, for a hairpin or the cup */
static const double WALL_GAP = 0.3;
static const double LONGEST_FILLER = 4;
static const double WIDEST_TURN = 14;
static const double TRIES_PER_AREA = 8; /* parts tried in all, for each square diameter */

enum {
    STRIPS_PER_UNIT = 2,
    STRIPS = WIDEST_BAY * STRIPS_PER_UNIT + 1,
    PATCH = 3, /* the side of the squares that measure how well a bay is filled */
    PATCH_ROWS = TALLEST_BAY / PATCH + 1,
    TRIES_PER_STATION = 14,
};

/* The heights between which something lies, in each upright strip of the bay. */
typedef struct {
    double low[STRIPS], high[STRIPS];
    uint32_t patches[PATCH_ROWS]; /* by rows, a bit for each patch that it touches */
    Box bounds;
} Outline;

typedef struct {
    const RouteSpec *spec;
    Route route;
    Outline laid; /* of the route so far */
    int tries;
} Layout;

void station_draw(const Station *station, Part *part)
{
    part->count = 0;
    part->air = BOX_EMPTY;
    track_start(part, (Vec2){0, 0}, 0);
    part->random = station->random;
    part->head = station->entry.head;
    part->is_cramped = station->is_cramped;
    if (station->kind)
        station->kind->draw(part);
    else
        draw_filler(part, station->width);
}

static void outline_clear(Outline *outline)
{
    for (int i = 0; i < STRIPS; i++) {
        outline->low[i] = INFINITY;
        outline->high[i] = -INFINITY;
    }
    memset(outline->patches, 0, sizeof outline->patches);
    outline->bounds = BOX_EMPTY;
}

static int strip_of(double x)
{
    return (int)clamp(x * STRIPS_PER_UNIT, 0, STRIPS - 1);
}

static void outline_mark(Outline *outline, Vec2 point, double headroom)
{
    const int strip = strip_of(point.x);
    outline->low[strip] = lesser(outline->low[strip], point.y);
    outline->high[strip] = greater(outline->high[strip], point.y + headroom);
    outline->patches[(int)clamp(point.y / PATCH, 0, PATCH_ROWS - 1)] |=
        1U << (int)(clamp(point.x, 0, WIDEST_BAY) / PATCH);
    outline->bounds = box_include(outline->bounds, point);
}

/* All that a hinged plank can sweep. One with stops stays on the side of its pivot where it is. */
static void outline_add_sweep(Outline *outline, const Piece *bar)
{
    const Pivot *pivot = &bar->pivot;
    const Vec2 centre = piece_point(bar, pivot->share);
    const double arm = vec_distance(bar->from, bar->to) * greater(pivot->share, 1 - pivot->share);
    const bool has_stops = pivot->least < pivot->most;
    const int samples = (int)(2 * arm * STRIPS_PER_UNIT) + 1;
    for (int i = 0; i <= samples; i++) {
        const double across = arm * (2.0 * i / samples - 1);
        const double up = has_stops ? 0 : sqrt(positive_part(square(arm) - square(across)));
        const double headroom = has_stops && pivot->share > 0 ? MARBLE_PASSAGE : 0.5;
        outline_mark(outline, (Vec2){centre.x + across, centre.y - up}, 0);
        outline_mark(outline, (Vec2){centre.x + across, centre.y + up}, headroom);
    }
}

/* What faces up needs headroom for the marbles on it. */
static void outline_add(Outline *outline, const Piece *piece, Role role)
{
    if (piece->kind == PIECE_HINGED) {
        outline_add_sweep(outline, piece);
        return;
    }
    const double length = vec_distance(piece->from, piece->to) * (1 + square(piece->bend) / 8);
    const int samples = (int)(length * STRIPS_PER_UNIT) + 1;
    for (int i = 0; i <= samples; i++) {
        const Vec2 point = piece_point(piece, (double)i / samples);
        const bool is_roof =
            role == ROLE_GUARD ||
            (fabs(piece->bend) > PI / 4 && point.y > lesser(piece->from.y, piece->to.y) + 2);
        const double headroom = is_roof ? 0.2 : role == ROLE_SPRING ? 3 : MARBLE_PASSAGE;
        outline_mark(outline, vec_add(point, piece->stroke), headroom);
        /* Marbles below a lift may be in the air, between the pieces that mark their way. */
        for (int side = -3; piece->kind == PIECE_SLIDING && side <= 3; side++)
            outline_mark(
                outline,
                vec_sub(
                    point,
                    vec_add(piece->stroke,
                            (Vec2){piece->stroke.y > 0 ? (double)side / STRIPS_PER_UNIT : 0, 0})),
                0);
    }
}

/* Draws the station's part, and returns the lip at which it ends. */
static Lip survey(const Station *station, Outline *outline)
{
    const Lip *entry = &station->entry;
    Part part;
    station_draw(station, &part);
    outline_clear(outline);
    for (int i = 0; i < part.count; i++) {
        const Piece piece = piece_placed(part.pieces[i], entry->at, entry->facing);
        outline_add(outline, &piece, part.roles[i]);
    }
    for (int i = 0; i <= box_size(part.air).x * STRIPS_PER_UNIT; i++) {
        const double x = entry->facing * (part.air.low.x + (double)i / STRIPS_PER_UNIT);
        outline_mark(outline, vec_add(entry->at, (Vec2){x, part.air.high.y}), MARBLE_RADIUS);
    }
    const bool turns = station->kind && station->kind->turns;
    return (Lip){{entry->at.x + entry->facing * part.end.x, entry->at.y + part.end.y},
                 turns ? -entry->facing : entry->facing,
                 part.head};
}

static double space_ahead(const Layout *layout, double x, int facing)
{
    return facing > 0 ? layout->spec->bay.x - x : x;
}

/* A part answers itself for what it has just beyond the lip, and behind it. */
static bool fits(const Layout *layout, const Lip *entry, const Outline *outline, const Lip *exit)
{
    const Box bay = {{0, 0.6}, layout->spec->bay};
    if (!box_contains(&bay, &outline->bounds) || exit->at.y < LOWEST_LIP ||
        space_ahead(layout, exit->at.x, exit->facing) < END_SPACE)
        return false;
    for (int i = 0; i <= 2 * STRIPS_PER_UNIT; i++) { /* for a backboard, if the route ends here */
        const int strip = strip_of(exit->at.x + exit->facing * (double)i / STRIPS_PER_UNIT);
        if (layout->laid.low[strip] < exit->at.y + MARBLE_PASSAGE)
            return false;
    }
    for (int i = strip_of(entry->at.x) + entry->facing; i >= 0 && i < STRIPS; i += entry->facing) {
        if (outline->high[i] > lesser(layout->laid.low[i], layout->spec->bay.y))
            return false;
    }
    return true;
}

static void append(Layout *layout, const Station *station, const Outline *outline, Lip exit)
{
    for (int i = 0; i < STRIPS; i++)
        layout->laid.low[i] = lesser(layout->laid.low[i], outline->low[i]);
    for (int i = 0; i < PATCH_ROWS; i++)
        layout->laid.patches[i] |= outline->patches[i];
    layout->route.stations[layout->route.count++] = *station;
    layout->route.motion += station->kind ? station->kind->motion : 0;
    layout->route.exit = exit;
}

/* A turn belongs at the wall, so a ramp takes up any room that it leaves. */
static bool try_station(Layout *layout, Station station)
{
    Outline outline;
    Lip exit = survey(&station, &outline);
    const int facing = station.entry.facing;
    const double far = facing > 0 ? outline.bounds.high.x : outline.bounds.low.x;
    const Station filler = {.width = space_ahead(layout, far, facing) - WALL_GAP,
                            .entry = station.entry};
    if (exit.facing != facing && filler.width > 0.2) {
        if (filler.width > LONGEST_FILLER)
            return false;
        Outline ramp;
        station.entry = survey(&filler, &ramp);
        exit = survey(&station, &outline);
        if (!fits(layout, &station.entry, &outline, &exit))
            return false;
        append(layout, &filler, &ramp, station.entry);
    } else if (!fits(layout, &station.entry, &outline, &exit)) {
        return false;
    }
    append(layout, &station, &outline, exit);
    return true;
}

/* How many stations back a part of this name last came; 0 if it has not, before `end`. */
static int last_seen(const Route *route, int end, const PartKind *kind)
{
    for (int i = end - 1; i >= 0; i--) {
        if (route->stations[i].kind && strcmp(route->stations[i].kind->name, kind->name) == 0)
            return end - i;
    }
    return 0;
}

static bool may_follow(const Layout *layout, const PartKind *kind)
{
    const Route *route = &layout->route;
    const int seen = last_seen(route, route->count, kind);
    for (int i = 0; kind->throws && i < route->count; i++) {
        if (route->stations[i].kind && route->stations[i].kind->bunches)
            return false;
    }
    return (!kind->climbs || strcmp(kind->name, layout->spec->climber) == 0) &&
           route->exit.head <= kind->most_head && (seen == 0 || seen > (kind->turns ? 1 : 3)) &&
           route->motion + kind->motion <= layout->spec->most_motion;
}

/* Left to their scores, most machines would open with the few parts that spend the least height. */
static const PartKind *opening_of(const RouteSpec *spec)
{
    int onward = 1;
    while (!catalogue_kind(onward)->turns)
        onward++;
    return catalogue_kind((int)(spec->opening % (uint32_t)onward));
}

static bool extend(Layout *layout, Random *random)
{
    const Route *route = &layout->route;
    const double ahead = space_ahead(layout, route->exit.at.x, route->exit.facing);
    for (int tries = 0; tries < TRIES_PER_STATION && route->count + 2 <= MOST_STATIONS;) {
        const PartKind *kind = catalogue_kind(chance_int(random, 0, catalogue_count() - 1));
        if (route->count == 1 && tries == 0 && chance_of(random, 0.6))
            kind = opening_of(layout->spec);
        if (kind->turns ? ahead > WIDEST_TURN : ahead < 2 * END_SPACE)
            continue;
        tries++;
        if (!may_follow(layout, kind))
            continue;
        layout->tries++;
        const Station station = {kind,
                                 {random_bits(random)},
                                 .entry = route->exit,
                                 .is_cramped = layout->spec->bay.y > 2 * layout->spec->bay.x};
        if (try_station(layout, station))
            return true;
    }
    return false;
}

static void lay_route(Layout *layout, Random *random)
{
    const Station first = {.width = FIRST_RAMP,
                           .entry = {{0, layout->spec->bay.y - SOURCE_HEIGHT}, 1, 0}};
    Outline outline;
    const Lip exit = survey(&first, &outline);
    layout->route.count = 0;
    layout->route.motion = 0;
    layout->tries++;
    outline_clear(&layout->laid);
    append(layout, &first, &outline, exit);
    for (bool grew = true; grew;)
        grew = extend(layout, random);
}

/* Each machine has a taste of its own, or all would tend to the same few parts. `taste` is the seed
 * of a factor for each kind's appeal. */
static double liking(const PartKind *kind, uint64_t taste)
{
    Random random = {taste + (uint64_t)(kind - catalogue_kind(0))};
    return kind->appeal * random_between(&random, -0.6, 2.6);
}

static bool is_repeat(const Layout *layout, int station)
{
    const PartKind *kind = layout->route.stations[station].kind;
    const Route *others = layout->spec->others;
    for (int i = 0; i < layout->spec->other_count; i++) {
        if (last_seen(&others[i], others[i].count, kind) > 0)
            return true;
    }
    return last_seen(&layout->route, station, kind) > 0;
}

/* How well it fills the bay, and with what. No machine should be without a showpiece. */
static double score(const Layout *layout, uint64_t taste)
{
    static const double PER_PATCH = 1.5;
    static const double PER_HEIGHT_UNUSED = -3;
    static const double PER_REPEAT = -2.5;
    static const double FOR_A_SHOWPIECE = 14;
    static const double FOR_THE_OPENING = 25;
    const Route *route = &layout->route;
    double sum = PER_HEIGHT_UNUSED * route->exit.at.y;
    for (int row = 0; row < PATCH_ROWS; row++) {
        for (uint32_t bits = layout->laid.patches[row]; bits != 0; bits &= bits - 1)
            sum += PER_PATCH;
    }
    bool has_showpiece = false;
    for (int i = 0; i < route->count; i++) {
        const PartKind *kind = route->stations[i].kind;
        if (!kind)
            continue;
        const bool repeats = is_repeat(layout, i);
        sum += repeats ? PER_REPEAT - kind->appeal / 2 : liking(kind, taste);
        has_showpiece |= !repeats && kind->appeal >= SHOWPIECE_APPEAL;
    }
    const bool opens_well = route->count > 1 && route->stations[1].kind == opening_of(layout->spec);
    return sum + FOR_A_SHOWPIECE * has_showpiece + FOR_THE_OPENING * opens_well;
}

Route route_plan(const RouteSpec *spec, Random *random)
{
    const uint64_t taste = random_bits(random);
    Layout layout = {.spec = spec};
    Route best = {0};
    double most = -INFINITY;
    while (layout.tries < TRIES_PER_AREA * spec->bay.x * spec->bay.y) {
        lay_route(&layout, random);
        const double found = score(&layout, taste);
        if (found > most) {
            most = found;
            best = layout.route;
        }
    }
    return best;
}
