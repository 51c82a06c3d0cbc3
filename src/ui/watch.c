#include "ui/watch.h"

#include "ui/drop.h"
#include "ui/pointing.h"

static void toggle_pause(const Context *context)
{
    context->run->paused = !context->run->paused;
}

static void cycle_integrator(const Context *context)
{
    lab_cycle(&context->run->lab, context->argument);
    const Integrator *integrator = &INTEGRATORS[run_world(context->run)->integrator];
    notices_brief(context->notices, "order %d, %s", integrator->order, integrator->summary);
}

static void single_step(const Context *context)
{
    Run *run = context->run;
    if (run->held)
        return;
    run->paused = true;
    run->single_steps++;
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
    const double rate = ldexp(run_world(run)->rate, context->argument);
    lab_set_rate(&run->lab, clamp(rate, rule->low, rule->high));
    run->clock.owed = 0;
    notices_brief(context->notices, "rate %g Hz", run_world(run)->rate);
}

static void toggle_comparison(const Context *context)
{
    Run *run = context->run;
    run_compare(run, !run->lab.comparing, context->notices);
    run->opens_compared = false;
    context->viewer->new_picture = true;
    if (run->lab.comparing)
        notices_brief(context->notices, "the legend gives each drift");
}

static void toggle_plot(const Context *context)
{
    context->viewer->plot = !context->viewer->plot;
    context->viewer->new_picture = true;
}

static void toggle_trails(const Context *context)
{
    Viewer *viewer = context->viewer;
    bool *trails = context->run->lab.comparing ? &viewer->compared_trails : &viewer->trails;
    *trails = !*trails;
    notices_brief(context->notices, "trails %s", *trails ? "on" : "off");
}

static void toggle_readout(const Context *context)
{
    context->viewer->readout = !context->viewer->readout;
}

static void pick_ball(const Context *context)
{
    Run *run = context->run;
    const int count = run_world(run)->ball_count;
    if (count == 0)
        return;
    run->chosen = (run->chosen + 1) % count;
    notices_brief(context->notices, "ball %d of %d", run->chosen + 1, count);
}

static void toggle_glyphs(const Context *context)
{
    Viewer *viewer = context->viewer;
    const Glyphs glyphs = (Glyphs)context->argument;
    viewer_set_glyphs(viewer, viewer->glyphs == glyphs ? GLYPHS_ASCII : glyphs, context->notices);
}

static void drop(const Context *context)
{
    Error error;
    if (drop_ball(context->run, &error))
        run_meddled(context->run, context->notices);
    else
        notices_brief(context->notices, "%s", error.cause);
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

/* A press on a ball begins a drag, which aiming takes over. */
static void on_mouse(const Context *context)
{
    if (context->event->kind != EVENT_MOUSE_DOWN)
        return;
    const Layout layout = layout_of(context->viewer, context->run);
    const Vec2 pointer = layout_pointer(&layout, context->event);
    if (pointing_ball(&layout.camera, run_world(context->run), pointer) >= 0)
        *context->request = REQUEST_AIM;
}

static const Binding BINDINGS[] = {
    {"space", NULL, "pause or resume", toggle_pause, {{' ', 0}}},
    {"i I", NULL, "next, previous integrator", cycle_integrator, {{'i', 1}, {'I', -1}}},
    {".", NULL, "pause and take one step", single_step, {{'.', 0}}},
    {"r", NULL, "restart the scene", mode_request, {{'r', REQUEST_RESTART}}},
    {"n N",
     NULL,
     "next, previous scene",
     mode_request,
     {{'n', REQUEST_NEXT_SCENE}, {'N', REQUEST_PREVIOUS_SCENE}}},
    {"+ -", NULL, "faster, slower", change_speed, {{'+', 1}, {'=', 1}, {'-', -1}}},
    {"[ ]", NULL, "halve, double the rate", change_rate, {{'[', -1}, {']', 1}}},
    {"c", NULL, "compare all integrators", toggle_comparison, {{'c', 0}}},
    {"e", NULL, "energy plot", toggle_plot, {{'e', 0}}},
    {"t", NULL, "trails", toggle_trails, {{'t', 0}}},
    {"v", NULL, "read-out", toggle_readout, {{'v', 0}}},
    {"Tab", NULL, "pick the next ball", pick_ball, {{PRESS_TAB, 0}}},
    {"g", NULL, "ASCII or braille", toggle_glyphs, {{'g', GLYPHS_BRAILLE}}},
    {"b", NULL, "drop another ball", drop, {{'b', 0}}},
    {"a", NULL, "aim and launch a ball", mode_request, {{'a', REQUEST_AIM}}},
    {"d", NULL, "draw planks, pegs and balls", mode_request, {{'d', REQUEST_DRAW}}},
    {"w", NULL, "save the scene", mode_request, {{'w', REQUEST_SAVE_AS}}},
    {"?", NULL, "show or hide this help", turn_help_page, {{'?', 0}}},
    {"Ctrl-L", NULL, "redraw the screen", repaint, {{PRESS_CTRL_L, 0}}},
    {"q", NULL, "quit", mode_request, {{'q', REQUEST_QUIT}}},
    {0},
};

const Mode WATCH_MODE = {.name = "Keys", .bindings = BINDINGS, .on_mouse = on_mouse};
