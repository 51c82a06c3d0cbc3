/* The solid things of a composed scene, as geometry that can be moved and measured before it is
 * written as statements. */
#ifndef SCENE_COMPOSE_PIECE_H
#define SCENE_COMPOSE_PIECE_H

#include "base/text.h"
#include "physics/collision/fixture.h"

typedef enum { PIECE_PLANK, PIECE_PEG, PIECE_HINGED, PIECE_SLIDING } PieceKind;

typedef struct {
    double bounce, friction; /* or AS_THE_BALL */
} Finish;

#define PLAIN_FINISH ((Finish){AS_THE_BALL, AS_THE_BALL})

typedef struct {
    PieceKind kind;
    Vec2 from, to;    /* a peg has its centre in both */
    double bend;      /* rad, counter-clockwise */
    double radius;    /* a peg's */
    Pivot pivot;      /* a hinged plank's; one with a mass has both stops or neither */
    Vec2 stroke;      /* a sliding plank is driven so far to either side */
    double frequency; /* Hz, of that */
    double load;      /* kg; one that has this is not driven, but rests on a stop and can rise */
    double belt;      /* m/s */
    Finish finish;
    const char *color; /* as a scene names it; NULL for the terminal's own */
} Piece;

Piece piece_plank(Vec2 from, Vec2 to, double bend, Finish finish);
Piece piece_peg(Vec2 centre, double radius, Finish finish);

/* The point that is the given share, 0 to 1, of the way along it. */
Vec2 piece_point(const Piece *piece, double share);

/* From its surface; of a curve, only roughly. */
double piece_distance(const Piece *piece, Vec2 point);

/* Mirrored left to right if `facing` is -1, and then moved by `offset`. */
Piece piece_placed(Piece piece, Vec2 offset, int facing);

/* Appends its statement, with lengths multiplied by `unit` to give metres. */
void piece_write(const Piece *piece, double unit, Text *text);

/* Appends " key=value", to three decimals at most. */
void write_pair(Text *text, const char *key, double value);
/* Appends a statement's word and its x and y. */
void write_start(Text *text, const char *word, Vec2 place);

#endif
