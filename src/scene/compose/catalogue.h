/* The kinds of part that marble machines are made of. */
#ifndef SCENE_COMPOSE_CATALOGUE_H
#define SCENE_COMPOSE_CATALOGUE_H

#include "scene/compose/part.h"

enum { SHOWPIECE_APPEAL = 5 };

typedef struct {
    const char *name;
    void (*draw)(Part *part);
    double seconds;   /* that a marble takes over it, on average */
    double most_head; /* faster marbles would fly over it */
    double appeal;    /* how much it adds to a machine */
    double motion;    /* its motion costs as many bytes on the screen as that of so many marbles */
    double least_every; /* s between marbles, for it to keep up with them */
    bool turns;         /* it sends the marbles back underneath, where it ends at x = 0 or less */
    bool climbs;        /* it brings the marbles back up */
    bool bunches;       /* it lets marbles go in pairs */
    bool throws;        /* and a pair would knock each other off course */
} PartKind;

int catalogue_count(void);
const PartKind *catalogue_kind(int index);

/* A ramp of just this width, to fill a space. */
void draw_filler(Part *part, double width);

#endif
