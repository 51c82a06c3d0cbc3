/* Scenes that are made up on the spot. A composer is a pure function from a seed and the shape of a
 * pane to ordinary scene text. */
#ifndef SCENE_COMPOSE_H
#define SCENE_COMPOSE_H

#include <stdint.h>

#include "base/text.h"

typedef struct {
    uint32_t seed;
    int columns, rows; /* of the picture with its walls and floor, but without the status line */
    double aspect;     /* a cell's height over its width */
} ComposeSpec;

/* Appends to `text`, whose `failed` tells if memory ran out. */
typedef void Composer(const ComposeSpec *spec, Text *text);

/* One ball on a zigzag of straight planks, which brings it to rest at the floor. */
void compose_planks(const ComposeSpec *spec, Text *text);
/* A machine that takes a stream of marbles from a source to a drain; in a wide pane, several. */
void compose_marbles(const ComposeSpec *spec, Text *text);
/* A ball, obstacles and a basket. A comment in the text gives a shot that wins. */
void compose_slingshot(const ComposeSpec *spec, Text *text);
/* The level whose number is the seed, for any pane. Comments at its end give a solution. */
void compose_puzzle(const ComposeSpec *spec, Text *text);

#endif
