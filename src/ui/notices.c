#include "ui/notices.h"

static const double BRIEF_SECONDS = 1.5;

void notices_brief(Notices *notices, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    format_list(notices->brief, sizeof notices->brief, format, arguments);
    va_end(arguments);
    notices->brief_left = BRIEF_SECONDS;
}

void notices_message(Notices *notices, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    format_list(notices->message, sizeof notices->message, format, arguments);
    va_end(arguments);
}

bool notices_tick(Notices *notices, double seconds)
{
    notices->brief_left -= seconds;
    if (!notices->brief[0] || notices->brief_left > 0)
        return false;
    notices->brief[0] = '\0';
    return true;
}
