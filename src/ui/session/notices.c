#include "ui/session/notices.h"

#include "base/scalar.h"

static const double BRIEF_SECONDS = 1.5;
static const double CAPTION_SECONDS = 3.5;

void notices_brief(Notices *notices, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    format_list(notices->brief.text, sizeof notices->brief.text, format, arguments);
    va_end(arguments);
    notices->brief.left = BRIEF_SECONDS;
}

void notices_caption(Notices *notices, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    format_list(notices->caption.text, sizeof notices->caption.text, format, arguments);
    va_end(arguments);
    notices->caption.left = CAPTION_SECONDS;
}

void notices_message(Notices *notices, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    format_list(notices->message, sizeof notices->message, format, arguments);
    va_end(arguments);
    notices->blames_file = false;
}

void notices_about_file(Notices *notices, const char *name, const Error *error)
{
    if (error && error->line)
        notices_message(notices, "%s:%d: %s", name, error->line, error->cause);
    else if (error)
        notices_message(notices, "%s: %s", name, error->cause);
    else if (notices->blames_file)
        notices->message[0] = '\0';
    notices->blames_file = error != NULL;
}

/* Returns whether that has ended it. */
static bool age(TimedText *timed, double seconds)
{
    timed->left -= seconds;
    if (!timed->text[0] || timed->left > 0)
        return false;
    timed->text[0] = '\0';
    return true;
}

bool notices_tick(Notices *notices, double seconds)
{
    const bool brief_ended = age(&notices->brief, seconds);
    return age(&notices->caption, seconds) || brief_ended;
}

static double time_left(const TimedText *timed)
{
    return timed->text[0] ? timed->left : INFINITY;
}

double notices_left(const Notices *notices)
{
    return lesser(time_left(&notices->brief), time_left(&notices->caption));
}
