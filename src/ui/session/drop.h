/* Balls that the user adds to a run, and that are no part of its scene. */
#ifndef UI_SESSION_DROP_H
#define UI_SESSION_DROP_H

#include "ui/session/run.h"

/* Lets go of a ball like the scene's first, or its source's, at a free place near the top. */
bool drop_ball(Run *run, Error *error);
/* The same at a point, or as near to it as there is room. If it `strays`, never at
 * the very point. */
bool drop_ball_near(Run *run, Vec2 point, bool strays, Error *error);

/* Brings back a loose ball that was deleted. It gets a new id, and if it was one of these it stays
 * so. */
bool drop_put_back(Run *run, const Ball *ball, Error *error);

/* How many of them are still there. */
int drop_count(const Run *run);
/* Makes those a part of the scene, as they are now, in one edit. The scene starts again. */
bool drop_keep(Run *run, Notices *notices, Error *error);

#endif
