/* The ordinary mode: watching the scene. Its keys also work in a mode that leaves them unbound. */
#include "ui/modes/mode.h"

#include "ui/modes/knob.h"
#include "ui/modes/mouse.h"
#include "ui/modes/zoom.h"
#include "ui/session/drop.h"
#include "ui/session/poke.h"

static void toggle_pause(const Context *context)
{
    context->run->paused = !context->run->paused;
}

static void cycle_integrator(const Context *context)
{
    lab_cycle(&context->run->lab, context->argument);
    run_switched(context->run);
    const Integrator *integrator = &INTEGRATORS[run_world(context->run)->integrator];
    notices_brief(context->notices, "order %d, %s", integrator->order, integrator->summary);
}

/* Where a mode has stopped time, these keys leave it so. */

static void go_by_step(const Context *context)
{
    Run *run = context->run;
    if (run->held)
        return;
    run->paused = true;
    travel_by_ticks(&run->travel, &run->lab, context->argument);
    run_travelled(run, context->notices);
}

static void go_by_second(const Context *context)
{
    Run *run = context->run;
    if (run->held)
        return;
    travel_by_seconds(&run->travel, &run->lab, context->argument);
    run_travelled(run, context->notices);
}

static void go_to_impact(const Context *context)
{
    Run *run = context->run;
    if (run->held)
        return;
    run->paused = true;
    if (context->argument < 0)
        travel_to_previous_impact(&run->travel, &run->lab);
    else
        travel_to_next_impact(&run->travel, &run->lab);
    run_travelled(run, context->notices);
}

static void reverse(const Context *context)
{
    lab_reverse(&context->run->lab);
    run_switched(context->run);
    notices_brief(context->notices, "motion reversed");
}

static void change_speed(const Context *context)
{
    /* Back to powers of two after a limit, so that normal speed can be reached again. */
    Clock *clock = &context->run->clock;
    const double octave = log2(clock->speed);
    const double next = (context->argument < 0 ? ceil(octave) : floor(octave)) + context->argument;
    clock->speed = clamp(exp2(next), SLOWEST_SPEED, FASTEST_SPEED);
    clock->owed = 0;
    notices_brief(context->notices, "speed %.3gx", clock->speed);
}

static void change_rate(const Context *context)
{
    Run *run = context->run;
    const ValueRule *rule = &SCENE_KEYS[SK_RATE].rule;
    const double rate = ldexp(run->lab.state.clock.rate, context->argument);
    lab_set_rate(&run->lab, clamp(rate, rule->low, rule->high));
    run_switched(run);
    run->clock.owed = 0;
    notices_brief(context->notices, "rate %g Hz", run->lab.state.clock.rate);
}

static void toggle_comparison(const Context *context)
{
    Run *run = context->run;
    run_compare(run, !run->lab.state.comparing, context->notices);
    run->opens_compared = false;
    context->viewer->new_picture = true;
    if (run->lab.state.comparing)
        notices_brief(context->notices, "the legend gives each drift");
}

static void toggle_plot(const Context *context)
{
    context->viewer->plot = !context->viewer->plot;
    context->viewer->new_picture = true;
}

static void next_plot(const Context *context)
{
    static const char *const NAMES[PLOT_KINDS] = {"energy", "phase space", "speeds", "motion"};
    Viewer *viewer = context->viewer;
    viewer->plot_kind = (PlotKind)((viewer->plot_kind + 1) % PLOT_KINDS);
    viewer->plot = viewer->new_picture = true;
    notices_brief(context->notices, "plot of %s", NAMES[viewer->plot_kind]);
}

static void zoom(const Context *context)
{
    zoom_on_ball(context, context->argument);
}

static void toggle_trails(const Context *context)
{
    Viewer *viewer = context->viewer;
    bool *trails = context->run->lab.state.comparing ? &viewer->compared_trails : &viewer->trails;
    *trails = !*trails;
    notices_brief(context->notices, "trails %s", *trails ? "on" : "off");
}

static void toggle_readout(const Context *context)
{
    context->viewer->readout = !context->viewer->readout;
}

static void toggle_forces(const Context *context)
{
    context->viewer->forces = !context->viewer->forces;
    if (context->viewer->forces && !run_choose_any(context->run))
        notices_brief(context->notices, "no ball to show forces on");
}

static void pick_ball(const Context *context)
{
    Run *run = context->run;
    if (!run_choose_next(run))
        return;
    context->viewer->following = context->viewer->zoom > 0;
    const World *world = run_world(run);
    if (world->last_id == world->ball_count)
        notices_brief(context->notices, "ball %d of %d", run->lab.subject, world->ball_count);
    else
        notices_brief(context->notices, "ball %d", run->lab.subject);
}

static void toggle_glyphs(const Context *context)
{
    Viewer *viewer = context->viewer;
    const Glyphs glyphs = (Glyphs)context->argument;
    viewer_set_glyphs(viewer,
                      viewer->glyphs == glyphs || viewer->wanted == glyphs ? GLYPHS_ASCII : glyphs,
                      context->notices);
}

static void toggle_pixels(const Context *context)
{
    Viewer *viewer = context->viewer;
    const bool on = viewer->wanted != GLYPHS_PIXELS;
    if (on)
        viewer->before_pixels = viewer->wanted;
    viewer_set_glyphs(viewer, on ? GLYPHS_PIXELS : viewer->before_pixels, context->notices);
}

static void drop(const Context *context)
{
    Error error;
    if (drop_ball(context->run, &error))
        run_touched(context->run, context->notices);
    else
        notices_brief(context->notices, "%s", error.cause);
}

static void shake(const Context *context)
{
    if (run_world(context->run)->ball_count == 0) {
        notices_brief(context->notices, "no ball to shake; b drops one");
        return;
    }
    poke_shake(context->run);
    run_touched(context->run, context->notices);
}

/* The App hides the help once this has gone past its last page. */
static void turn_help_page(const Context *context)
{
    context->viewer->help_page++;
}

static void repaint(const Context *context)
{
    context->viewer->wants_repaint = true;
}

static const Binding BINDINGS[] = {
    {"space", NULL, "pause or resume", toggle_pause, .keys = {{' ', 0}}, .group = "Start here"},
    {"i I", NULL, "switch the integrator", cycle_integrator, .keys = {{'i', 1}, {'I', -1}},
     .fairness = UNFAIR_IN_PUZZLES},
    {"q", NULL, "quit", mode_request, .keys = {{'q', REQUEST_QUIT}}, .timing = AT_ONCE},
    {"click", NULL, "drop there; hold to pour", .group = NULL}, /* see mouse_on_mouse */
    {"r", NULL, "restart the scene", mode_request, .keys = {{'r', REQUEST_RESTART}},
     .timing = AT_ONCE},
    {"n N", NULL, "next, previous scene", mode_request,
     .keys = {{'n', REQUEST_NEXT_SCENE}, {'N', REQUEST_PREVIOUS_SCENE}}, .timing = AT_ONCE},
    {"o", NULL, "open a scene from a list", mode_request, .keys = {{'o', REQUEST_BROWSE}}},
    {"?", NULL, "show or hide this help", turn_help_page, .keys = {{'?', 0}}, .timing = AT_ONCE},

    {"right click", NULL, "set off a burst", mouse_burst, .keys = {{PRESS_RIGHT_BUTTON, 0}},
     .group = "Play", .fairness = UNFAIR_IN_GAMES},
    {"s", NULL, "shake", shake, .keys = {{'s', 0}}, .fairness = UNFAIR_IN_GAMES},
    {"b", NULL, "drop another ball", drop, .keys = {{'b', 0}}, .fairness = UNFAIR_IN_GAMES},
    {"a", NULL, "aim and launch a ball", mode_request, .keys = {{'a', REQUEST_AIM}},
     .fairness = UNFAIR_IN_PUZZLES},
    {"d", NULL, "draw planks, pegs, balls", mode_request, .keys = {{'d', REQUEST_DRAW}},
     .fairness = UNFAIR_IN_PUZZLES},
    {"w", NULL, "save the scene", mode_request, .keys = {{'w', REQUEST_SAVE_AS}},
     .fairness = UNFAIR_IN_PUZZLES},

    {", .", NULL, "a step back, forward", go_by_step, .keys = {{',', -1}, {'.', 1}},
     .group = "Time", .timing = ON_THE_WAY},
    {"left right", NULL, "a second back, forward", go_by_second,
     .keys = {{PRESS_LEFT, -1}, {PRESS_RIGHT, 1}}, .timing = ON_THE_WAY},
    {"< >", NULL, "previous, next impact", go_to_impact, .keys = {{'<', -1}, {'>', 1}}},
    {"+ -", NULL, "faster, slower", change_speed, .keys = {{'+', 1}, {'=', 1}, {'-', -1}},
     .timing = AT_ONCE},
    {"R", NULL, "reverse all motion", reverse, .keys = {{'R', 0}}, .fairness = UNFAIR_IN_PUZZLES},

    {"z Z", NULL, "zoom in, out", zoom, .keys = {{'z', 1}, {'Z', -1}}, .group = "Look",
     .timing = AT_ONCE},
    {"Tab", NULL, "pick the next ball", pick_ball, .keys = {{PRESS_TAB, 0}}, .timing = AT_ONCE},
    {"t", NULL, "trails", toggle_trails, .keys = {{'t', 0}}, .timing = AT_ONCE},
    {"g G", NULL, "braille, solid blocks", toggle_glyphs,
     .keys = {{'g', GLYPHS_BRAILLE}, {'G', GLYPHS_BLOCKS}}, .timing = AT_ONCE},
    {"p", NULL, "real pixels", toggle_pixels, .keys = {{'p', 0}}, .timing = AT_ONCE},
    {"Ctrl-L", NULL, "redraw the screen", repaint, .keys = {{PRESS_CTRL_L, 0}}, .timing = AT_ONCE},

    {"c", NULL, "every integrator at once", toggle_comparison, .keys = {{'c', 0}},
     .group = "Measure", .fairness = UNFAIR_IN_PUZZLES},
    {"[ ]", NULL, "halve, double the rate", change_rate, .keys = {{'[', -1}, {']', 1}},
     .fairness = UNFAIR_IN_PUZZLES},
    {"e", NULL, "show or hide the plot", toggle_plot, .keys = {{'e', 0}}, .timing = AT_ONCE},
    {"E", NULL, "next kind of plot", next_plot, .keys = {{'E', 0}}, .timing = AT_ONCE},
    {"v", NULL, "read-out", toggle_readout, .keys = {{'v', 0}}, .timing = AT_ONCE},
    {"f", NULL, "forces on the ball", toggle_forces, .keys = {{'f', 0}}, .timing = AT_ONCE},
    {"up down", NULL, "turn the param", knob_turn, .keys = {{PRESS_UP, 1}, {PRESS_DOWN, -1}},
     .fairness = UNFAIR_IN_PUZZLES},
    {"k", NULL, "pick the next param", knob_choose_next, .keys = {{'k', 0}}},
    {0},
};

const Mode WATCH_MODE = {
    .name = "Keys",
    .bindings = BINDINGS,
    .state_size = sizeof(Mouse),
    .leave = mouse_let_go,
    .on_mouse = mouse_on_mouse,
    .after_key = mouse_let_go,
    .tick = mouse_tick,
    .deadline = mouse_deadline,
    .draw = mouse_draw,
};
