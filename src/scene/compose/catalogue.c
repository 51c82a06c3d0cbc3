#include "scene/compose/catalogue.h"

#include "base/array.h"
#include "scene/compose/mechanisms.h"
#include "scene/compose/runs.h"

/* Those that turn come last. */
static const PartKind KINDS[] = {
    {"ramp", draw_ramp, .seconds = 0.7, .most_head = INFINITY},
    {"waves", draw_waves, .seconds = 1.2, .most_head = 1.5, .charm = 3},
    {"stairs", draw_stairs, .seconds = 1.8, .most_head = 1.3, .charm = 4},
    {"jump", draw_jump, .seconds = 2, .most_head = INFINITY, .charm = 4, .throws = true},
    {"loop", draw_loop, .seconds = 2.6, .most_head = INFINITY, .charm = 7, .throws = true},
    {"drums", draw_drums, .seconds = 3.1, .most_head = INFINITY, .charm = 5, .throws = true},
    {"pegs", draw_pegs, .seconds = 3.2, .most_head = 2.5, .charm = 3},
    {"funnel", draw_funnel, .seconds = 2.5, .most_head = 2, .charm = 3},
    {"wheel", draw_wheel, .seconds = 2.8, .most_head = 1.1, .charm = 6, .bustle = 5},
    {"seesaw", draw_seesaw, .seconds = 1.4, .most_head = 0.9, .charm = 4, .bustle = 1},
    {"flaps", draw_flaps, .seconds = 0.9, .most_head = 3, .charm = 1, .bustle = 1.5},
    {"spinner", draw_spinner, .seconds = 0.5, .most_head = 3, .charm = 1, .bustle = 1.5},
    {"lift", draw_lift, .seconds = 4.5, .most_head = 2.6, .charm = 8, .bustle = 2.5,
     .least_every = 2, .bunches = true},
    {"switch", draw_switch, .seconds = 2.3, .most_head = 3, .charm = 5, .bustle = 1},
    {"tipper", draw_tipper, .seconds = 4, .most_head = 2.6, .charm = 5, .bustle = 1,
     .bunches = true},
    {"hairpin", draw_hairpin, .seconds = 0.4, .turns = true, .most_head = INFINITY, .charm = 1},
    {"pegs", draw_pegs_back, .seconds = 3.2, .turns = true, .most_head = 2.5, .charm = 4.5},
    {"funnel", draw_funnel_back, .seconds = 2.5, .turns = true, .most_head = 2, .charm = 3},
    {"wheel", draw_mill, .seconds = 2.8, .turns = true, .most_head = 1.7, .charm = 6, .bustle = 5},
};

int catalogue_count(void)
{
    return COUNT_OF(KINDS);
}

const PartKind *catalogue_kind(int index)
{
    return &KINDS[index];
}
