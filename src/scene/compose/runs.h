/* The parts of a marble machine that stand still. */
#ifndef SCENE_COMPOSE_RUNS_H
#define SCENE_COMPOSE_RUNS_H

#include "scene/compose/part.h"

/* A ramp of just this width, to fill a space. */
void draw_filler(Part *part, double width);

void draw_ramp(Part *part);
void draw_waves(Part *part);
void draw_stairs(Part *part);
void draw_jump(Part *part);
void draw_loop(Part *part);
void draw_drums(Part *part);
void draw_pegs(Part *part);
void draw_funnel(Part *part);

/* These turn the marbles back. */
void draw_hairpin(Part *part);
void draw_pegs_back(Part *part);
void draw_funnel_back(Part *part);

#endif
