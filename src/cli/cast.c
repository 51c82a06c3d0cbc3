#include "cli/cast.h"

#include "cli/progress.h"
#include "cli/tables.h"
#include "term/encoder.h"
#include "ui/view/screen.h"

static const char OPENING[] = "\x1b[?25l\x1b[m\x1b[H\x1b[2J"; /* no cursor, and a clear screen */

typedef struct {
    App *app;
    DisplayStyle style;
    Canvas canvas;
    Encoder encoder;
} Cast;

static bool needs_escape(char byte)
{
    return (unsigned char)byte < ' ' || byte == '"' || byte == '\\';
}

static void output_json_string(Slice text)
{
    output("\"");
    int start = 0;
    for (int at = 0; at < text.length; at++) {
        const char byte = text.bytes[at];
        if (!needs_escape(byte))
            continue;
        output_bytes(slice_between(text, start, at));
        if (byte < ' ')
            output("\\u%04x", (unsigned)byte);
        else
            output("\\%c", byte);
        start = at + 1;
    }
    output_bytes(slice_between(text, start, text.length));
    output("\"");
}

/* There is no timestamp, so that the same options give the same bytes. */
static void output_header(const Cast *cast)
{
    output("{\"version\": 2, \"width\": %d, \"height\": %d, \"title\": ", cast->canvas.columns,
           cast->canvas.rows);
    output_json_string(text_slice(&cast->app->run.drawing.scene.title));
    output(", \"env\": {\"TERM\": \"xterm-256color\"}}\n");
}

static void output_event(double seconds, const char *bytes)
{
    output("[%.6f, \"o\", ", seconds);
    output_json_string(slice_of(bytes));
    output("]\n");
}

/* Each cell becomes what a terminal without colours would show. */
static void take_colors_out(const Canvas *canvas)
{
    for (Cell *cell = canvas->cells; cell < canvas_cell(canvas, 0, canvas->rows); cell++) {
        const Look look = palette_look(cell, 0, THEME_UNKNOWN);
        cell->glyph = look.glyph;
        cell->weight = (unsigned char)look.weight;
        cell->color = INK_DEFAULT;
        cell->solid = false;
    }
}

/* The frame at so many seconds of playing. False if out of memory. */
static bool output_frame(Cast *cast, double seconds)
{
    App *app = cast->app;
    print_prepare_frame(app, seconds);
    if (!screen_draw(app, &cast->canvas))
        return false;
    if (!cast->style.color)
        take_colors_out(&cast->canvas);
    const char *bytes = encoder_frame(&cast->encoder, &cast->canvas, THEME_UNKNOWN);
    if (bytes && bytes[0])
        output_event(seconds, bytes);
    return bytes != NULL;
}

/* Leaves the cursor, for the player's prompt, at the start of the row below the picture. A screen
 * that has no such row gives it the last, so that nothing scrolls. */
static bool output_ending(Cast *cast, double seconds)
{
    cast->app->viewer.figures.stale_at = -INFINITY;
    if (!output_frame(cast, seconds))
        return false;
    char bytes[32];
    format_into(bytes, sizeof bytes, "\x1b[%d;1H\x1b[?25h", cast->canvas.rows + 1);
    output_event(seconds, bytes);
    return true;
}

static bool output_frames(Cast *cast, long long steps)
{
    const Run *run = &cast->app->run;
    const double steps_per_second = run->lab.state.clock.rate * run->clock.speed;
    Progress progress = progress_begin((double)steps);
    long long step = 0;
    long long frame = 0;
    bool good = true;
    while (good && step < steps && !lab_has_failed(&run->lab) && !output_is_broken()) {
        const double seconds = (double)frame / cast->style.fps;
        if (step < llround(seconds * steps_per_second)) {
            app_force_step(cast->app);
            progress_step(&progress);
            step++;
        } else {
            good = output_frame(cast, seconds);
            frame++;
        }
    }
    progress_end(&progress);
    return good && output_ending(cast, (double)step / steps_per_second);
}

ExitCode print_cast(const Options *options, App *app, DisplayStyle style)
{
    Cast cast = {.app = app, .style = style};
    if (!print_allocate_canvas(options, app, &cast.canvas))
        return EXIT_TROUBLE;
    bool good = encoder_reset(&cast.encoder, options->columns, options->rows);
    if (good) {
        output_header(&cast);
        output_event(0, OPENING);
        good = output_frames(&cast, print_steps(options, app->run.lab.state.clock.rate));
    }
    canvas_free(&cast.canvas);
    encoder_free(&cast.encoder);
    return good ? report_run(run_world(&app->run)) : complain("out of memory");
}
