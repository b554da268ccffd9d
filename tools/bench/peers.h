/* The benchmark's scenes in SDL2, pixman and Qt, each in its fastest ways. */
#ifndef BENCH_PEERS_H
#define BENCH_PEERS_H

#include "bench.h"

enum { MOST_PEERS = 8 };

/* Fills in the lines of the peers that draw a scene, SDL's renderer first, and gives how many. */
int peer_lines(const bench *run, const char *scene, bench_line lines[MOST_PEERS]);

#endif
