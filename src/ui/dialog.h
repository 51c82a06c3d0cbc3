/* The questions that guard a drawing: where to save it, and whether to drop it. */
#ifndef UI_DIALOG_H
#define UI_DIALOG_H

#include "ui/app.h"

/* Asks for a file name. It is a key's action. */
void dialog_save(App *app, Rune key);

/* Leaves the scene, but asks first if a drawing is unsaved. */
void dialog_leave(App *app, Leaving leaving);

/* While it is asking something. */
void dialog_handle(App *app, const Event *event);
void dialog_question(const App *app, char *question, size_t size);

#endif
