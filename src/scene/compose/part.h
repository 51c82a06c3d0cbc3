/* A part of a marble machine, and the means to draw one.
 *
 * Lengths are in marbles' diameters. A part is drawn for marbles that roll to the right off a lip
 * at the origin, and it ends in such a lip. To keep them from lodging, every surface slopes, and
 * every opening is well over a marble wide. */
#ifndef SCENE_COMPOSE_PART_H
#define SCENE_COMPOSE_PART_H

#include "base/random.h"
#include "scene/compose/piece.h"

#define MARBLE_DIAMETER 0.5 /* m */
#define MARBLE_RADIUS 0.5   /* diameters */
#define MARBLE_PASSAGE 1.3  /* the least opening that marbles go through */

enum { MOST_PART_PIECES = 32 };

/* What a piece is for, which decides its finish and its colour. */
typedef enum {
    ROLE_TRACK,
    ROLE_SLIDE,  /* track without friction, on which spin makes no difference */
    ROLE_GUARD,  /* it stops a marble dead */
    ROLE_PIN,    /* it scatters marbles */
    ROLE_SPRING, /* it throws them back */
    ROLE_MOVER,
    ROLE_BELT,
} Role;

typedef struct {
    Piece pieces[MOST_PART_PIECES];
    Role roles[MOST_PART_PIECES];
    int count;
    Random random;
    Vec2 end;       /* of the track so far */
    double heading; /* rad; of the track there */
    /* The marbles' speed, roughly, as the height of a fall that would give it. It starts as that
     * with which they come, and is left as that with which they go. */
    double head;
    bool is_cramped; /* the bay is so narrow that other track always runs close overhead */
    Box air;         /* that marbles fly through, and so no other part may take; or empty */
} Part;

/* Returns the piece, for further settings. */
Piece *part_add(Part *part, Role role, Piece piece);
void part_line(Part *part, Role role, Vec2 from, Vec2 to);
/* A hinged plank with the given pivot, at `angle` in radians. */
void part_bar(Part *part, Vec2 at, double length, double angle, Pivot pivot);
/* A plank that is driven so far to either side, at a frequency in Hz. */
void part_slider(Part *part, Vec2 from, Vec2 to, Vec2 stroke, double frequency);

/* Starts a new stretch of track. Headings and turns are in degrees, counter-clockwise. */
void track_start(Part *part, Vec2 at, double heading);
/* Goes straight on until it has come to this x. */
void track_run_to(Part *part, Role role, double x);
/* Curves until it has this heading. */
void track_curve_to(Part *part, Role role, double radius, double heading);

/* A board just past the end of the track and down to `depth` below it, from which marbles fall
 * straight down whatever their speed. Returns the point that they seem to fall from. */
Vec2 part_backboard(Part *part, double depth);

#endif
