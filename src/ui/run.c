#include "ui/run.h"

#include "ui/actions.h"
#include "ui/aim.h"
#include "ui/dialog.h"
#include "ui/draw.h"
#include "ui/drop.h"

static void toggle_pause(App *app, Rune key)
{
    (void)key;
    app->paused = !app->paused;
}

static void cycle_integrator(App *app, Rune key)
{
    lab_cycle(&app->lab, key == 'i' ? 1 : -1);
    const Integrator *integrator = &INTEGRATORS[lab_world(&app->lab)->integrator];
    app_notice(app, "order %d, %s", integrator->order, integrator->summary);
}

static void single_step(App *app, Rune key)
{
    (void)key;
    if (app->mode != MODE_RUN)
        return;
    app->paused = true;
    app->single_steps++;
}

static void restart(App *app, Rune key)
{
    (void)key;
    app_restart(app);
}

static void change_scene(App *app, Rune key)
{
    dialog_leave(app, key == 'n' ? LEAVE_NEXT : LEAVE_PREVIOUS);
}

static void change_speed(App *app, Rune key)
{
    /* Back to powers of two after a limit, so that normal speed can be reached again. */
    const double octave = log2(app->clock.speed);
    const double next = key == '-' ? ceil(octave) - 1 : floor(octave) + 1;
    app->clock.speed = clamp(exp2(next), SLOWEST_SPEED, FASTEST_SPEED);
    app->clock.owed = 0;
    app_notice(app, "speed %.3gx", app->clock.speed);
}

static void change_rate(App *app, Rune key)
{
    const ValueRule *rule = &SCENE_KEYS[SK_RATE].rule;
    const double rate = lab_world(&app->lab)->rate * (key == ']' ? 2 : 0.5);
    lab_set_rate(&app->lab, clamp(rate, rule->low, rule->high));
    app->clock.owed = 0;
    app_notice(app, "rate %g Hz", lab_world(&app->lab)->rate);
}

static void toggle_comparison(App *app, Rune key)
{
    (void)key;
    app_set_comparing(app, !app->lab.comparing);
    app->config.compare = false; /* from here on, each scene opens in its own view */
    app->new_picture = true;
    if (app->lab.comparing)
        app_notice(app, "legend: drift in joules");
}

static void toggle_plot(App *app, Rune key)
{
    (void)key;
    app->plot = !app->plot;
    app->new_picture = true;
}

static void toggle_trails(App *app, Rune key)
{
    (void)key;
    bool *trails = app->lab.comparing ? &app->compared_trails : &app->trails;
    *trails = !*trails;
    app_notice(app, "trails %s", *trails ? "on" : "off");
}

static void toggle_readout(App *app, Rune key)
{
    (void)key;
    app->readout = !app->readout;
}

static void pick_ball(App *app, Rune key)
{
    (void)key;
    const int count = lab_world(&app->lab)->ball_count;
    if (count == 0)
        return;
    app->chosen = (app->chosen + 1) % count;
    app_notice(app, "ball %d of %d", app->chosen + 1, count);
}

static void toggle_glyphs(App *app, Rune key)
{
    (void)key;
    app_set_glyphs(app, app->config.glyphs == GLYPHS_ASCII ? GLYPHS_BRAILLE : GLYPHS_ASCII);
}

static void enter_mode(App *app, Rune key)
{
    if (key == 'a')
        aim_begin(app);
    else
        draw_begin(app);
}

static void toggle_help(App *app, Rune key)
{
    (void)key;
    app->help = !app->help;
}

static void repaint(App *app, Rune key)
{
    (void)key;
    app->wants_repaint = true;
}

static void quit(App *app, Rune key)
{
    (void)key;
    dialog_leave(app, LEAVE_QUIT);
}

static const Binding BINDINGS[] = {
    {{' '}, "space", NULL, "pause or resume", toggle_pause},
    {{'i', 'I'}, "i I", NULL, "next, previous integrator", cycle_integrator},
    {{'.'}, ".", NULL, "pause and take one step", single_step},
    {{'r'}, "r", NULL, "restart the scene", restart},
    {{'n', 'N'}, "n N", NULL, "next, previous scene", change_scene},
    {{'+', '=', '-'}, "+ -", NULL, "faster, slower", change_speed},
    {{'[', ']'}, "[ ]", NULL, "halve, double the rate", change_rate},
    {{'c'}, "c", NULL, "compare all integrators", toggle_comparison},
    {{'e'}, "e", NULL, "energy plot", toggle_plot},
    {{'t'}, "t", NULL, "trails", toggle_trails},
    {{'v'}, "v", NULL, "read-out", toggle_readout},
    {{PRESS_TAB}, "Tab", NULL, "pick the next ball", pick_ball},
    {{'g'}, "g", NULL, "ASCII or braille", toggle_glyphs},
    {{'b'}, "b", NULL, "drop another ball", drop_ball},
    {{'a'}, "a", NULL, "aim and launch a ball", enter_mode},
    {{'d'}, "d", NULL, "draw planks, pegs and balls", enter_mode},
    {{'w'}, "w", NULL, "save the scene", dialog_save},
    {{'?'}, "?", NULL, "show or hide this help", toggle_help},
    {{PRESS_CTRL_L}, "Ctrl-L", NULL, "redraw the screen", repaint},
    {{'q'}, "q", NULL, "quit", quit},
    {{0}, NULL, NULL, NULL, NULL},
};

const ModeSpec RUN_MODE = {"Keys", NULL, BINDINGS, aim_on_mouse, NULL};
