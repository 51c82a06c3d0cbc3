#include "ui/view/status.h"

#include "base/array.h"
#include "base/figure.h"

enum { GAP = 2 }; /* columns between fields */

/* The most important first. */
typedef enum {
    PART_STATE,
    PART_INTEGRATOR,
    PART_TOTAL,
    PART_TIME,
    PART_DRIFT,
    PART_HELP,
    PART_CHANGED_RATE,
    PART_CHANGED_SPEED,
    PART_ENERGIES,
    PART_USUAL_RATE,
    PART_USUAL_SPEED,
    PART_COUNT,
} Part;

typedef struct {
    const char *key;
    const char *actions[2]; /* in full, and in short */
} Hint;

static const Hint HINTS[] = {
    {"space", {"pauses", "pause"}},
    {"i", {"switches the integrator", "switch"}},
    {"click", {"drops a ball", "drop ball"}},
};

typedef struct {
    char text[PART_COUNT][48];
} Parts;

static const char *state_of(const App *app)
{
    const WorldStatus status = run_world(&app->run)->status;
    if (MODES[app->mode]->status)
        return MODES[app->mode]->status;
    if (run_is_travelling(&app->run))
        return "SEEKING";
    if (status == WORLD_DIVERGED)
        return "DIVERGED";
    if (status == WORLD_OUT_OF_MEMORY)
        return "NO MEMORY";
    if (app->run.paused)
        return "PAUSED";
    if (status == WORLD_RESTING)
        return "AT REST";
    if (world_is_rough(run_world(&app->run)))
        return "ROUGH";
    return clock_is_slow(&app->run.clock) ? "SLOW" : "";
}

static Parts parts_of(const App *app)
{
    const Run *run = &app->run;
    const World *world = run_world(run);
    const Figures *figures = &app->viewer.figures;
    const Energy energy = figures->energy;
    const bool usual_rate = world->rate == statement_get(&run->drawing.scene.world, SK_RATE);
    Parts parts = {0};
    const size_t size = sizeof parts.text[0];
    format_into(parts.text[PART_STATE], size, "%s", state_of(app));
    format_into(parts.text[PART_INTEGRATOR], size, "%s", INTEGRATORS[world->integrator].name);
    format_into(parts.text[PART_TOTAL], size, "E %s J", figure_of(energy.total, 7, 2).text);
    format_into(parts.text[PART_TIME], size, "t %s s", figure_of(figures->time, 6, 1).text);
    format_into(parts.text[PART_DRIFT], size, "drift %s J", figure_signed(energy.drift).text);
    format_into(parts.text[PART_HELP], size, "? help");
    format_into(parts.text[PART_ENERGIES], size, "KE %s J  PE %s J",
                figure_of(energy.kinetic, 7, 2).text, figure_of(energy.potential, 7, 2).text);
    format_into(parts.text[usual_rate ? PART_USUAL_RATE : PART_CHANGED_RATE], size, "%g Hz",
                world->rate);
    format_into(parts.text[run->clock.speed == 1 ? PART_USUAL_SPEED : PART_CHANGED_SPEED], size,
                "%.3gx", run->clock.speed);
    return parts;
}

static int count_fitting(const Parts *parts, int columns)
{
    int count = 0;
    for (int used = 0; count < PART_COUNT; count++) {
        const int length = slice_of(parts->text[count]).length;
        if (length > 0 && used + length > columns)
            break;
        used += length > 0 ? length + GAP : 0;
    }
    return count;
}

static void remove_padding(char *text)
{
    char *end = text;
    for (; *text; text++) {
        if (text[0] != ' ' || text[1] != ' ')
            *end++ = *text;
    }
    *end = '\0';
}

/* Figures that stand still cannot jitter, so they give up their padding to a changed setting. */
static void make_room(Parts *parts, int columns)
{
    const int count = count_fitting(parts, columns);
    if (count != PART_CHANGED_RATE && count != PART_CHANGED_SPEED)
        return;
    for (Part part = PART_TOTAL; part <= PART_DRIFT; part++)
        remove_padding(parts->text[part]);
}

static Ink ink_of(Part part)
{
    if (part == PART_STATE)
        return ALERT_INK;
    return part == PART_INTEGRATOR ? BOLD_INK : PLAIN_INK;
}

/* The column after the fields up to the time, where a notice starts. */
static int notice_column(const Parts *parts)
{
    int column = 0;
    for (Part part = 0; part < PART_DRIFT; part++)
        column += parts->text[part][0] ? slice_of(parts->text[part]).length + GAP : 0;
    return column;
}

static int hint_width(const Hint *hint, bool in_short)
{
    return slice_of(hint->key).length + 1 + slice_of(hint->actions[in_short]).length;
}

/* In full if they fit, and otherwise as many as do. */
static void draw_hints(const Pane *pane)
{
    int full_width = -GAP;
    for (int i = 0; i < COUNT_OF(HINTS); i++)
        full_width += hint_width(&HINTS[i], false) + GAP;
    const bool in_short = full_width > pane->rect.columns;
    int column = 0;
    for (const Hint *hint = HINTS; hint < HINTS + COUNT_OF(HINTS); hint++) {
        if (column + hint_width(hint, in_short) > pane->rect.columns)
            break;
        column = pane_text(pane, column, 0, hint->key, BOLD_INK) + 1;
        column = pane_text(pane, column, 0, hint->actions[in_short], PLAIN_INK) + GAP;
    }
}

bool status_draw(const App *app, const Pane *pane, bool has_keys)
{
    const int columns = pane->rect.columns;
    const char *notice = app->notices.brief.text;
    Parts parts = parts_of(app);
    if (!has_keys)
        parts.text[PART_HELP][0] = '\0';
    if (!run_is_animating(&app->run))
        make_room(&parts, columns);
    const bool shows_notice =
        notice[0] && notice_column(&parts) + utf8_width(slice_of(notice)) <= columns;
    const bool is_opening = has_keys && !notice[0] && run_is_animating(&app->run) &&
                            app->run.clock.now < app->viewer.hint_until;
    const int count = shows_notice ? PART_DRIFT : count_fitting(&parts, columns);
    int end = columns;
    int column = 0;
    for (Part part = 0; (int)part < count; part++) {
        const char *text = parts.text[part];
        if (part == PART_HELP) {
            pane_text(pane, columns - slice_of(text).length, 0, text, DIM_INK);
            end = columns - slice_of(text).length - GAP;
        } else if (text[0] && !(is_opening && part >= PART_DRIFT)) {
            column = pane_text(pane, column, 0, text, ink_of(part)) + GAP;
        }
    }
    if (shows_notice)
        pane_text(pane, column, 0, notice, BOLD_INK);
    const Pane rest = pane_part(pane, (Rect){column, 0, end - column, 1});
    if (is_opening && count > PART_TIME)
        draw_hints(&rest);
    return shows_notice || !notice[0];
}
