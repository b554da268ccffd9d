#include "tests/fuzz/choices.h"

uint32_t choose(choices *from, uint32_t count) {
    uint64_t value = 0;
    for (uint64_t span = 1; span < count; span <<= 8)
        value = value << 8 | (choices_left(from) ? from->input.bytes[from->at++] : 0);
    return value % count;
}

static int64_t choose_edge(choices *from, size_t size) {
    uint64_t edge = (uint64_t)1 << choose(from, 8 * size);
    edge += choose(from, 3) - (uint64_t)1;
    return (int64_t)(one_in(from, 2) ? -edge : edge);
}

int64_t choose_number(choices *from, int64_t low, int64_t high, size_t size) {
    if (one_in(from, 16)) return choose_edge(from, size);
    /* Wide ranges go in steps, which makes round and equal values likely. */
    int64_t steps = high - low < 256 ? high - low : one_in(from, 2) ? 255 : 16;
    return steps ? low + (high - low) * choose(from, steps + 1) / steps : low;
}

void damage(choices *from, uint8_t *bytes, size_t size) {
    for (uint32_t left = 1 + choose(from, 3); left && size && choices_left(from); left--) {
        size_t at = choose(from, size), width = (size_t)1 << choose(from, 4);
        uint64_t value = one_in(from, 2) ? (uint64_t)choose_edge(from, width) : choose(from, 256);
        for (; width && at < size; width--, value >>= 8) bytes[at++] = value;
    }
}
