/* --print: a run without a terminal. */
#ifndef CLI_PRINT_H
#define CLI_PRINT_H

#include "cli/options.h"
#include "cli/output.h"
#include "ui/app.h"

/* The steps that --time asks for at this rate. */
long long print_steps(const Options *options, double rate);

/* Every form that is not a picture. */
ExitCode print_data(const Options *options, Config config, Playlist *playlist);

/* Before a picture: gives the app and the canvas their --size. Complains if memory is short. */
bool print_allocate_canvas(const Options *options, App *app, Canvas *canvas);
/* Readies the app to be drawn as after so many seconds of playing. */
void print_prepare_frame(App *app, double seconds);

/* A frame or an SVG. */
ExitCode print_still(const Options *options, App *app);
ExitCode print_video(const Options *options, App *app, double fps);

#endif
