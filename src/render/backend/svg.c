#include "render/backend/svg.h"

#include "render/backend/smooth.h"

enum { PAPER = 0xffffff, CELL_WIDTH = 8 };

/* Cells. The letters of a monospaced font are 0.6 of its size apart. */
static const double FONT_SIZE = 1 / 0.6;
static const double BASELINE = 0.75;

typedef struct {
    void (*write)(Slice bytes);
    Vec2 cell;
    Rect pane;   /* of the viewport that is open, if it has columns */
    Convex last; /* line of the path that is open, if it has points */
    uint32_t last_rgb;
} Page;

static void add(const Page *page, const char *format, ...) PRINTF_LIKE(2, 3);

static void add(const Page *page, const char *format, ...)
{
    char text[320];
    va_list arguments;
    va_start(arguments, format);
    format_list(text, sizeof text, format, arguments);
    va_end(arguments);
    page->write(slice_of(text));
}

/* XML has no way to write a surrogate, U+FFFE or U+FFFF. */
static void add_rune(const Page *page, Rune rune)
{
    rune = rune_harmless(rune);
    if ((rune >= 0xd800 && rune <= 0xdfff) || rune == 0xfffe || rune == 0xffff)
        rune = '?';
    if (rune == '<' || rune == '>' || rune == '&' || rune > '~')
        add(page, "&#%u;", rune);
    else
        add(page, "%c", (char)rune);
}

static void end_path(Page *page)
{
    if (page->last.count > 0)
        add(page, "\"/>\n");
    page->last.count = 0;
}

/* A nested viewport cuts off what lies outside it. */
static void enter_pane(Page *page, Rect pane)
{
    const Rect open = page->pane;
    if (pane.left == open.left && pane.top == open.top && pane.columns == open.columns &&
        pane.rows == open.rows)
        return;
    end_path(page);
    if (open.columns > 0)
        add(page, "</svg>\n");
    page->pane = pane;
    const Vec2 low = {pane.left * page->cell.x, pane.top * page->cell.y};
    const Vec2 size = {pane.columns * page->cell.x, pane.rows * page->cell.y};
    if (pane.columns > 0)
        add(page, "<svg x=\"%g\" y=\"%g\" width=\"%g\" height=\"%g\" viewBox=\"%g %g %g %g\">\n",
            low.x, low.y, size.x, size.y, low.x, low.y, size.x, size.y);
}

/* Lines that join up and look alike are one path. */
static void add_line(Page *page, const Convex *line, uint32_t rgb)
{
    const Vec2 *ends = line->points;
    if (page->last.count == 0 || rgb != page->last_rgb || line->brush.x != page->last.brush.x ||
        vec_distance(ends[0], page->last.points[1]) > 0) {
        end_path(page);
        add(page, "<path stroke=\"#%06x\" stroke-width=\"%.3g\" d=\"M%.2f %.2f", rgb,
            2 * line->brush.x, ends[0].x, ends[0].y);
    }
    add(page, "L%.2f %.2f", ends[1].x, ends[1].y);
    page->last = *line;
    page->last_rgb = rgb;
}

/* A circle is a ball, and nothing else is. */
static void add_fill(void *target, const Convex *convex, uint32_t rgb, const Shape *part,
                     bool detail)
{
    Page *page = target;
    const Vec2 *points = convex->points;
    enter_pane(page, part->pane);
    if (convex->count == 2) {
        add_line(page, convex, rgb);
        return;
    }
    end_path(page);
    if (convex->count == QUAD_CORNERS)
        add(page, "<polygon points=\"%.2f,%.2f %.2f,%.2f %.2f,%.2f %.2f,%.2f\"", points[0].x,
            points[0].y, points[1].x, points[1].y, points[2].x, points[2].y, points[3].x,
            points[3].y);
    else if (part->style.ink.layer == LAYER_BALL && !detail)
        add(page, "<circle cx=\"%.2f\" cy=\"%.2f\" r=\"%.5g\"", points[0].x, points[0].y,
            convex->brush.x);
    else
        add(page, "<ellipse cx=\"%.2f\" cy=\"%.2f\" rx=\"%.5g\" ry=\"%.5g\"", points[0].x,
            points[0].y, convex->brush.x, convex->brush.y);
    add(page, " fill=\"#%06x\"/>\n", rgb);
}

static void add_box(const Page *page, Rect cells, uint32_t rgb)
{
    add(page, "<rect x=\"%g\" y=\"%g\" width=\"%g\" height=\"%g\" fill=\"#%06x\"/>\n",
        cells.left * page->cell.x, cells.top * page->cell.y, cells.columns * page->cell.x,
        cells.rows * page->cell.y, rgb);
}

static void add_text(const Page *page, const Cell *cells, Rect run, uint32_t rgb)
{
    add(page, "<text x=\"%g\" y=\"%g\" fill=\"#%06x\"%s>", run.left * page->cell.x,
        (run.top + BASELINE) * page->cell.y, rgb,
        cells[run.left].weight == WEIGHT_BOLD ? " font-weight=\"bold\"" : "");
    for (const Cell *cell = cells + run.left; cell < cells + run.left + run.columns; cell++) {
        if (cell->glyph != WIDE_TAIL)
            add_rune(page, cell->glyph);
        for (int i = 0; i < CELL_MARKS && cell->marks[i]; i++)
            add_rune(page, cell->marks[i]);
    }
    add(page, "</text>\n");
}

/* A run of cells in one ink. It is cut at wide gaps, so that no blanks need be preserved. */
static void add_words(const Page *page, const Cell *cells, Rect run)
{
    const bool reversed = cells[run.left].weight == WEIGHT_REVERSE;
    const uint32_t rgb = smooth_word_color(&cells[run.left], PAPER);
    const int end = run.left + run.columns;
    add_box(page, run, reversed ? rgb : PAPER);
    for (int column = run.left; column < end; column++) {
        const int first = column;
        while (column < end && (cells[column].glyph != ' ' || (column > first && column + 1 < end &&
                                                               cells[column + 1].glyph != ' ')))
            column++;
        if (column > first)
            add_text(page, cells, (Rect){first, run.top, column - first, 1},
                     reversed ? PAPER : rgb);
    }
}

static void add_row(const Page *page, const Canvas *canvas, int row)
{
    const Cell *cells = canvas_cell(canvas, 0, row);
    for (int first = 0, end = 1; first < canvas->columns; first = end++) {
        while (end < canvas->columns && cells[end].layer == cells[first].layer &&
               cells[end].color == cells[first].color && cells[end].weight == cells[first].weight)
            end++;
        if (cells[first].layer == LAYER_WORD)
            add_words(page, cells, (Rect){first, row, end - first, 1});
    }
}

void svg_write(const Canvas *canvas, Slice title, void (*write)(Slice bytes))
{
    Page page = {write, .cell = {CELL_WIDTH, CELL_WIDTH * canvas->aspect}};
    const Rect sheet = {-2, -1, canvas->columns + 4, canvas->rows + 2}; /* with a margin */
    const Vec2 size = {sheet.columns * page.cell.x, sheet.rows * page.cell.y};
    add(&page,
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%g\" height=\"%g\" "
        "viewBox=\"%g %g %g %g\" fill=\"none\" stroke-linecap=\"round\" stroke-linejoin=\"round\" "
        "font-family=\"monospace\" font-size=\"%.4g\">\n<title>",
        size.x, size.y, sheet.left * page.cell.x, sheet.top * page.cell.y, size.x, size.y,
        FONT_SIZE * CELL_WIDTH);
    while (title.length > 0)
        add_rune(&page, utf8_take(&title));
    add(&page, "</title>\n");
    add_box(&page, sheet, PAPER);
    const Smoother smoother = {page.cell, canvas->aspect, PAPER, add_fill, &page};
    for (int i = 0; i < canvas->shapes.count; i++)
        smooth_draw(&smoother, &canvas->shapes.items[i]);
    enter_pane(&page, (Rect){0});
    for (int row = 0; row < canvas->rows; row++)
        add_row(&page, canvas, row);
    add(&page, "</svg>\n");
}
