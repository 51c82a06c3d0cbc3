#include "scene/edit/kit.h"

#include <string.h>

#include "base/array.h"
#include "base/number.h"
#include "scene/syntax/line.h"

/* What moves is gold, and what leads a ball is blue or green. */
#define MOVING " color=#d7af00\n"
#define TRACK " color=#5f87d7\n"
#define VESSEL " color=#00af87\n"

static const char MARK[] = "# part ";

static const ReadyPart PARTS[] = {
    {"wheel", "Turns by itself, and passes balls on",
     "plank x=-1 y=0 length=2 pivot=0.5 spin=-1" MOVING
     "plank x=0 y=-1 length=2 angle=90 pivot=0.5 spin=-1" MOVING},
    {"seesaw", "Tips under a ball",
     "plank x=-1.5 y=0 length=3 pivot=0.5 min-angle=-20 max-angle=20 mass=1 drag=0.5 "
     "bounce=0.1" MOVING},
    {"flap", "Hangs from its top, and lets balls push through",
     "plank x=0 y=0 length=1.2 angle=-90 pivot=0 min-angle=-175 max-angle=-5 mass=0.1 drag=2 "
     "bounce=0.1" MOVING},
    {"loop", "A ball from the top of its chute goes right round",
     "plank x=-5.4 y=3 x2=-1.7 y2=-0.8 bend=90 bounce=0 friction=0" TRACK
     "arc x=0 y=0 radius=1.2 from=270 to=175 bounce=0 friction=0" TRACK
     "plank x=-1.8 y=-1.3 x2=1.5 y2=-2.6 bend=30 bounce=0.1" TRACK},
    {"funnel", "Gathers balls into a stream",
     "plank x=-2 y=1.2 x2=-0.6 y2=0 bounce=0.1" VESSEL
     "plank x=2 y=1.2 x2=0.6 y2=0 bounce=0.1" VESSEL},
    {"belt", "Carries balls to the right",
     "plank x=-2 y=0 length=4 belt=3 bounce=0.1 friction=1" MOVING},
    {"lift", "A tray that goes up and down",
     "plank x=-0.8 y=0.2 x2=0 y2=0 slide=90 amplitude=1.5 frequency=0.15 bounce=0" MOVING
     "plank x=0 y=0 x2=0.8 y2=0.2 slide=90 amplitude=1.5 frequency=0.15 bounce=0" MOVING},
    {"source", "Makes a ball every second", "source x=0 y=0 radius=0.25 spread=10 vy=-1\n"},
    {"cup", "Takes balls, and counts them",
     "plank x=-0.9 y=1 x2=-0.7 y2=0 bounce=0.1" VESSEL
     "plank x=0.9 y=1 x2=0.7 y2=0 bounce=0.1" VESSEL
     "plank x=-0.7 y=0 x2=0.7 y2=0 bounce=0.1" VESSEL
     "drain x=-0.7 y=0 width=1.4 height=0.7" VESSEL},
};

const ReadyPart *kit_part(int index)
{
    return index < COUNT_OF(PARTS) ? &PARTS[index] : NULL;
}

static void scale_statement(Statement *statement, double scale)
{
    KeySet lengths = KEYS(SK_X, SK_Y, SK_X2, SK_Y2, SK_LENGTH, SK_RADIUS, SK_WIDTH, SK_HEIGHT,
                          SK_AMPLITUDE, SK_BELT, SK_VY);
    for (; *lengths != SK_TOTAL; lengths++) {
        const double length = statement_get(statement, *lengths) * scale;
        if (statement_has(statement, *lengths))
            statement_set(statement, *lengths, number_tidy(length, fabs(length)));
    }
}

void kit_write(const ReadyPart *part, const Scene *scene, Vec2 place, double scale, Text *lines)
{
    char mark[32];
    int number = 0;
    do
        format_into(mark, sizeof mark, "%s%d:", MARK, ++number);
    while (strstr(text_string(&scene->text), mark));
    const Slice text = slice_of(part->lines);
    for (int at = 0; at < text.length; at = line_next(text, at)) {
        Statement statement;
        Error error;
        lines->failed |= !line_read(slice_between(text, at, line_end(text, at)), &scene->params,
                                    &statement, &error);
        scale_statement(&statement, scale);
        statement = statement_moved(&statement, place);
        statement_write(&statement, lines);
        text_format(lines, " %s %s\n", mark, part->name);
    }
}

/* Its comment; or nothing unless it is one of a part's, and can be moved without regard to any
 * ball. */
static Slice mark_of(const Scene *scene, const Statement *statement)
{
    const Slice text = text_slice(&scene->text);
    const Slice comment =
        line_trim(slice_between(text, statement->end, line_end(text, statement->end)));
    const bool is_marked = strncmp(comment.bytes, MARK, strlen(MARK)) == 0 &&
                           statement_has_place(statement) && statement_balls(statement) == 0 &&
                           !statement_names_ball(statement) && !statement_has(statement, SK_NAME);
    return slice_between(comment, 0, is_marked ? comment.length : 0);
}

static bool goes_with_next(const Scene *scene, int index)
{
    if (index + 1 == scene->count)
        return false;
    const Statement *one = scene->statements[index];
    const Statement *next = scene->statements[index + 1];
    return next->line == one->line + 1 && kit_is_part(scene, one) &&
           word_compare(mark_of(scene, one), mark_of(scene, next)) == 0;
}

Together kit_together(const Scene *scene, const Statement *statement)
{
    Together together = {statement->index, statement->index};
    while (together.first > 0 && goes_with_next(scene, together.first - 1))
        together.first--;
    while (goes_with_next(scene, together.last))
        together.last++;
    return together;
}

bool kit_is_part(const Scene *scene, const Statement *statement)
{
    return mark_of(scene, statement).length > 0;
}
