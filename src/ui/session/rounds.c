#include "ui/session/rounds.h"

#include <string.h>

#include "scene/file/file.h"
#include "ui/session/solved.h"

enum { NAME_LENGTH = 60, TITLE_LENGTH = 100 }; /* characters that are shown */

static const double REFIT_DELAY = 0.4; /* real seconds */

static Excerpt name_of(const Run *run)
{
    return excerpt_of(slice_of(playlist_name(&run->playlist)), NAME_LENGTH);
}

/* As it would be typed, to see this round again. */
static void show_seed(const Run *run, Notices *notices)
{
    if (run->config->fresh_seeds)
        notices_caption(notices, "%s --seed %lu", name_of(run).text,
                        (unsigned long)run->made_for.seed);
}

void rounds_begin(const Run *run, Notices *notices)
{
    const Slice title = text_slice(&run->drawing.scene.title);
    show_seed(run, notices);
    if (run->playlist.current == OWN_SCENE && title.length > 0 && !run->config->unattended)
        notices_caption(notices, "%s", excerpt_of(title, TITLE_LENGTH).text);
    if (run->config->watch && !playlist_path(&run->playlist))
        notices_brief(notices, "no file to watch until it is saved");
}

typedef enum { FILE_SAME, FILE_TAKEN, FILE_REFUSED, FILE_MUST_WAIT } Reading;

static Reading take_bytes(Run *run, Text *bytes, Notices *notices, Error *error)
{
    if (slice_equals(text_slice(bytes), playlist_bytes(&run->playlist, OWN_SCENE)))
        return FILE_SAME;
    if (drawing_is_unsaved(&run->drawing)) {
        error_set(error, 0, "it has changed, but is not read while the drawing is unsaved");
        return FILE_MUST_WAIT;
    }
    playlist_swap_own(&run->playlist, bytes);
    if (run_renew(run, notices, error))
        return FILE_TAKEN;
    playlist_swap_own(&run->playlist, bytes);
    return FILE_REFUSED;
}

static Reading read_again(Run *run, const char *path, Notices *notices)
{
    Text bytes = {0};
    Error error;
    const Reading reading =
        file_read(path, &bytes, &error) ? take_bytes(run, &bytes, notices, &error) : FILE_REFUSED;
    text_free(&bytes);
    if (reading == FILE_TAKEN)
        notices_brief(notices, "read again");
    const bool good = reading == FILE_TAKEN || reading == FILE_SAME;
    notices_about_file(notices, name_of(run).text, good ? NULL : &error);
    return reading;
}

static double view_of(const Run *run)
{
    return statement_get(&run->drawing.settings, SK_VIEW);
}

static Transition reload(Run *run, Notices *notices, bool *must_wait)
{
    const char *path = playlist_file(&run->playlist);
    const double view = view_of(run);
    const Reading reading = path ? read_again(run, path, notices) : FILE_SAME;
    *must_wait = reading == FILE_MUST_WAIT;
    if (reading != FILE_TAKEN)
        return TRANSITION_NONE;
    return view_of(run) == view ? TRANSITION_RENEWED : TRANSITION_OPENED;
}

static Transition start_again(Run *run, Notices *notices)
{
    return run_restart(run, notices) ? TRANSITION_RESTARTED : TRANSITION_NONE;
}

/* What has been drawn on a scene belongs to that very scene. */
static bool renew_undrawn(Run *run, Notices *notices)
{
    Error error;
    return run->drawing.depth == 0 && !drawing_is_unsaved(&run->drawing) &&
           run_renew(run, notices, &error);
}

Transition rounds_restart(Run *run, Notices *notices)
{
    if (run_needs_refit(run) && renew_undrawn(run, notices))
        return TRANSITION_RENEWED;
    bool must_wait = false;
    const Transition transition = reload(run, notices, &must_wait);
    return transition == TRANSITION_NONE ? start_again(run, notices) : transition;
}

/* Real seconds; when the scene should be composed again for the pane, or INFINITY. One that has
 * begun waits for a drag of the window's edge to end, and stays while the user has stopped it. */
static double refit_time(const Rounds *rounds, const Run *run)
{
    const LabState *state = &run->lab.state;
    if (!run_needs_refit(run) || state->touched || state->shots > 0 || run->drawing.depth > 0)
        return INFINITY;
    if (state->clock.tick == 0)
        return -INFINITY;
    return run->paused || run->held ? INFINITY : rounds->resized_at + REFIT_DELAY;
}

Transition rounds_refit(Rounds *rounds, Run *run, Notices *notices)
{
    if (run->clock.now < refit_time(rounds, run))
        return TRANSITION_NONE;
    if (renew_undrawn(run, notices))
        return TRANSITION_RENEWED;
    run->made_for = run->compose_spec; /* so as not to try for ever */
    return TRANSITION_NONE;
}

Transition rounds_open(Run *run, int entry, Notices *notices)
{
    Error error;
    if (!run_open(run, entry, notices, &error)) {
        notices_message(notices, "Cannot open that scene: %s", error.cause);
        return TRANSITION_NONE;
    }
    const Slice title = text_slice(&run->drawing.scene.title);
    notices->caption.text[0] = '\0';
    if (!builtin_is_puzzle(
            entry)) /* which shows its level anyway, and may have its cup down there */
        notices_caption(notices, "%s%s%s", name_of(run).text, title.length > 0 ? ": " : "",
                        excerpt_of(title, TITLE_LENGTH).text);
    return TRANSITION_OPENED;
}

static Transition open_level(Run *run, int direction, Notices *notices)
{
    if (direction < 0 && run->level <= 1) {
        notices_brief(notices, "this is the first level");
        return TRANSITION_NONE;
    }
    run->level = direction < 0 ? run->level - 1 : run->level + 1;
    return rounds_open(run, run->playlist.current, notices);
}

Transition rounds_open_neighbour(Run *run, int direction, Notices *notices)
{
    if (builtin_is_puzzle(run->playlist.current))
        return open_level(run, direction, notices);
    return rounds_open(run, playlist_after(&run->playlist, run->playlist.current, direction),
                       notices);
}

static Transition next_round(Run *run, Notices *notices)
{
    if (builtin_is_puzzle(run->playlist.current))
        return open_level(run, 1, notices);
    if (!run_takes_seeds(run))
        return start_again(run, notices);
    run->compose_spec.seed++;
    if (!renew_undrawn(run, notices)) {
        run->compose_spec.seed--;
        return start_again(run, notices);
    }
    show_seed(run, notices);
    return TRANSITION_RENEWED;
}

/* Whether no option has changed the level. */
static bool is_fair(const Run *run)
{
    const Drawing *drawing = &run->drawing;
    Statement settings = drawing->settings;
    statement_set(&settings, SK_LOOP, statement_get(&drawing->scene.world, SK_LOOP));
    return !statements_differ(&settings, &drawing->scene.world, ALL_KEYS);
}

static void note_win(Rounds *rounds, Run *run, Notices *notices)
{
    const bool won = run_outcome(run) == OUTCOME_WON;
    if (won && !rounds->win_is_noted) {
        run->wins++;
        if (builtin_is_puzzle(run->playlist.current) && run->config->solved_path && is_fair(run))
            solved_add(run->config->solved_path, run->level, run_planks_used(run), notices);
    }
    rounds->win_is_noted = won;
}

Transition rounds_go_on(Rounds *rounds, Run *run, Notices *notices)
{
    if (run_is_travelling(run))
        return TRANSITION_NONE;
    note_win(rounds, run, notices);
    if (run->config->tour && tour_is_done_with(&rounds->tour, run)) {
        if (!tour_move_on(&rounds->tour, run, notices))
            return start_again(run, notices);
        watcher_remind(&rounds->watcher);
        notices_about_file(notices, NULL, NULL);
        show_seed(run, notices);
        return TRANSITION_OPENED;
    }
    if (!run_loop_is_due(run))
        return TRANSITION_NONE;
    if (run_outcome(run) == OUTCOME_MISSED)
        return run_put_back(run, notices) ? TRANSITION_RESTARTED : TRANSITION_NONE;
    return next_round(run, notices);
}

static bool is_watching(const Run *run)
{
    return run->config->watch && playlist_path(&run->playlist);
}

Transition rounds_watch_file(Rounds *rounds, Run *run, Notices *notices)
{
    if (!is_watching(run))
        return TRANSITION_NONE;
    if (rounds->reload_waits && !drawing_is_unsaved(&run->drawing))
        watcher_remind(&rounds->watcher);
    if (!watcher_sees_change(&rounds->watcher, playlist_path(&run->playlist), run->clock.now))
        return TRANSITION_NONE;
    return reload(run, notices, &rounds->reload_waits);
}

double rounds_deadline(const Rounds *rounds, const Run *run)
{
    const double refit_at = run->lab.state.clock.tick > 0 ? refit_time(rounds, run) : INFINITY;
    return lesser(is_watching(run) ? rounds->watcher.look_at : INFINITY, refit_at);
}
