#include "ui/status.h"

#include "render/readout.h"
#include "ui/keys.h"

enum { GAP = 2 }; /* columns between fields */

/* The most important first. */
typedef enum {
    PART_STATE,
    PART_INTEGRATOR,
    PART_TOTAL,
    PART_TIME,
    PART_DRIFT,
    PART_HELP,
    PART_ENERGIES,
    PART_PACE,
    PART_COUNT,
} Part;

typedef struct {
    char text[PART_COUNT][48];
} Parts;

static const char *state_of(const App *app)
{
    const WorldStatus status = lab_world(&app->lab)->status;
    if (keys_mode(app->mode)->state)
        return keys_mode(app->mode)->state;
    if (status == WORLD_DIVERGED)
        return "DIVERGED";
    if (status == WORLD_OUT_OF_MEMORY)
        return "NO MEMORY";
    if (app->paused)
        return "PAUSED";
    if (status == WORLD_RESTING)
        return "AT REST";
    return clock_is_slow(&app->clock) ? "SLOW" : "";
}

static Parts parts_of(const App *app)
{
    const World *world = lab_world(&app->lab);
    const Energy energy = app->figures.energy;
    Parts parts = {0};
    const size_t size = sizeof parts.text[0];
    format_into(parts.text[PART_STATE], size, "%s", state_of(app));
    format_into(parts.text[PART_INTEGRATOR], size, "%s", INTEGRATORS[world->integrator].name);
    format_into(parts.text[PART_TOTAL], size, "E %s J", figure_of(energy.total, 7, 2).text);
    format_into(parts.text[PART_TIME], size, "t %s s", figure_of(app->figures.time, 6, 1).text);
    format_into(parts.text[PART_DRIFT], size, "drift %+.1e", energy.drift);
    format_into(parts.text[PART_HELP], size, "? help");
    format_into(parts.text[PART_ENERGIES], size, "KE %s J  PE %s J",
                figure_of(energy.kinetic, 7, 2).text, figure_of(energy.potential, 7, 2).text);
    format_into(parts.text[PART_PACE], size, "%g Hz  %.3gx", world->rate, app->clock.speed);
    return parts;
}

static int count_fitting(const Parts *parts, int columns)
{
    int count = 0;
    for (int used = 0; count < PART_COUNT; count++) {
        const int length = slice_of(parts->text[count]).length;
        if (used + length > columns)
            break;
        used += length > 0 ? length + GAP : 0;
    }
    return count;
}

static Ink ink_of(Part part)
{
    if (part == PART_STATE)
        return (Ink){.color = INK_YELLOW, .weight = WEIGHT_BOLD};
    return part == PART_INTEGRATOR ? BOLD_INK : PLAIN_INK;
}

void status_draw(const App *app, const Pane *pane)
{
    const Parts parts = parts_of(app);
    const int columns = pane->rect.columns;
    const bool notice = app->notice[0] != '\0';
    const int count = int_min(count_fitting(&parts, columns), notice ? PART_DRIFT : PART_COUNT);
    int column = 0;
    for (Part part = 0; (int)part < count; part++) {
        const char *text = parts.text[part];
        if (part == PART_HELP)
            pane_text(pane, columns - slice_of(text).length, 0, text, DIM_INK);
        else if (text[0])
            column = pane_text(pane, column, 0, text, ink_of(part)) + GAP;
    }
    if (notice && count == PART_DRIFT)
        pane_text(pane, column, 0, app->notice, (Ink){.color = INK_CYAN});
}
