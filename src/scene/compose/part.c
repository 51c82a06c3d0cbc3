#include "scene/compose/part.h"

#include <assert.h>

/* A rolling sphere puts the rest of its fall into spin. */
static const double ROLLING_SHARE = 5.0 / 7;

Piece *part_add(Part *part, Role role, Piece piece)
{
    static const Finish FINISHES[] = {
        [ROLE_TRACK] = {0.2, 0.4}, [ROLE_SLIDE] = {0, 0},    [ROLE_GUARD] = {0, 0},
        [ROLE_PIN] = {0.5, 0.3},   [ROLE_SPRING] = {0.9, 0}, [ROLE_MOVER] = {0.1, 0},
        [ROLE_BELT] = {0, 1},
    };
    assert(part->count < MOST_PART_PIECES);
    piece.finish = FINISHES[role];
    part->roles[part->count] = role;
    part->pieces[part->count] = piece;
    return &part->pieces[part->count++];
}

void part_line(Part *part, Role role, Vec2 from, Vec2 to)
{
    part_add(part, role, (Piece){.from = from, .to = to});
}

void part_bar(Part *part, Vec2 at, double length, double angle, Pivot pivot)
{
    const Vec2 run = vec_polar(length, angle);
    const Vec2 from = vec_step(at, run, -pivot.share);
    part_add(part, ROLE_MOVER,
             (Piece){.kind = PIECE_HINGED, .from = from, .to = vec_add(from, run), .pivot = pivot});
}

void part_slider(Part *part, Vec2 from, Vec2 to, Vec2 stroke, double frequency)
{
    part_add(part, ROLE_MOVER,
             (Piece){.kind = PIECE_SLIDING,
                     .from = from,
                     .to = to,
                     .stroke = stroke,
                     .frequency = frequency});
}

void track_start(Part *part, Vec2 at, double heading)
{
    part->end = at;
    part->heading = heading * DEGREE;
}

static void extend(Part *part, Role role, Vec2 chord, double bend)
{
    const Vec2 end = vec_add(part->end, chord);
    part_add(part, role, (Piece){.from = part->end, .to = end, .bend = bend});
    part->end = end;
    part->heading += bend;
    part->head = positive_part(part->head - chord.y * (role == ROLE_TRACK ? ROLLING_SHARE : 1));
}

void track_run_to(Part *part, Role role, double x)
{
    const double across = x - part->end.x;
    extend(part, role, (Vec2){across, across * tan(part->heading)}, 0);
}

void track_curve_to(Part *part, Role role, double radius, double heading)
{
    const double bend = heading * DEGREE - part->heading;
    extend(part, role, vec_polar(2 * radius * fabs(sin(bend / 2)), part->heading + bend / 2), bend);
}

Vec2 part_backboard(Part *part, double depth)
{
    const Vec2 lip = part->end;
    const double x = lip.x + MARBLE_PASSAGE;
    part_line(part, ROLE_GUARD, (Vec2){x, lip.y + 1.3}, (Vec2){x, lip.y - depth});
    part->head = 0;
    return (Vec2){x - MARBLE_RADIUS, lip.y + MARBLE_RADIUS};
}
