/* From one statement to the thing that it stands for. `settings` is the world line. */
#ifndef SCENE_PARTS_PARTS_H
#define SCENE_PARTS_PARTS_H

#include "physics/collision/stage.h"
#include "scene/syntax/statement.h"

/* A ball that has no colour of its own takes one of so many, in turn. */
enum { BALL_COLORS = 6 };

/* m; of the balls that the statement makes. */
double build_radius(const Statement *statement);

/* A ball at the statement's x and y; `index` picks its colour if the statement does not. */
Ball build_ball(const Statement *statement, const Statement *settings, int index);

Fixture build_fixture(const Statement *statement);

/* `index` counts the sources, so that each has its own chance. */
Source build_source(const Statement *statement, const Statement *settings, int index);

Drain build_drain(const Statement *statement);

#endif
