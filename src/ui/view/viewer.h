/* The view: how the run is looked at. Nothing here changes what happens in the world. */
#ifndef UI_VIEW_VIEWER_H
#define UI_VIEW_VIEWER_H

#include "ui/session/run.h"

typedef enum { PLOT_ENERGY, PLOT_PHASE, PLOT_SPEEDS, PLOT_MOTION, PLOT_KINDS } PlotKind;

/* The numbers of the status line and the legend. They are read at one moment, so that they agree,
 * and less often than the picture changes, so that they are legible and cheap. */
typedef struct {
    Energy energy;
    double time;
    double drifts[INTEGRATOR_COUNT]; /* J, while comparing; NAN for a trial that has failed */
    double stale_at;                 /* real seconds */
} Figures;

typedef enum { PIXELS_UNKNOWN, PIXELS_ABSENT, PIXELS_PRESENT } Pixels;

/* What the terminal has told of itself. All zeros is nothing. */
typedef struct {
    double aspect;    /* of a cell */
    bool wide_blocks; /* they take two cells there, and so are of no use */
    Pixels pixels;
} Host;

typedef struct {
    const Config *config;
    Host host;
    int columns, rows;
    int zoom;              /* doublings, from the whole scene */
    Vec2 centre;           /* m; of the view, when zoomed */
    bool following;        /* the chosen ball is the centre, while it is there */
    Glyphs wanted, glyphs; /* by the user, and the nearest to those that can be shown */
    Glyphs before_pixels;
    bool trails, compared_trails; /* a comparison has its own, on to begin with */
    bool plot, readout, forces;
    PlotKind plot_kind;
    int help_page; /* from 1; 0 while the help is hidden */
    Figures figures;
    double hint_until; /* real seconds; until then the status line names the first keys */

    bool new_picture;   /* so much has changed that the next frame will be a large one */
    bool wants_repaint; /* the user says that the terminal has lost the picture */
} Viewer;

/* Shows the whole of a scene that has just been opened, in the way that it asks for. */
void viewer_open(Viewer *viewer, const Run *run);

/* Falls back, with a notice, if the locale or the terminal cannot show these. */
void viewer_set_glyphs(Viewer *viewer, Glyphs glyphs, Notices *notices);

static inline bool viewer_plots(const Viewer *viewer, PlotKind kind)
{
    return viewer->plot && viewer->plot_kind == kind;
}

bool viewer_shows_trails(const Viewer *viewer, const Run *run);

/* m; the point that a zoomed view is about. */
Vec2 viewer_centre(const Viewer *viewer, const Run *run);

/* Before a frame: notes where the followed ball is, and reads the figures again, unless things are
 * moving and the last ones are still fresh. */
void viewer_read_figures(Viewer *viewer, const Run *run);

#endif
