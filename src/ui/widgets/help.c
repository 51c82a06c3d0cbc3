#include "ui/widgets/help.h"
#include "ui/widgets/menu.h"

enum {
    GAP = 2,           /* columns after a label, and between two columns of keys */
    SIDE_COLUMNS = 2,  /* the border and a blank, on each side */
    BORDER_ROWS = 2,   /* top and bottom */
    EASY_ROWS = 12,    /* a longer list of keys gets another column if there is room */
    LEAST_HELP = 12,   /* columns; with fewer the help starts right after its own label */
    ROWS_PER_HINT = 8, /* hints take a row for every so many that the picture has */
};

/* A run of a mode's bindings that starts on a page of its own. */
typedef struct {
    const Binding *first, *end;
} Section;

/* How the inside of the box is shared out. */
typedef struct {
    int columns, rows;
    int heading_rows;  /* on the first page, the blank row under it included */
    int label_columns; /* up to where an entry's help starts */
    int help_columns;
    int across; /* entries side by side */
} KeyTable;

/* Where an entry goes. */
typedef struct {
    int page, strip, row; /* `strip` counts the columns of entries on the page */
    int rows;             /* with that of its heading, if it has one */
} Slot;

typedef struct {
    char text[1024];
} Heading;

static Heading heading_of(const Run *run)
{
    Heading heading = {""};
    char seed[24] = "";
    if (run_takes_seeds(run))
        format_into(seed, sizeof seed, " --seed %lu", (unsigned long)run->made_for.seed);
    format_into(heading.text, sizeof heading.text, "%s%s  %s",
                excerpt_of(slice_of(playlist_name(&run->playlist)), 60).text, seed,
                excerpt_of(text_slice(&run->drawing.scene.title), 240).text);
    return heading;
}

/* The columns that an entry's help has, at the right of its strip. */
static int help_width(const KeyTable *table, const Binding *binding)
{
    const int slack = table->label_columns - slice_of(binding->label).length - 1;
    return table->help_columns + (table->help_columns < LEAST_HELP ? slack : 0);
}

static int entry_rows(const KeyTable *table, const Binding *binding)
{
    const int rows = wrapped_rows(binding->help, help_width(table, binding));
    return int_min(rows + (binding->group != NULL), table->rows);
}

/* An entry that opens a group wants room for all of it, if any column has that much. */
static int rows_wanted(const KeyTable *table, const Binding *binding)
{
    int rows = entry_rows(table, binding);
    for (const Binding *next = binding + 1; binding->group && next->label && !next->group; next++)
        rows += entry_rows(table, next);
    return rows <= table->rows - table->heading_rows ? rows : entry_rows(table, binding);
}

/* The slot that follows `last`, for this binding. */
static Slot next_slot(const KeyTable *table, Slot last, const Binding *binding)
{
    Slot slot = last;
    slot.row += last.rows;
    slot.rows = entry_rows(table, binding);
    const int wanted = rows_wanted(table, binding);
    while (slot.row + wanted > table->rows) {
        slot.strip = (slot.strip + 1) % table->across;
        slot.page += slot.strip == 0;
        slot.row = slot.page == 1 ? table->heading_rows : 0;
    }
    return slot;
}

static Slot first_slot(const KeyTable *table)
{
    return (Slot){.page = 1, .row = table->heading_rows};
}

static int count_pages(const KeyTable *table, Section section)
{
    Slot slot = first_slot(table);
    for (const Binding *binding = section.first; binding < section.end; binding++)
        slot = next_slot(table, slot, binding);
    return slot.page;
}

/* The smallest table that takes one page, or else the largest that there is room for. */
static KeyTable table_for(Section section, bool has_heading, const Run *run, Rect room)
{
    const int most_columns = int_max(room.columns - 2 * SIDE_COLUMNS, 1);
    const int most_rows = int_max(room.rows - BORDER_ROWS, 1);
    KeyTable table = {0};
    int count = 0;
    for (const Binding *binding = section.first; binding < section.end; binding++, count++) {
        table.label_columns = int_max(table.label_columns, slice_of(binding->label).length + GAP);
        table.help_columns = int_max(table.help_columns, slice_of(binding->help).length);
    }
    if (table.label_columns + table.help_columns > most_columns) /* one blank will have to do */
        table.label_columns -= GAP - 1;
    table.help_columns =
        int_min(table.help_columns, int_max(most_columns - table.label_columns, 1));
    const int pitch = table.label_columns + table.help_columns + GAP;
    const int easy_rows = int_clamp(most_rows - 2, 1, EASY_ROWS);
    table.across =
        int_max(int_min((count + easy_rows - 1) / easy_rows, (most_columns + GAP) / pitch), 1);

    const Heading heading = has_heading ? heading_of(run) : (Heading){""};
    table.columns = int_min(int_max(table.across * pitch - GAP, utf8_width(slice_of(heading.text))),
                            most_columns);
    const int heading_rows = wrapped_rows(heading.text, table.columns) + 1;
    table.heading_rows =
        has_heading && 2 * heading_rows <= most_rows ? heading_rows : 0; /* the keys come first */
    table.rows = int_max(table.heading_rows, 1);
    while (table.rows < most_rows && count_pages(&table, section) > 1)
        table.rows++;
    return table;
}

/* Where the keys come in groups, the first group is all that a newcomer is shown. */
static Section section_of(const Mode *mode, bool opening)
{
    const Binding *second = mode->bindings + 1;
    while (second->label && !second->group)
        second++;
    const Binding *end = second;
    while (end->label)
        end++;
    return opening ? (Section){mode->bindings, second} : (Section){second, end};
}

static int pages_of(const Mode *mode, bool opening, const Run *run, Rect room)
{
    const Section section = section_of(mode, opening);
    const KeyTable table = table_for(section, opening, run, room);
    return section.first < section.end ? count_pages(&table, section) : 0;
}

int help_pages(const Mode *mode, const Run *run, Rect room)
{
    return pages_of(mode, true, run, room) + pages_of(mode, false, run, room);
}

static void draw_border(const Pane *box, const char *name, int page, int pages)
{
    const int columns = box->rect.columns;
    const int rows = box->rect.rows;
    menu_draw_box(box, (Rect){0, 0, columns, rows});
    char tab[48];
    format_into(tab, sizeof tab, " %s ", name);
    if (rows > 1)
        pane_text(box, SIDE_COLUMNS, 0, tab, BOLD_INK);

    const char *quit = columns < 10 ? "q quit" : " q quit ";
    const int column = pane_text(box, columns < 10 ? 0 : SIDE_COLUMNS, rows - 1, quit, BOLD_INK);
    const char *next = page < pages ? "more" : "close";
    format_into(tab, sizeof tab, " ? %s (%d/%d) ", next, page, pages);
    if (column + slice_of(tab).length > columns)
        format_into(tab, sizeof tab, " ? %s ", next);
    if (pages > 1)
        pane_text(box, int_max(columns - SIDE_COLUMNS - slice_of(tab).length, column), rows - 1,
                  tab, BOLD_INK);
}

static void draw_heading(const Pane *inside, const KeyTable *table, int left, int row,
                         const char *name)
{
    const int end = left + table->label_columns + table->help_columns;
    const int rule = pane_text(inside, left, row, name, DIM_INK) + 1;
    pane_fill(inside, (Rect){rule, row, end - rule, 1}, '-', DIM_INK);
}

static void draw_entries(const Pane *inside, const KeyTable *table, Section section, int page)
{
    Slot slot = first_slot(table);
    for (const Binding *binding = section.first; binding < section.end; binding++) {
        slot = next_slot(table, slot, binding);
        if (slot.page != page)
            continue;
        const int left = slot.strip * (table->label_columns + table->help_columns + GAP);
        const int right = left + table->label_columns + table->help_columns;
        const int width = help_width(table, binding);
        const int rows = int_min(wrapped_rows(binding->help, width), slot.rows);
        const int row = slot.row + slot.rows - rows;
        if (row > slot.row)
            draw_heading(inside, table, left, slot.row, binding->group);
        const Pane help = pane_part(inside, (Rect){right - width, row, width, rows});
        pane_text(inside, left, row, binding->label, BOLD_INK);
        pane_wrap(&help, binding->help, PLAIN_INK);
    }
}

void help_draw(const Mode *mode, const Run *run, int page, const Pane *pane)
{
    const int pages = help_pages(mode, run, pane->rect);
    const int opening_pages = pages_of(mode, true, run, pane->rect);
    page = int_min(page, pages);
    const bool opening = page <= opening_pages;
    const Section section = section_of(mode, opening);
    const KeyTable table = table_for(section, opening, run, pane->rect);
    const int columns = table.columns + 2 * SIDE_COLUMNS;
    const int rows = table.rows + BORDER_ROWS;
    const Pane box = pane_part(pane, (Rect){(pane->rect.columns - columns) / 2,
                                            (pane->rect.rows - rows) / 2, columns, rows});
    const Pane inside =
        pane_part(&box, (Rect){SIDE_COLUMNS, 1, table.columns, box.rect.rows - BORDER_ROWS});
    draw_border(&box, mode->name, page, pages);
    if (page == 1 && table.heading_rows > 0)
        pane_wrap(&inside, heading_of(run).text, PLAIN_INK);
    draw_entries(&inside, &table, section, opening ? page : page - opening_pages);
}

/* Lays the hints out from the pane's first row, and returns how many rows they need. */
static int lay_out_hints(const Mode *mode, const Pane *pane)
{
    Flow flow = flow_new(pane);
    for (const Binding *binding = mode->bindings; binding->label; binding++) {
        if (!binding->hint)
            continue;
        const int width = flow_add(&flow, PLAIN_INK, "%s %s", binding->label, binding->hint);
        if (width > 0)
            pane_text(pane, flow.column - width + 1, flow.row, binding->label, BOLD_INK);
    }
    flow_break(&flow);
    return flow.row;
}

int help_draw_hints(const Mode *mode, const Pane *pane)
{
    const Rect rect = pane->rect;
    const Pane nowhere = pane_part(pane, (Rect){0, 0, rect.columns, 0});
    const int rows = int_min(lay_out_hints(mode, &nowhere), int_max(rect.rows / ROWS_PER_HINT, 1));
    const Pane foot = pane_part(pane, (Rect){0, rect.rows - rows, rect.columns, rows});
    lay_out_hints(mode, &foot);
    return rows;
}
