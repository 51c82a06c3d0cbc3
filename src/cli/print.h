/* --print: a run without a terminal. */
#ifndef CLI_PRINT_H
#define CLI_PRINT_H

#include "cli/options.h"
#include "cli/output.h"
#include "ui/app.h"

/* The steps that --time asks for at this rate. */
long long print_steps(const Options *options, double rate);

/* Every form that is not a picture. */
ExitCode print_data(const Options *options, const Config *config, const Playlist *playlist);

ExitCode print_frame(const Options *options, App *app);

#endif
