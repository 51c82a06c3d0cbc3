#include "scene/compose/piece.h"

#include "base/number.h"

Piece piece_plank(Vec2 from, Vec2 to, double bend, Finish finish)
{
    return (Piece){.kind = PIECE_PLANK, .from = from, .to = to, .bend = bend, .finish = finish};
}

Piece piece_peg(Vec2 centre, double radius, Finish finish)
{
    return (Piece){
        .kind = PIECE_PEG, .from = centre, .to = centre, .radius = radius, .finish = finish};
}

Vec2 piece_point(const Piece *piece, double share)
{
    const Vec2 chord = vec_sub(piece->to, piece->from);
    if (piece->bend == 0)
        return vec_step(piece->from, chord, share);
    /* A chord is as long as the sine of half its arc, and lies half its arc off the tangent. */
    const double half = piece->bend / 2;
    const Vec2 part = vec_polar(sin(share * half) / sin(half), (share - 1) * half);
    return vec_step(vec_step(piece->from, chord, part.x), vec_left(chord), part.y);
}

double piece_distance(const Piece *piece, Vec2 point)
{
    const int chords = piece->bend == 0 ? 1 : 8;
    double least = INFINITY;
    for (int i = 0; i < chords; i++) {
        const Vec2 from = piece_point(piece, (double)i / chords);
        const Vec2 run = vec_sub(piece_point(piece, (i + 1.0) / chords), from);
        const double share = clamp(vec_dot(vec_sub(point, from), run) / vec_square(run), 0, 1);
        least = lesser(least, vec_distance(vec_step(from, run, share), point));
    }
    return least - piece->radius;
}

Piece piece_placed(Piece piece, Vec2 offset, int facing)
{
    piece.from = (Vec2){offset.x + facing * piece.from.x, offset.y + piece.from.y};
    piece.to = (Vec2){offset.x + facing * piece.to.x, offset.y + piece.to.y};
    if (facing < 0) {
        const Pivot pivot = piece.pivot;
        piece.bend = -piece.bend;
        piece.stroke.x = -piece.stroke.x;
        piece.pivot.spin = -pivot.spin;
        piece.pivot.least = -pivot.most;
        piece.pivot.most = -pivot.least;
    }
    return piece;
}

void write_pair(Text *text, const char *key, double value)
{
    /* Adding zero turns -0 into 0. */
    text_format(text, " %s=%s", key, numeral_of(number_round(value, 3) + 0.0).text);
}

void write_start(Text *text, const char *word, Vec2 place)
{
    text_add(text, word);
    write_pair(text, "x", place.x);
    write_pair(text, "y", place.y);
}

/* By length and angle, for rounded ends could put it just beyond a stop that it starts at. */
static void write_hinged(const Piece *piece, double unit, Text *text)
{
    const Pivot *pivot = &piece->pivot;
    const Vec2 run = vec_sub(piece->to, piece->from);
    const double angle = atan2(run.y, run.x);
    write_pair(text, "length", vec_length(run) * unit);
    write_pair(text, "angle", angle / DEGREE);
    write_pair(text, "pivot", pivot->share);
    if (pivot->mass == 0) {
        write_pair(text, "spin", pivot->spin);
        return;
    }
    write_pair(text, "mass", pivot->mass);
    write_pair(text, "drag", pivot->drag);
    if (pivot->least < pivot->most) {
        write_pair(text, "min-angle", (angle + pivot->least) / DEGREE);
        write_pair(text, "max-angle", (angle + pivot->most) / DEGREE);
    }
}

static void write_travel(const Piece *piece, double metres, Text *text)
{
    if (piece->load > 0) {
        write_pair(text, "mass", piece->load);
        write_pair(text, "min-travel", 0);
        write_pair(text, "max-travel", metres);
    } else {
        write_pair(text, "amplitude", metres);
        write_pair(text, "frequency", piece->frequency);
    }
}

void piece_write(const Piece *piece, double unit, Text *text)
{
    write_start(text, piece->kind == PIECE_PEG ? "peg" : "plank", vec_scale(piece->from, unit));
    if (piece->kind == PIECE_PEG) {
        write_pair(text, "radius", piece->radius * unit);
    } else if (piece->kind == PIECE_HINGED) {
        write_hinged(piece, unit, text);
    } else {
        write_pair(text, "x2", piece->to.x * unit);
        write_pair(text, "y2", piece->to.y * unit);
    }
    if (piece->kind == PIECE_SLIDING) {
        write_pair(text, "slide", atan2(piece->stroke.y, piece->stroke.x) / DEGREE);
        write_travel(piece, vec_length(piece->stroke) * unit, text);
    }
    if (piece->belt != 0)
        write_pair(text, "belt", piece->belt);
    if (piece->bend != 0)
        write_pair(text, "bend", piece->bend / DEGREE);
    if (piece->finish.bounce != AS_THE_BALL)
        write_pair(text, "bounce", piece->finish.bounce);
    if (piece->finish.friction != AS_THE_BALL)
        write_pair(text, "friction", piece->finish.friction);
    if (piece->color)
        text_format(text, " color=%s", piece->color);
    text_add(text, "\n");
}
