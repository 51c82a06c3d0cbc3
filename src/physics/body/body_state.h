/* What a ball or a moving plank carries from one step to the next, beside its motion. */
#ifndef PHYSICS_BODY_STATE_H
#define PHYSICS_BODY_STATE_H

#include <stdbool.h>

/* How much of what an integrator remembers still holds. The Verlets work out the rest afresh. */
typedef enum __attribute__((packed)) { KNOWS_NOTHING, KNOWS_PULL, KNOWS_STRIDE } Memory;

/* How finely an island cuts a step. */
typedef struct {
    unsigned char halvings;  /* a leg is the step over 2 to this power */
    unsigned char easy_legs; /* in a row, that could have been twice as long */
    bool was_cut;            /* short by an event, since it last grew */
} Pace;

typedef struct {
    int first_reaction, reaction_count; /* its run in the world's store */
    int calm_steps;                     /* in a row, in which it has hardly moved */
    Pace pace;
    unsigned char pile_steps; /* for so many more it is stepped as part of a pile */
    bool asleep;
    bool was_piled;      /* in its last step */
    bool knows_contacts; /* the store has all its lasting contacts, so none need be looked for */
} BodyState;

#endif
