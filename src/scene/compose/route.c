#include "scene/compose/route.h"

#include <string.h>

#include "scene/compose/chance.h"
#include "scene/compose/runs.h"

static const double SOURCE_HEIGHT = 1.9; /* from the first lip to the ceiling */
static const double FIRST_RAMP = 3.5;
static const double LOWEST_LIP = 1.7; /* it must be above the cup */
static const double END_ROOM = 2.6;   /* between a lip and the wall, for a hairpin or the cup */
static const double WALL_GAP = 0.3;
static const double LONGEST_FILLER = 4;
static const double PATCH = 3; /* the side of the squares that measure how well a bay is filled */
static const double TRIES_PER_AREA = 4; /* parts tried in all, for each square diameter */

enum {
    STRIPS_PER_UNIT = 2,
    STRIPS = WIDEST_BAY * STRIPS_PER_UNIT + 1,
    TRIES_PER_STATION = 14,
};

/* The heights between which something lies, in each upright strip of the bay. */
typedef struct {
    double low[STRIPS], high[STRIPS];
    uint32_t patches[TALLEST_BAY]; /* by rows, a bit for each patch that it touches */
    Box bounds;
} Outline;

typedef struct {
    Vec2 bay;
    Route route;
    Outline laid; /* of the route so far */
    int tries;
} Layout;

void station_draw(const Station *station, Part *part)
{
    part->count = 0;
    track_start(part, (Vec2){0, 0}, 0);
    part->random = station->random;
    part->head = station->entry.head;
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
    outline->patches[(int)clamp(point.y / PATCH, 0, TALLEST_BAY - 1)] |=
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
        outline_mark(outline, point, is_roof ? 0.2 : role == ROLE_SPRING ? 3 : MARBLE_PASSAGE);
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
    const bool turns = station->kind && station->kind->turns;
    return (Lip){{entry->at.x + entry->facing * part.end.x, entry->at.y + part.end.y},
                 turns ? -entry->facing : entry->facing,
                 part.head};
}

static double room_ahead(const Layout *layout, double x, int facing)
{
    return facing > 0 ? layout->bay.x - x : x;
}

/* A part answers itself for what it has just beyond the lip, and behind it. */
static bool fits(const Layout *layout, const Lip *entry, const Outline *outline, const Lip *exit)
{
    const Box bay = {{0, 0.6}, layout->bay};
    if (!box_contains(&bay, &outline->bounds) || exit->at.y < LOWEST_LIP ||
        room_ahead(layout, exit->at.x, exit->facing) < END_ROOM)
        return false;
    for (int i = strip_of(entry->at.x) + entry->facing; i >= 0 && i < STRIPS; i += entry->facing) {
        if (outline->high[i] > lesser(layout->laid.low[i], layout->bay.y))
            return false;
    }
    return true;
}

static void append(Layout *layout, const Station *station, const Outline *outline, Lip exit)
{
    for (int i = 0; i < STRIPS; i++)
        layout->laid.low[i] = lesser(layout->laid.low[i], outline->low[i]);
    for (int i = 0; i < TALLEST_BAY; i++)
        layout->laid.patches[i] |= outline->patches[i];
    layout->route.stations[layout->route.count++] = *station;
    layout->route.exit = exit;
}

/* A turn belongs at the wall, so a ramp takes up any room that it leaves. */
static bool try_station(Layout *layout, Station station)
{
    Outline outline;
    Lip exit = survey(&station, &outline);
    const int facing = station.entry.facing;
    const double far = facing > 0 ? outline.bounds.high.x : outline.bounds.low.x;
    const Station filler = {.width = room_ahead(layout, far, facing) - WALL_GAP,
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

static bool extend(Layout *layout, Random *random)
{
    const Route *route = &layout->route;
    const double ahead = room_ahead(layout, route->exit.at.x, route->exit.facing);
    for (int tries = 0; tries < TRIES_PER_STATION && route->count + 2 <= MOST_STATIONS;) {
        const PartKind *kind = catalogue_kind(chance_int(random, 0, catalogue_count() - 1));
        if (kind->turns ? ahead > 14 : ahead < 2 * END_ROOM)
            continue;
        tries++;
        const int seen = last_seen(route, route->count, kind);
        if (route->exit.head > kind->most_head || (seen > 0 && seen <= (kind->turns ? 1 : 3)))
            continue;
        layout->tries++;
        const Station station = {kind, {random_bits(random)}, .entry = route->exit};
        if (try_station(layout, station))
            return true;
    }
    return false;
}

static void lay_route(Layout *layout, Random *random)
{
    const Station first = {.width = FIRST_RAMP,
                           .entry = {{0, layout->bay.y - SOURCE_HEIGHT}, 1, 0}};
    Outline outline;
    const Lip exit = survey(&first, &outline);
    layout->route.count = 0;
    layout->tries++;
    outline_clear(&layout->laid);
    append(layout, &first, &outline, exit);
    while (extend(layout, random))
        continue;
}

/* Each machine has a favourite kind of part, or all would tend to the same few. */
static double merit(const Layout *layout, const PartKind *favourite)
{
    const Route *route = &layout->route;
    double sum = -2 * route->exit.at.y;
    for (int row = 0; row < TALLEST_BAY; row++) {
        for (uint32_t bits = layout->laid.patches[row]; bits != 0; bits &= bits - 1)
            sum++;
    }
    for (int i = 0; i < route->count; i++) {
        const PartKind *kind = route->stations[i].kind;
        if (kind)
            sum += last_seen(route, i, kind) > 0 ? -3 : kind->charm + 5 * (kind == favourite);
    }
    return sum;
}

Route route_plan(Vec2 bay, Random *random)
{
    const PartKind *favourite = catalogue_kind(chance_int(random, 0, catalogue_count() - 1));
    Layout layout = {.bay = bay};
    Route best = {0};
    double most = -INFINITY;
    while (layout.tries < TRIES_PER_AREA * bay.x * bay.y) {
        lay_route(&layout, random);
        const double found = merit(&layout, favourite);
        if (found > most) {
            most = found;
            best = layout.route;
        }
    }
    return best;
}
