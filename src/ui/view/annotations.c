#include "ui/view/annotations.h"

#include "render/typeset.h"
#include "render/world/label.h"

enum { LONGEST_LABEL = 240 }; /* characters */

/* One that follows a ball stands above it, and goes when the ball does. */
static void draw_label(const Statement *label, const Run *run, const Pane *pane,
                       const Camera *camera)
{
    const Excerpt words = excerpt_of(statement_name(label, SK_TEXT), LONGEST_LABEL);
    Ink ink = PLAIN_INK;
    if (statement_has(label, SK_COLOR))
        ink.color = color_toned((Color)statement_get(label, SK_COLOR), TONE_VIVID);
    if (!statement_has(label, SK_BALL)) {
        label_at(pane, camera_to_screen(camera, statement_vec(label, SK_X, SK_Y)), words.text, ink);
        return;
    }
    const Ball *ball = run_scene_ball(run, (int)statement_get(label, SK_BALL));
    if (ball)
        label_beside(
            pane, camera_to_screen(camera, vec_add(ball->centre.position, (Vec2){0, ball->radius})),
            (Vec2){0, -1}, words.text, ink);
}

void annotations_labels(const Run *run, const Pane *pane, const Camera *camera)
{
    const Scene *scene = &run->drawing.scene;
    for (int i = 0; i < scene->count; i++) {
        if (scene->statements[i]->kind == STATEMENT_LABEL)
            draw_label(scene->statements[i], run, pane, camera);
    }
}

void annotations_params(const Run *run, Flow *flow, bool has_keys)
{
    const Params *params = &run->drawing.scene.params;
    for (int i = 0; i < params->count; i++) {
        if (!has_keys || i == run->chosen_param)
            flow_add(flow, BOLD_INK, "%s %.6g",
                     excerpt_of(params->items[i].name, LONGEST_PARAM_NAME).text,
                     params->items[i].value);
    }
    if (has_keys && params->count > 0)
        flow_add(flow, DIM_INK,
                 params->count > 1 ? "up, down turn it; k picks another" : "up, down turn it");
}

/* In the middle of the last row if it fits there, and else in as many rows as it needs. */
static void draw_words(const Pane *pane, const char *words, Ink ink)
{
    const int columns = pane->rect.columns;
    const int width = int_min(utf8_width(slice_of(words)), columns);
    const int rows = int_min(wrapped_rows(words, width), pane->rect.rows);
    const Rect place = {(columns - width) / 2, pane->rect.rows - rows, width, rows};
    pane_fill(pane, (Rect){place.left - 1, place.top, width + 2, rows}, ' ', ink);
    const Pane part = pane_part(pane, place);
    pane_wrap(&part, words, ink);
}

static void draw_win(const Pane *pane, int shots)
{
    char words[48] = "Goal!";
    if (shots > 0)
        format_into(words, sizeof words, "Goal, in %d shot%s!", shots, shots == 1 ? "" : "s");
    draw_words(pane, words, ALERT_INK);
}

void annotations_caption(const Run *run, const Notices *notices, const Pane *pane)
{
    if (pane->rect.columns < 1 || pane->rect.rows < 2)
        return;
    const Outcome outcome = run_outcome(run);
    const bool waits = run->lab.state.touched && !run->held && !run_is_travelling(run) &&
                       run_world(run)->status == WORLD_RESTING;
    if (outcome == OUTCOME_WON)
        draw_win(pane, run->lab.state.shots);
    else if (outcome == OUTCOME_MISSED)
        draw_words(pane, "Missed", PLAIN_INK);
    else if (notices->caption.text[0])
        draw_words(pane, notices->caption.text, run->config->screensaver ? DIM_INK : BOLD_INK);
    else if (waits)
        draw_words(pane, "r starts again", PLAIN_INK);
}
