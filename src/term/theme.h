/* The terminal's background, if it has told us. */
#ifndef TERM_THEME_H
#define TERM_THEME_H

typedef enum { THEME_UNKNOWN, THEME_DARK, THEME_LIGHT } Theme;

#endif
