/* The parts of a marble machine that move. */
#ifndef SCENE_COMPOSE_MECHANISMS_H
#define SCENE_COMPOSE_MECHANISMS_H

#include "scene/compose/part.h"

void draw_wheel(Part *part);
void draw_seesaw(Part *part);
void draw_flaps(Part *part);
void draw_spinner(Part *part);

/* This one turns the marbles back. */
void draw_mill(Part *part);
void draw_lift(Part *part);
void draw_switch(Part *part);
void draw_tipper(Part *part);

#endif
