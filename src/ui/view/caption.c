#include "ui/view/caption.h"

#include "render/typeset.h"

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

void caption_draw(const Run *run, const Notices *notices, const Pane *pane)
{
    if (pane->rect.columns < 1 || pane->rect.rows < 2)
        return;
    const Outcome outcome = run_outcome(run);
    const bool waits = run->lab.state.meddled && !run->held && !run_is_travelling(run) &&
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
