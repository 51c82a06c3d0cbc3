#include "ui/viewer.h"

static const double FIGURES_PERIOD = 0.24; /* real seconds; about four updates a second */

void viewer_open(Viewer *viewer, const Run *run)
{
    const View view = run_opening_view(run);
    viewer->window = run->extent;
    viewer->trails = view == VIEW_TRAILS;
    viewer->plot = view == VIEW_PLOT;
    viewer->readout = view == VIEW_READOUT;
    viewer->new_picture = true;
}

void viewer_set_glyphs(Viewer *viewer, Glyphs glyphs, Notices *notices)
{
    if (glyphs == GLYPHS_BRAILLE && !viewer->config->unicode) {
        notices_brief(notices, "braille needs a UTF-8 locale");
        glyphs = GLYPHS_ASCII;
    }
    viewer->glyphs = glyphs;
    viewer->new_picture = true;
}

void viewer_read_figures(Viewer *viewer, const Run *run)
{
    Figures *figures = &viewer->figures;
    if (run_is_animating(run) && run->clock.now < figures->stale_at)
        return;
    figures->energy = world_energy(run_world(run));
    figures->time = world_time(run_world(run));
    figures->stale_at = run->clock.now + FIGURES_PERIOD;
    for (IntegratorId id = 0; run->lab.comparing && id < INTEGRATOR_COUNT; id++) {
        const World *world = &lab_trial_of(&run->lab, id)->world;
        figures->drifts[id] = world_failed(world) ? NAN : world_energy(world).drift;
    }
}
