#include "render/comparison.h"

#include "base/array.h"

/* "5 velocity-verlet +1.2e-03" and a gap */
enum { ENTRY_COLUMNS = 27 };

char comparison_digit(IntegratorId id)
{
    return (char)('1' + id);
}

Color comparison_color(IntegratorId id)
{
    static const Color COLORS[] = {INK_RED, INK_YELLOW, INK_MAGENTA, INK_GREEN, INK_CYAN, INK_BLUE};
    return COLORS[(int)id % COUNT_OF(COLORS)];
}

static bool is_free(const Pane *pane, int column, int row)
{
    const Cell *cell = pane_cell(pane, column, row);
    return cell && cell->layer != LAYER_BALL;
}

static void put_digit(const Pane *pane, Vec2 point, IntegratorId id)
{
    const int column = cell_index(point.x);
    const int row = cell_index(point.y);
    const int way = column + INTEGRATOR_COUNT < pane->rect.columns ? 1 : -1;
    if (!pane_cell(pane, column, row))
        return;
    for (int shift = 0; shift < INTEGRATOR_COUNT; shift++) {
        if (is_free(pane, column + way * shift, row)) {
            pane_put(pane, column + way * shift, row, (Rune)comparison_digit(id),
                     (Ink){comparison_color(id), WEIGHT_BOLD, LAYER_BALL});
            return;
        }
    }
}

void comparison_balls(const Pane *pane, const Camera *camera,
                      const World *const worlds[INTEGRATOR_COUNT])
{
    for (int ball = 0; ball < worlds[0]->ball_count; ball++) {
        for (IntegratorId id = 0; id < INTEGRATOR_COUNT; id++)
            put_digit(pane, camera_to_screen(camera, worlds[id]->balls[ball].centre.position), id);
    }
}

int comparison_legend_rows(int columns)
{
    const int across = int_clamp((columns + 1) / ENTRY_COLUMNS, 1, INTEGRATOR_COUNT);
    return (INTEGRATOR_COUNT + across - 1) / across;
}

void comparison_legend(const Pane *pane, const World *const worlds[INTEGRATOR_COUNT],
                       IntegratorId chosen)
{
    const int rows = comparison_legend_rows(pane->rect.columns);
    const int across = (INTEGRATOR_COUNT + rows - 1) / rows;
    const int pitch = int_max((pane->rect.columns + 1) / across, ENTRY_COLUMNS);
    for (IntegratorId id = 0; id < INTEGRATOR_COUNT; id++) {
        char drift[16] = "diverged";
        if (!world_failed(worlds[id]))
            format_into(drift, sizeof drift, "%+.1e", world_energy(worlds[id]).drift);
        char entry[64];
        format_into(entry, sizeof entry, "%c%c%s %s", comparison_digit(id),
                    id == chosen ? '>' : ' ', INTEGRATORS[id].name, drift);
        const Ink ink = {.color = comparison_color(id),
                         .weight = id == chosen ? WEIGHT_BOLD : WEIGHT_NORMAL};
        pane_text(pane, (int)id / rows * pitch, (int)id % rows, entry, ink);
    }
}
