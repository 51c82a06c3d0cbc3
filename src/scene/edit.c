#include "scene/edit.h"

#include "scene/line.h"

static bool is_line_end(char byte)
{
    return byte == '\n' || byte == '\r';
}

/* That of the file's first line. */
static Slice newline_style(Slice text)
{
    const Slice ending = slice_between(text, line_end(text, 0), line_next(text, 0));
    return ending.length > 0 ? ending : slice_of("\n");
}

void edit_append(const Scene *scene, const Statement *statement, Text *result)
{
    const Slice text = text_slice(&scene->text);
    text_append(result, text);
    if (text.length > 0 && !is_line_end(text.bytes[text.length - 1]))
        text_append(result, newline_style(text));
    statement_write(statement, result);
    text_append(result, newline_style(text));
}

int edit_balls_before(const Scene *scene, const Statement *statement)
{
    int count = 0;
    for (const Statement *earlier = scene->statements; earlier < statement; earlier++)
        count += statement_balls(earlier);
    return count;
}

/* Copies a text from front to back, leaving parts out. */
typedef struct {
    Slice text;
    int copied;
    Text *result;
} Copier;

static void leave_out(Copier *copier, int start, int end)
{
    text_append(copier->result, slice_between(copier->text, copier->copied, start));
    copier->copied = end;
}

static void drop(Copier *copier, const Statement *statement)
{
    const Slice text = copier->text;
    const Slice comment =
        line_trim(slice_between(text, statement->end, line_end(text, statement->end)));
    if (comment.length > 0) {
        leave_out(copier, statement->start, (int)(comment.bytes - text.bytes));
        return;
    }
    int start = statement->start;
    while (start > 0 && !is_line_end(text.bytes[start - 1]))
        start--;
    leave_out(copier, start, line_next(text, statement->end));
}

static bool ties_any_of(const Statement *link, int first, int count)
{
    for (SceneKey end = SK_BALL; end <= SK_BALL2; end++) {
        const int ball = (int)statement_get(link, end) - 1;
        if (ball >= first && ball < first + count)
            return true;
    }
    return false;
}

/* Adds `shift` to the numbers of the balls from index `first` on. Names need no change. */
static void retie(Copier *copier, const Statement *link, int first, int shift)
{
    Statement retied = *link;
    bool changed = false;
    for (SceneKey end = SK_BALL; end <= SK_BALL2 && shift != 0; end++) {
        const int number = (int)statement_get(link, end);
        if (number > first && !statement_has_name(link, end)) {
            statement_set(&retied, end, number + shift);
            changed = true;
        }
    }
    if (changed) {
        leave_out(copier, link->start, link->end);
        statement_write(&retied, copier->result);
    }
}

void edit_remove(const Scene *scene, const Statement *statement, Text *result)
{
    const int first = edit_balls_before(scene, statement);
    const int removed = statement_balls(statement);
    Copier copier = {text_slice(&scene->text), 0, result};
    for (int i = 0; i < scene->count; i++) {
        const Statement *other = &scene->statements[i];
        const bool is_link = statement_is_link(other);
        if (other == statement || (is_link && ties_any_of(other, first, removed)))
            drop(&copier, other);
        else if (is_link)
            retie(&copier, other, first + removed, -removed);
    }
    leave_out(&copier, copier.text.length, copier.text.length);
}
