#include "render/backend/font.h"

/* A letter is paths, with blanks between them, and a path is points. A point is a column from 0 to
 * 4 and a row from `a` to `m`: capitals go from `a` to the baseline `j`, and small letters start at
 * `d`. */
/* clang-format off */
static const char *const LETTERS[] = {
    [' '] = "",                       ['!'] = "2a2g 2j2j",               ['"'] = "1a1c 3a3c",
    ['#'] = "1b1i 3b3i 0d4d 0g4g",    ['$'] = "4c3b1b0c0d1e3f4g4h3i1i0h 2a2k",
    ['%'] = "0a1a1c0c0a 4b0i 3h4h4j3j3h", ['&'] = "4j1d1b2a3b3c0g0i1j2j4g", ['\''] = "2a2c",
    ['('] = "3a2c1e1g2i3k",           [')'] = "1a2c3e3g2i1k",            ['*'] = "2b2h 0d4f 4d0f",
    ['+'] = "2d2h 0f4f",              [','] = "2i2j1l",                  ['-'] = "0f4f",
    ['.'] = "2i2j",                   ['/'] = "4a0k",
    ['0'] = "1a3a4c4h3j1j0h0c1a 2e2f", ['1'] = "0c2a2j 0j4j",            ['2'] = "0b1a3a4b4d0i0j4j",
    ['3'] = "0b1a3a4b4d3e2e 3e4f4i3j1j0i", ['4'] = "3j3a0g4g",           ['5'] = "4a0a0e3e4f4i3j1j0i",
    ['6'] = "3a2a0c0i1j3j4i4f3e0e",   ['7'] = "0a4a4b1j",
    ['8'] = "1e0d0b1a3a4b4d3e1e0f0i1j3j4i4f3e", ['9'] = "1j2j4h4b3a1a0b0e1f4f",
    [':'] = "2d2e 2i2j",              [';'] = "2d2e 2i2j1l",             ['<'] = "4c0f4i",
    ['='] = "0e4e 0h4h",              ['>'] = "0c4f0i",                  ['?'] = "0b1a3a4b4d2f2g 2j2j",
    ['@'] = "3k1k0i0c1a3a4c4h2h2e4e",
    ['A'] = "0j0g2a4g4j 0g4g",        ['B'] = "0a0j3j4i4f3e0e 3e4d4b3a0a", ['C'] = "4b3a1a0c0h1j3j4i",
    ['D'] = "0a0j2j4h4c2a0a",         ['E'] = "4a0a0j4j 0e3e",           ['F'] = "4a0a0j 0e3e",
    ['G'] = "4b3a1a0c0h1j3j4i4f2f",   ['H'] = "0a0j 4a4j 0e4e",          ['I'] = "0a4a 2a2j 0j4j",
    ['J'] = "1a4a4h3j1j0i",           ['K'] = "0a0j 4a0f 1e4j",          ['L'] = "0a0j4j",
    ['M'] = "0j0a2f4a4j",             ['N'] = "0j0a4j4a",                ['O'] = "1a3a4c4h3j1j0h0c1a",
    ['P'] = "0j0a3a4b4e3f0f",         ['Q'] = "1a3a4c4h3j1j0h0c1a 2h4l", ['R'] = "0j0a3a4b4e3f0f 2f4j",
    ['S'] = "4b3a1a0b0d1e3f4g4i3j1j0i", ['T'] = "0a4a 2a2j",             ['U'] = "0a0i1j3j4i4a",
    ['V'] = "0a2j4a",                 ['W'] = "0a1j2e3j4a",              ['X'] = "0a4j 4a0j",
    ['Y'] = "0a2f4a 2f2j",            ['Z'] = "0a4a0j4j",
    ['['] = "3a1a1k3k",               ['\\'] = "0a4k",                   [']'] = "1a3a3k1k",
    ['^'] = "0d2a4d",                 ['_'] = "0l4l",                    ['`'] = "1a2b",
    ['a'] = "1d3d4e4j 4g1g0h0i1j3j4i", ['b'] = "0a0j3j4i4e3d1d0e",       ['c'] = "4e3d1d0e0i1j3j4i",
    ['d'] = "4a4j1j0i0e1d3d4e",       ['e'] = "0g4g4e3d1d0e0i1j4j",      ['f'] = "4a3a2b2j 0d4d",
    ['g'] = "4i3j1j0i0e1d4d4l3m1m",   ['h'] = "0a0j 0e1d3d4e4j",         ['i'] = "2a2a 1d2d2j 0j4j",
    ['j'] = "3a3a 1d3d3l2m0m",        ['k'] = "0a0j 4d0h 2g4j",          ['l'] = "0a2a2i3j4j",
    ['m'] = "0j0d3d4e4j 2d2j",        ['n'] = "0d0j 0e1d3d4e4j",         ['o'] = "1d3d4e4i3j1j0i0e1d",
    ['p'] = "0m0d3d4e4i3j1j0i",       ['q'] = "4m4d1d0e0i1j3j4i",        ['r'] = "0d0j 0f2d3d4e",
    ['s'] = "4d1d0e0f1g3g4h4i3j0j",   ['t'] = "1b1i2j4j 0d4d",           ['u'] = "0d0i1j3j4i 4d4j",
    ['v'] = "0d2j4d",                 ['w'] = "0d1j2f3j4d",              ['x'] = "0d4j 4d0j",
    ['y'] = "0d2j 4d2j1m0m",          ['z'] = "0d4d0j4j",
    ['{'] = "4a3a2b2e1f2g2j3k4k",     ['|'] = "2a2l",                    ['}'] = "0a1a2b2e3f2g2j1k0k",
    ['~'] = "0g1f3g4f",
};
/* clang-format on */

static const char MISSING[] = "0a4a4j0j0a";

/* The outer columns and every row lie in the middle of pixels, where they come out sharp. */
static Vec2 point_of(const char *code)
{
    return (Vec2){1.5 + 1.25 * (code[0] - '0'), 2.5 + (code[1] - 'a')};
}

int font_lines(Rune glyph, Line lines[MOST_LINES_IN_A_LETTER])
{
    const char *code = glyph >= ' ' && glyph <= '~' ? LETTERS[glyph] : MISSING;
    int count = 0;
    for (; code[0] && code[2]; code += code[2] == ' ' ? 3 : 2) {
        if (code[2] != ' ')
            lines[count++] = (Line){point_of(code), point_of(code + 2)};
    }
    return count;
}
