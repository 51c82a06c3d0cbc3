/* --print: a run without a terminal. */
#ifndef CLI_PRINT_H
#define CLI_PRINT_H

#include "cli/options.h"
#include "cli/output.h"
#include "ui/app.h"

/* Every form but the frame. */
ExitCode print_data(const Options *options, const Playlist *playlist);

ExitCode print_frame(const Options *options, App *app);

#endif
