#include "scene/edit/edit.h"

#include "scene/syntax/line.h"

const Statement NO_STATEMENT = {.kind = STATEMENT_TITLE};

Slice edit_line_end(const Scene *scene)
{
    const Slice text = text_slice(&scene->text);
    const Slice ending = slice_between(text, line_end(text, 0), line_next(text, 0));
    return ending.length > 0 ? ending : slice_of("\n");
}

void edit_append(const Scene *scene, Slice line, Text *result)
{
    const Slice text = text_slice(&scene->text);
    text_append(result, text);
    if (line_start(text, text.length) < text.length)
        text_append(result, edit_line_end(scene));
    text_append(result, line);
    text_append(result, edit_line_end(scene));
}

static bool is_on(const Scene *scene, const Statement *ball, const Statement *plank)
{
    return statement_has(ball, SK_ON) &&
           scene->statements[(int)statement_get(ball, SK_ON)] == plank;
}

SceneChange edit_change(const Scene *scene, const Statement *statement, const Statement *successor)
{
    const Statement *old = statement ? statement : &NO_STATEMENT;
    SceneChange change = {
        .balls = {0, statement_balls(old), statement_balls(successor)},
        .fixtures = {0, statement_is_fixture(old), statement_is_fixture(successor)},
    };
    for (int i = 0; i < scene->count && (!statement || scene->statements[i]->line < old->line);
         i++) {
        change.balls.first += statement_balls(scene->statements[i]);
        change.fixtures.first += statement_is_fixture(scene->statements[i]);
    }
    for (int i = 0; i < scene->count; i++)
        change.reseats |= is_on(scene, scene->statements[i], statement);
    return change;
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
    if (comment.length > 0 && statement->kind != STATEMENT_TITLE) {
        leave_out(copier, statement->start, (int)(comment.bytes - text.bytes));
        return;
    }
    leave_out(copier, line_start(text, statement->start), line_next(text, statement->end));
}

typedef enum { END_KEPT, END_CHANGED, END_LOST } EndFate;

/* Makes one end of a link follow its ball, when `successor` makes the run of balls anew. */
static EndFate retie_end(Statement *link, SceneKey end, Splice balls, const Statement *successor)
{
    const int number = (int)statement_get(link, end);
    const int place = number - 1 - balls.first; /* in the run */
    const int made = statement_balls(successor);
    if (place < 0)
        return END_KEPT;
    if (place >= balls.removed) {
        if (statement_has_name(link, end) || balls.inserted == balls.removed)
            return END_KEPT;
        statement_set(link, end, number + balls.inserted - balls.removed);
        return END_CHANGED;
    }
    if (!statement_has_name(link, end))
        return place < made ? END_KEPT : END_LOST;
    if (made == 0)
        return END_LOST;
    if (word_compare(statement_name(link, end), statement_name(successor, SK_NAME)) == 0)
        return END_KEPT;
    statement_set_text(link, end, statement_name(successor, SK_NAME));
    statement_set(link, end, balls.first + made);
    return END_CHANGED;
}

static void retie(Copier *copier, const Statement *link, Splice balls, const Statement *successor)
{
    Statement retied = statement_copy(link);
    const EndFate near = retie_end(&retied, SK_BALL, balls, successor);
    const EndFate far = retie_end(&retied, SK_BALL2, balls, successor);
    if (near == END_LOST || far == END_LOST) {
        drop(copier, link);
    } else if (near == END_CHANGED || far == END_CHANGED) {
        leave_out(copier, link->start, link->end);
        statement_write(&retied, copier->result);
    }
}

/* Has a ball follow a change of its plank's name, or else stay where it started. */
static void reseat(Copier *copier, const Statement *ball, const Statement *successor)
{
    const bool stays_on = successor->kind == STATEMENT_PLANK && statement_has(successor, SK_NAME);
    if (stays_on &&
        word_compare(statement_name(ball, SK_ON), statement_name(successor, SK_NAME)) == 0)
        return;
    Statement reseated = stays_on ? statement_copy(ball) : statement_unseated(ball);
    if (stays_on)
        statement_set_text(&reseated, SK_ON, statement_name(successor, SK_NAME));
    leave_out(copier, ball->start, ball->end);
    statement_write(&reseated, copier->result);
}

/* Mends the statements that depend on the old one, of those that start before this byte of the text
 * and have not been copied yet. */
static void mend_before(Copier *copier, const Scene *scene, int limit, const Statement *old,
                        Splice balls, const Statement *successor)
{
    for (int i = 0; i < scene->count && scene->statements[i]->start < limit; i++) {
        const Statement *statement = scene->statements[i];
        if (statement->start >= copier->copied && statement_names_ball(statement))
            retie(copier, statement, balls, successor);
        else if (statement->start >= copier->copied && is_on(scene, statement, old))
            reseat(copier, statement, successor);
    }
}

/* With no `line` it drops the statement. */
static void rewrite(const Scene *scene, const Statement *statement, const Slice *line,
                    const Statement *successor, Splice balls, Text *result)
{
    const Slice text = text_slice(&scene->text);
    Copier copier = {text, 0, result};
    mend_before(&copier, scene, statement->start, statement, balls, successor);
    if (line) {
        leave_out(&copier, line_start(text, statement->start), line_end(text, statement->end));
        text_append(result, *line);
    } else {
        drop(&copier, statement);
    }
    mend_before(&copier, scene, text.length, statement, balls, successor);
    leave_out(&copier, text.length, text.length);
}

void edit_remove(const Scene *scene, const Statement *statement, Text *result)
{
    rewrite(scene, statement, NULL, &NO_STATEMENT,
            edit_change(scene, statement, &NO_STATEMENT).balls, result);
}

void edit_replace(const Scene *scene, const Statement *statement, Slice line,
                  const Statement *successor, Splice balls, Text *result)
{
    rewrite(scene, statement, &line, successor, balls, result);
}
