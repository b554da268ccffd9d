#include "loop.h"

#include "pool.h"

const char *text_of_number(uint32_t number, char buffer[NUMBER_SIZE]) {
    char *first = buffer + NUMBER_SIZE - 1;
    *first = '\0';
    do *--first = (char)('0' + number % 10);
    while (number /= 10);
    return first;
}

void print_number(const char *label, uint32_t number) {
    char buffer[NUMBER_SIZE];
    board_print(label);
    board_print(text_of_number(number, buffer));
    board_print("\n");
}

kwr_status play_sound(kwr_engine *engine) {
    enum { BLOCK = 128 };
    kwr_mix_desc form = KWR_MIX_DESC;
    form.rate = BOARD_SOUND_RATE;
    form.channels = 1;

    uint32_t frames = kwr_step_frames(engine, form.rate);
    for (uint32_t first = 0; first < frames; first += BLOCK) {
        int16_t samples[BLOCK];
        uint32_t count = frames - first < BLOCK ? frames - first : BLOCK;
        TRY(kwr_mix_block(engine, &form, first, count, samples));
        board_play(samples, count);
    }
    return KWR_OK;
}

/* Preparing each band by itself keeps the list of what is in view short. */
static kwr_status draw(kwr_engine *engine) {
    static uint16_t band[BOARD_BAND_ROWS][BOARD_WIDTH];
    for (int32_t top = 0; top < BOARD_HEIGHT; top += BOARD_BAND_ROWS) {
        kwr_target target = {
            band, sizeof band[0], KWR_RGB565_SWAPPED, {0, top, BOARD_WIDTH, BOARD_BAND_ROWS}};
        TRY(kwr_render(engine, &target));
        board_show(band[0]);
    }
    return KWR_OK;
}

static kwr_status play(kwr_engine *engine, const game *played) {
    TRY(played->set_up(engine));
    uint32_t ticks = 0;
    for (uint8_t buttons; board_next_frame(&buttons);) {
        uint32_t start = board_ticks();
        TRY(played->update(engine, buttons));
        TRY(kwr_step(engine));
        if (played->after_step) TRY(played->after_step(engine));
        TRY(draw(engine));
        ticks += (board_ticks() - start) & 0xffffff;
    }

    print_number("ticks ", ticks);
    print_number("pool ", (uint32_t)pool_peak());
    return KWR_OK;
}

int run_game(const game *played) {
    kwr_engine_desc desc = KWR_ENGINE_DESC;
    desc.allocator = pool_resize;
    desc.cache_bytes = 0;
    kwr_engine *engine = NULL;
    if (kwr_engine_create(&desc, &engine) == KWR_OK && play(engine, played) == KWR_OK) return 0;

    board_print(engine ? kwr_error_message(engine) : "no room for the engine");
    board_print("\n");
    return 1;
}
