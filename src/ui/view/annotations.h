/* Words on the picture: the scene's labels and params, and a caption. */
#ifndef UI_VIEW_ANNOTATIONS_H
#define UI_VIEW_ANNOTATIONS_H

#include "render/camera.h"
#include "render/typeset.h"
#include "ui/session/run.h"

void annotations_labels(const Run *run, const Pane *pane, const Camera *camera);

/* The chosen one, with the keys that turn it if there are `keys`; without them, all. */
void annotations_params(const Run *run, Flow *flow, bool has_keys);

/* At the foot: a title, how a shot went, or what to press next. */
void annotations_caption(const Run *run, const Notices *notices, const Pane *pane);

#endif
