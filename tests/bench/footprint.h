/* What the real program costs to run, measured from outside. It reads /proc, and so needs Linux. */
#ifndef BENCH_FOOTPRINT_H
#define BENCH_FOOTPRINT_H

void footprint(void);
void memory(void);

#endif
