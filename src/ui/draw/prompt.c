#include "ui/draw/prompt.h"

#include <string.h>

#include "scene/syntax/line.h"
#include "ui/draw/edit.h"
#include "ui/draw/outline.h"

enum { ENTRY_TITLE = -2, ENTRY_WORLD = -1 };

enum {
    ROWS_PER_ADVICE = 5, /* advice takes at most a row for every so many that the picture has */
    NOTE_MARGIN = 1,     /* columns */
};

/* NULL for a new line. */
static const Statement *statement_of(const Scene *scene, int entry)
{
    if (entry < 0)
        return entry == ENTRY_TITLE ? &scene->title_line : &scene->world;
    return entry < scene->count ? scene->statements[entry] : NULL;
}

static bool is_untouched(const Prompt *prompt)
{
    return slice_equals(typing_slice(&prompt->line), typing_slice(&prompt->original));
}

/* The caret waits before x and y, for the statement's word. */
static void offer_new_line(Prompt *prompt, const Context *context)
{
    const Statement ball = statement_at(STATEMENT_BALL, cursor_spot_in(&prompt->home, context).end);
    Text text = {0};
    statement_write(&ball, &text);
    typing_start(&prompt->line, slice_of(text.failed ? "" : strchr(text_string(&text), ' ')));
    prompt->line.caret = 0;
    text_free(&text);
}

/* False if the line is too long. */
static bool load(Prompt *prompt, const Context *context, int entry)
{
    const Drawing *drawing = &context->run->drawing;
    const Statement *statement = statement_of(&drawing->scene, entry);
    if (entry == drawing->scene.count)
        offer_new_line(prompt, context);
    else if (!typing_start(&prompt->line, drawing_line(drawing, statement)))
        return false;
    /* The caret waits where the next pair would go, before any comment. */
    const Slice text = text_slice(&drawing->scene.text);
    if (entry != drawing->scene.count && entry != ENTRY_TITLE && statement->line > 0)
        prompt->line.caret = statement->end - line_start(text, statement->start);
    prompt->entry = entry;
    prompt->line_ended = false;
    prompt->original = prompt->line;
    prompt->complaint[0] = '\0';
    return true;
}

void prompt_open(Prompt *prompt, const Context *context, const Cursor *cursor,
                 const Statement *statement)
{
    const Scene *scene = &context->run->drawing.scene;
    const int entry = statement ? statement->index : scene->count;
    prompt->home = *cursor;
    context->viewer->help_page = 0;
    prompt->open = load(prompt, context, entry);
    if (!prompt->open)
        notices_message(context->notices, "This line is too long to edit; the limit is %d bytes",
                        LONGEST_TYPING);
}

static void browse(Prompt *prompt, const Context *context, Cursor *cursor, int direction)
{
    const Scene *scene = &context->run->drawing.scene;
    if (!is_untouched(prompt)) {
        notices_brief(context->notices, "first Enter, or Esc");
        return;
    }
    int entry = prompt->entry;
    do
        entry =
            ENTRY_TITLE + int_wrap(entry + direction - ENTRY_TITLE, scene->count + 1 - ENTRY_TITLE);
    while (!load(prompt, context, entry));
    *cursor = prompt->home;
    if (entry >= 0 && entry < scene->count)
        cursor_visit(cursor, context, scene->statements[entry]);
}

static Slice first_line(Slice text)
{
    return slice_between(text, 0, line_end(text, 0));
}

static bool has_several_lines(Slice text)
{
    return line_next(text, 0) < text.length;
}

/* A new line goes without the x and y that were filled in, if its statement has no use for them or
 * they are left over from a paste. In a label they move in front of the text. */
static Typing meant_line(const Prompt *prompt, const Scene *scene)
{
    const Slice line = typing_slice(&prompt->line);
    const Slice filled = typing_slice(&prompt->original);
    const StatementKind kind = line_kind(line);
    const int typed = line.length - filled.length;
    const char *own_x = strstr(prompt->line.bytes, " x=");
    const bool placeless = (kind < STATEMENT_KINDS && !keys_have(STATEMENTS[kind].allowed, SK_X)) ||
                           (kind != STATEMENT_PULLEY && strstr(prompt->line.bytes, " ball2=")) ||
                           strstr(prompt->line.bytes, " on=") || has_several_lines(line) ||
                           (own_x && own_x < line.bytes + typed);
    Typing meant = prompt->line;
    if (statement_of(scene, prompt->entry) || typed < 0 ||
        !slice_equals(slice_between(line, typed, line.length), filled))
        return meant;
    const char *text = kind == STATEMENT_LABEL ? strstr(prompt->line.bytes, " text=") : NULL;
    if (placeless || text)
        typing_replace(&meant, typed, line.length, slice_of(""));
    if (text && !placeless && !strstr(prompt->line.bytes, " ball="))
        typing_replace(&meant, (int)(text - line.bytes), (int)(text - line.bytes), filled);
    return meant;
}

/* A scene has one title and one world line, so that word alone asks for it. */
static bool fetch_by_word(Prompt *prompt, const Context *context, Slice line)
{
    const bool title = word_is(line_trim(line), STATEMENTS[STATEMENT_TITLE].word);
    return (title || word_is(line_trim(line), STATEMENTS[STATEMENT_WORLD].word)) &&
           load(prompt, context, title ? ENTRY_TITLE : ENTRY_WORLD);
}

/* A second world line adds its keys to the first. */
static bool add_line(Attempt *attempt, Slice line)
{
    const Scene *scene = &attempt->drawing->scene;
    if (line_kind(line) != STATEMENT_WORLD || scene->world.line == 0 || has_several_lines(line))
        return drawing_add_line(attempt->drawing, attempt->world, line, &attempt->error);
    Statement typed;
    if (!line_read(first_line(line), &scene->params, &typed, &attempt->error))
        return false;
    Statement kept = scene->world;
    for (SceneKey key = 0; key < SK_TOTAL; key++) {
        if (statement_has(&typed, key))
            statement_unset(&kept, key);
    }
    Text added = {0};
    Text merged = {0};
    statement_write(&typed, &added);
    statement_write(&kept, &merged);
    text_add(&merged, added.failed ? "" : text_string(&added) + strlen("world"));
    const Slice text = text_slice(&scene->text);
    text_append(&merged, slice_between(text, kept.end, line_end(text, kept.end))); /* a comment */
    const bool done = ((!added.failed && !merged.failed) || FAIL_MEMORY(&attempt->error)) &&
                      drawing_replace_line(attempt->drawing, attempt->world, &scene->world,
                                           text_slice(&merged), &attempt->error);
    text_free(&added);
    text_free(&merged);
    return done;
}

static void accept(Prompt *prompt, const Context *context)
{
    Attempt attempt = attempt_begin(context);
    const Statement *old = statement_of(&attempt.drawing->scene, prompt->entry);
    const Typing meant = meant_line(prompt, &attempt.drawing->scene);
    const Slice line = typing_slice(&meant);
    if (is_untouched(prompt) || (line_trim(line).length == 0 && !(old && old->line))) {
        prompt->open = false;
        return;
    }
    if (!old && fetch_by_word(prompt, context, line))
        return;
    const bool done =
        old ? drawing_replace_line(attempt.drawing, attempt.world, old, line, &attempt.error)
            : add_line(&attempt, line);
    prompt->open = !attempt_end(&attempt, context, done);
    if (prompt->open) { /* the message must outlast the keys that mend the line */
        memcpy(prompt->complaint, context->notices->message, sizeof prompt->complaint);
        context->notices->message[0] = '\0';
    }
}

/* A line end stays if more pasted text follows it, so that each line is a statement. False if there
 * is no room. */
static bool take_text(Prompt *prompt, const Event *event)
{
    Typing *line = &prompt->line;
    const bool pasted = event->kind == EVENT_PASTE;
    const bool starts_line = pasted && prompt->line_ended && line->caret > 0;
    prompt->line_ended = pasted && rune_ends_line(event->key);
    return prompt->line_ended ||
           ((!starts_line || typing_replace(line, line->caret, line->caret, slice_of("\n"))) &&
            typing_apply(line, event));
}

void prompt_handle(Prompt *prompt, const Context *context, Cursor *cursor)
{
    const Rune key = context->event->kind == EVENT_KEY ? context->event->key : 0;
    const int depth = context->run->drawing.depth;
    if (key == PRESS_ESCAPE)
        prompt->open = false;
    else if (key == PRESS_ENTER)
        accept(prompt, context);
    else if (key == PRESS_UP || key == PRESS_DOWN)
        browse(prompt, context, cursor, key == PRESS_UP ? -1 : 1);
    else if (!take_text(prompt, context->event))
        format_into(prompt->complaint, sizeof prompt->complaint,
                    "Cut short at the limit of %d bytes; Esc, and paste less at a time",
                    LONGEST_TYPING);
    if (context->run->drawing.depth != depth)
        cursor->line = 0;
    typing_scroll(&prompt->line, layout_of(context->viewer, context->run).picture.columns);
}

void prompt_preview(const Prompt *prompt, const Overlay *overlay)
{
    const Typing meant = meant_line(prompt, &overlay->run->drawing.scene);
    const Slice line = typing_slice(&meant);
    Statement statement;
    Error error;
    if (!line_is_blank(first_line(line)) &&
        line_read(first_line(line), &overlay->run->drawing.scene.params, &statement, &error) &&
        (!statement_has(&statement, SK_ON) ||
         scene_seat(&overlay->run->drawing.scene, &statement, &error)))
        outline_draw(overlay, &statement);
}

/* What may be written next: a statement's word, or the keys of the one that is there. */
static void advise(const Prompt *prompt, char *advice, size_t size)
{
    const StatementKind kind = line_kind(typing_slice(&prompt->line));
    if (kind == STATEMENT_KINDS)
        format_into(advice, size, "Start with %s", word_list(statement_word).text);
    else if (kind == STATEMENT_TITLE)
        format_into(advice, size, "Any text");
    else
        format_into(advice, size, "Keys: %s", key_list(STATEMENTS[kind].allowed).text);
}

/* Takes so many rows off the foot of the pane, and blanks them. */
static Pane take_rows(Pane *pane, int rows, Ink ink)
{
    const int columns = pane->rect.columns;
    rows = int_min(rows, pane->rect.rows);
    const Pane foot = pane_part(pane, (Rect){0, pane->rect.rows - rows, columns, rows});
    pane_fill(&foot, (Rect){0, 0, columns, rows}, ' ', ink);
    pane->rect.rows -= rows;
    return foot;
}

static void draw_heading(const Prompt *prompt, const Scene *scene, const Pane *bar)
{
    const Statement *statement = statement_of(scene, prompt->entry);
    Flow flow = flow_new(bar);
    flow.column = 0;
    if (statement && statement->line > 0)
        flow_add(&flow, ALERT_INK, "Line %d:", statement->line);
    else
        flow_add(&flow, ALERT_INK, "New line:");
    const bool deletes = statement && line_trim(typing_slice(&prompt->line)).length == 0;
    flow_add(&flow, ALERT_INK, deletes ? "Enter deletes it" : "Enter applies");
    flow_add(&flow, ALERT_INK, "Esc cancels");
    if (is_untouched(prompt))
        flow_add(&flow, ALERT_INK, "up, down: other lines");
}

void prompt_draw(const Prompt *prompt, const Overlay *overlay, int cursor_row)
{
    const Rect picture = overlay->picture->rect;
    const int columns = picture.columns - NOTE_MARGIN;
    const bool refused = prompt->complaint[0] != '\0';
    char advice[sizeof prompt->complaint];
    advise(prompt, advice, sizeof advice);
    const char *note = refused ? prompt->complaint : advice;
    const int room = refused ? int_max(picture.rows - 1, 0) : picture.rows / ROWS_PER_ADVICE;
    const int note_rows = int_min(wrapped_rows(note, columns), room);
    const int rows = int_min(note_rows + 2, picture.rows);
    const int top =
        cursor_row >= picture.rows - rows && cursor_row >= rows ? 0 : picture.rows - rows;

    Pane rest = pane_part(overlay->picture, (Rect){0, top, picture.columns, rows});
    const Pane foot = take_rows(&rest, note_rows, PLAIN_INK);
    const Pane notes = pane_part(&foot, (Rect){NOTE_MARGIN, 0, columns, note_rows});
    pane_wrap(&notes, note, refused ? ALERT_INK : DIM_INK);
    const Pane line = take_rows(&rest, 1, PLAIN_INK);
    typing_draw(&prompt->line, &line);
    const Pane bar = take_rows(&rest, 1, ALERT_INK);
    draw_heading(prompt, &overlay->run->drawing.scene, &bar);
}
