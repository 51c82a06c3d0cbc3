/* One scene under every integrator at once. Digits tell them apart; colour only helps. */
#ifndef RENDER_WORLD_COMPARISON_H
#define RENDER_WORLD_COMPARISON_H

#include "render/camera.h"

char comparison_digit(IntegratorId id);
Color comparison_color(IntegratorId id);

/* One of a few balls is drawn as usual while all its copies agree, and once they part each is its
 * integrator's digit; digits that coincide are written side by side. Of more, the lead's are always
 * drawn as usual, and the copies that stray from them are digits. In a chain or cloth that holds
 * only for the ball whose number is `subject`. */
void comparison_balls(const Pane *pane, const Camera *camera,
                      const World *const worlds[INTEGRATOR_COUNT], IntegratorId lead, int subject);

int comparison_legend_rows(int columns);
/* The drifts are in joules, and NAN for a run that has failed. */
void comparison_legend(const Pane *pane, const double drifts[INTEGRATOR_COUNT],
                       IntegratorId chosen);

#endif
