#ifndef TERM_THEME_H
#define TERM_THEME_H

/* The terminal's background, if it has told us. */
typedef enum { THEME_UNKNOWN, THEME_DARK, THEME_LIGHT } Theme;

#endif
