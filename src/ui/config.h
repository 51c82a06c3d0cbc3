/* What the command line says about the animation. Only the aspect changes afterwards. */
#ifndef UI_CONFIG_H
#define UI_CONFIG_H

#include "render/canvas.h"
#include "scene/syntax/params.h"
#include "scene/syntax/statement.h"
#include "ui/session/playlist.h"

#define SLOWEST_SPEED 0.01
#define FASTEST_SPEED 100
#define USUAL_ASPECT 2

typedef struct {
    Statement overrides; /* of every scene's world line */
    Knobs knobs;
    double speed;
    int columns, rows;  /* of the screen, to begin with */
    bool size_is_given; /* composed scenes are made for the size below, whatever the screen */
    int composed_columns, composed_rows;
    uint32_t chance_seed; /* for composed scenes, unless one is given; 0 stands for 1 */
    double aspect;        /* a cell's height over its width */
    bool aspect_is_given; /* otherwise it follows the terminal's font */
    double seconds;       /* simulated, until it quits; or INFINITY */
    Glyphs glyphs;
    bool unicode;     /* whether braille and blocks can be shown */
    bool poor_blocks; /* they would look bad, and are not to stand in for pixels */
    bool paused, compare, hide_status;
    bool equal_cost;
    bool watch;       /* a scene starts again when its file changes */
    bool fresh_seeds; /* every scene takes the next seed for each round, and shows it */
    bool unattended;  /* printing or a screensaver: no past is kept, and no scene waits for a key */
    bool screensaver; /* any key quits */
    bool tour;        /* move on to another scene, rather than loop */

    const char *solved_path; /* of the file of solved puzzles, or NULL to keep none */
    const Playlist *stops; /* the current scene of each, for a tour; none means the built-in ones */
    int stop_count;
} Config;

/* What a composed scene is made from, on a screen of this size. Neither the font nor the status
 * line has a say in it, so that a seed and a size give the same scene anywhere. */
static inline ComposeSpec config_spec(const Config *config, uint32_t seed, int columns, int rows)
{
    return (ComposeSpec){seed, config->size_is_given ? config->composed_columns : columns,
                         (config->size_is_given ? config->composed_rows : rows) - 1,
                         config->aspect_is_given ? config->aspect : USUAL_ASPECT};
}

/* The same for the first scene. */
static inline ComposeSpec config_first_spec(const Config *config)
{
    const uint32_t seed =
        (uint32_t)statement_get_or(&config->overrides, SK_SEED, greater(config->chance_seed, 1));
    return config_spec(config, seed, config->columns, config->rows);
}

#endif
