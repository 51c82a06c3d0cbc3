/* What the program has to say to the user. */
#ifndef UI_SESSION_NOTICES_H
#define UI_SESSION_NOTICES_H

#include "base/error.h"

/* Words that go by themselves. */
typedef struct {
    char text[256];
    double left; /* real seconds */
} TimedText;

typedef struct {
    TimedText brief;   /* on the status line, for a moment */
    TimedText caption; /* at the foot of the picture, for long enough to read a title */
    char message[800]; /* above the status line, until the next key */
    bool blames_file;  /* that message does, and so goes once the file is mended */
} Notices;

void notices_brief(Notices *notices, const char *format, ...) PRINTF_LIKE(2, 3);
void notices_caption(Notices *notices, const char *format, ...) PRINTF_LIKE(2, 3);
void notices_message(Notices *notices, const char *format, ...) PRINTF_LIKE(2, 3);

/* A message about what is wrong with the scene's file. With no error, it takes that back. */
void notices_about_file(Notices *notices, const char *name, const Error *error);

/* Lets real seconds pass, and returns whether that has ended a notice or a caption. */
bool notices_tick(Notices *notices, double seconds);
/* Real seconds until the next one ends, or INFINITY. */
double notices_left(const Notices *notices);

#endif
