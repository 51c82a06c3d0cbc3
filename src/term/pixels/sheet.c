#include "term/pixels/sheet.h"

#include <stdlib.h>

#include "base/array.h"

bool sheet_begin(Sheet *sheet, int columns, int rows)
{
    free(sheet->stamps);
    free(sheet->shown);
    sheet->columns = columns;
    sheet->rows = rows;
    sheet->stamps = array_new(columns * rows, sizeof *sheet->stamps);
    sheet->shown = array_new(columns * rows, sizeof *sheet->shown);
    return sheet->stamps && sheet->shown && encoder_reset(&sheet->words, columns, rows);
}

void sheet_free(Sheet *sheet)
{
    painting_free(&sheet->painting);
    free(sheet->stamps);
    free(sheet->shown);
    free(sheet->pixels);
    encoder_free(&sheet->words);
    text_free(&sheet->out);
}

Surround sheet_surround(const Traits *traits, bool transparent)
{
    const uint32_t background =
        traits->theme == THEME_UNKNOWN ? palette_background(THEME_UNKNOWN) : traits->background;
    return (Surround){traits->cell_width, traits->cell_height, background, transparent};
}

Rect sheet_area(const Sheet *sheet, Rect cells)
{
    const int width = sheet->painting.surround.cell_width;
    const int height = sheet->painting.surround.cell_height;
    return (Rect){cells.left * width, cells.top * height, cells.columns * width,
                  cells.rows * height};
}

bool sheet_render(Sheet *sheet, const Painting *painting, Rect area)
{
    sheet->out.failed |= painting->failed || !ARRAY_RESERVE(sheet->pixels, sheet->pixel_capacity,
                                                            area.columns * area.rows);
    if (!sheet->out.failed)
        painting_render(painting, area, sheet->pixels);
    return !sheet->out.failed;
}

void sheet_move_to(Sheet *sheet, int column, int row)
{
    text_format(&sheet->out, "\x1b[%d;%dH", row + 1, column + 1);
}

void sheet_add_words(Sheet *sheet, const Canvas *frame, const Traits *traits)
{
    const char *bytes = encoder_frame_for(&sheet->words, frame, traits);
    sheet->out.failed |= !bytes;
    text_add(&sheet->out, bytes ? bytes : "");
}

bool sheet_send(Sheet *sheet, Wire *wire)
{
    const bool sent = !sheet->out.failed && wire_send_frame(wire, text_slice(&sheet->out));
    sheet->out.length = 0;
    return sent;
}
