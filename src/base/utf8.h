/* UTF-8, and making a stranger's text safe to show. */
#ifndef BASE_UTF8_H
#define BASE_UTF8_H

#include <stdint.h>

#include "base/text.h"

typedef uint32_t Rune; /* a Unicode code point */

enum { UTF8_LONGEST = 4 };

/* Takes one character off the front of a slice that is not empty. A byte that starts no valid
 * sequence is read as Latin-1. */
Rune utf8_take(Slice *rest);

/* Returns the number of bytes written. */
int utf8_encode(Rune rune, char bytes[UTF8_LONGEST]);
void utf8_append(Text *text, Rune rune);

/* The columns that a terminal gives it, as the locale has them: 2 for a wide character, 0 for a
 * combining one, and 1 for any other. */
int rune_width(Rune rune);
/* The same for text, once it is made harmless. */
int utf8_width(Slice slice);

bool rune_is_space(Rune rune);
bool rune_ends_line(Rune rune);
/* Whether it is one of the invisible marks that editors put round right-to-left text. */
bool rune_is_direction_mark(Rune rune);

/* Takes the next character as its writer meant it, whatever a word processor has made of it: any
 * dash is a minus, and marks of direction are passed over. False at the end. */
bool utf8_take_plain(Slice *rest, Rune *rune);

/* The rune itself; or, for one that a terminal might obey rather than show, a stand-in. */
Rune rune_harmless(Rune rune);
void utf8_append_harmless(Text *text, Slice slice);

/* A harmless excerpt for a message. It lasts until the end of the expression that asks for it. */
typedef struct {
    char text[256];
} Excerpt;

Excerpt excerpt_of(Slice slice, int most_characters);

#endif
