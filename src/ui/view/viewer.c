#include "ui/view/viewer.h"

static const double FIGURES_PERIOD = 0.24; /* real seconds; about four updates a second */

void viewer_open(Viewer *viewer, const Run *run)
{
    viewer->zoom = 0;
    viewer->following = false;
    viewer->trails = run_opens_with(run, VIEW_TRAILS);
    viewer->plot_kind = PLOT_ENERGY;
    if (run_opens_with(run, VIEW_PHASE))
        viewer->plot_kind = PLOT_PHASE;
    else if (run_opens_with(run, VIEW_SPEEDS))
        viewer->plot_kind = PLOT_SPEEDS;
    else if (run_opens_with(run, VIEW_MOTION))
        viewer->plot_kind = PLOT_MOTION;
    const bool measures = !run->config->tour; /* a tour is for looking at */
    viewer->readout = measures && run_opens_with(run, VIEW_READOUT);
    viewer->forces = measures && run_opens_with(run, VIEW_FORCES);
    viewer->plot = measures && (run_opens_with(run, VIEW_PLOT) || viewer->plot_kind != PLOT_ENERGY);
    viewer->new_picture = true;
}

void viewer_set_glyphs(Viewer *viewer, Glyphs glyphs, Notices *notices)
{
    viewer->wanted = glyphs;
    if (glyphs == GLYPHS_PIXELS && viewer->host.pixels == PIXELS_UNKNOWN)
        return; /* until the terminal has answered */
    if (glyphs == GLYPHS_PIXELS && viewer->host.pixels == PIXELS_ABSENT) {
        notices_brief(notices, "this terminal has no pixels");
        glyphs =
            viewer->config->unicode && !viewer->config->poor_blocks ? GLYPHS_BLOCKS : GLYPHS_ASCII;
    }
    if ((glyphs == GLYPHS_BRAILLE || glyphs == GLYPHS_BLOCKS) && !viewer->config->unicode) {
        notices_brief(notices, "%s a UTF-8 locale",
                      glyphs == GLYPHS_BLOCKS ? "blocks need" : "braille needs");
        viewer->wanted = glyphs = GLYPHS_ASCII;
    }
    if (glyphs == GLYPHS_BLOCKS && viewer->host.wide_blocks) {
        notices_brief(notices, "blocks are too wide here");
        glyphs = GLYPHS_BRAILLE;
    }
    viewer->glyphs = glyphs;
    viewer->new_picture = true;
}

bool viewer_shows_trails(const Viewer *viewer, const Run *run)
{
    return run->lab.state.comparing ? viewer->compared_trails : viewer->trails;
}

Vec2 viewer_centre(const Viewer *viewer, const Run *run)
{
    const Ball *ball = viewer->following ? run_chosen(run) : NULL;
    return ball ? ball->centre.position : viewer->centre;
}

void viewer_read_figures(Viewer *viewer, const Run *run)
{
    Figures *figures = &viewer->figures;
    viewer->centre = viewer_centre(viewer, run);
    if (run_is_animating(run) && run->clock.now < figures->stale_at)
        return;
    figures->energy = world_energy(run_world(run));
    figures->time = world_time(run_world(run));
    figures->stale_at = run->clock.now + FIGURES_PERIOD;
    for (IntegratorId id = 0; run->lab.state.comparing && id < INTEGRATOR_COUNT; id++) {
        const World *world = &lab_trial_of(&run->lab, id)->world;
        figures->drifts[id] = world_failed(world) ? NAN : world_energy(world).drift;
    }
}
