#include "scene/compose/catalogue.h"

#include "base/array.h"
#include "scene/compose/mechanisms.h"
#include "scene/compose/runs.h"

static const PartKind KINDS[] = {
    {"ramp", draw_ramp, false, INFINITY, 0},      {"waves", draw_waves, false, 1.2, 2},
    {"stairs", draw_stairs, false, 1, 2},         {"jump", draw_jump, false, INFINITY, 4},
    {"loop", draw_loop, false, INFINITY, 6},      {"drums", draw_drums, false, INFINITY, 4},
    {"pegs", draw_pegs, false, 2.5, 4},           {"funnel", draw_funnel, false, 2, 3},
    {"wheel", draw_wheel, false, 1.1, 5},         {"seesaw", draw_seesaw, false, 1.3, 3},
    {"flaps", draw_flaps, false, 3, 1},           {"spinner", draw_spinner, false, 3, 1},
    {"hairpin", draw_hairpin, true, INFINITY, 1}, {"pegs", draw_pegs_back, true, 2.5, 4},
    {"funnel", draw_funnel_back, true, 2, 3},     {"wheel", draw_mill, true, 1.7, 5},
};

int catalogue_count(void)
{
    return COUNT_OF(KINDS);
}

const PartKind *catalogue_kind(int index)
{
    return &KINDS[index];
}
