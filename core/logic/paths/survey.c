#include "logic/paths/survey.h"

kwr_status kwr_survey_open(kwr_engine *engine, kwr_survey *survey, const kwr_surfaces *surfaces) {
    const kwr_tile_layer *layer = kwr_surface_layer(engine, surfaces->list.items);
    if (!layer) return KWR_ERR_HANDLE;
    KWR_TRY(kwr_surfaces_check_area(engine, surfaces->area));
    kwr_rect over = kwr_chunks_over(surfaces->area);
    survey->board.lattice = kwr_lattice_of(&layer->shape);
    survey->board.area = surfaces->area;
    survey->chunk_stamps =
        kwr_alloc(engine, (size_t)over.width * (size_t)over.height, sizeof(uint64_t));
    if (!survey->chunk_stamps) return KWR_ERR_MEMORY;
    return kwr_board_open(engine, &survey->board, surfaces->costs.items, surfaces->costs.count);
}

void kwr_survey_free(kwr_engine *engine, kwr_survey *survey) {
    kwr_board_free(engine, &survey->board);
    kwr_free(engine, survey->chunk_stamps);
}

static void grade_chunk(kwr_board *board, const kwr_surfaces *surfaces,
                        const kwr_chunk *const *chunks, int32_t x, int32_t y) {
    kwr_rect whole = {x * KWR_CHUNK_SIDE, y * KWR_CHUNK_SIDE, KWR_CHUNK_SIDE, KWR_CHUNK_SIDE};
    kwr_rect part = kwr_rect_intersect(whole, board->area);
    for (int32_t row = part.y; row < part.y + part.height; row++)
        for (int32_t column = part.x; column < part.x + part.width; column++) {
            uint8_t grade = KWR_GRADE_NONE;
            for (uint32_t i = surfaces->list.count; i-- && grade == KWR_GRADE_NONE;)
                grade = kwr_surface_grade(&surfaces->list.items[i],
                                          chunks[i] ? chunks[i]->cells[kwr_cell_index(column, row)]
                                                    : 0);
            kwr_board_set(board, (kwr_place){column, row},
                          grade == KWR_GRADE_NONE ? KWR_GRADE_PLAIN : grade);
        }
}

/* One is added so that no chunk at all differs from the zeros of a new survey. */
static uint64_t add_stamp(uint64_t stamps, uint64_t stamp) { return kwr_mix(stamps + stamp + 1); }

kwr_status kwr_survey_update(kwr_engine *engine, kwr_survey *survey, const kwr_surfaces *surfaces) {
    const kwr_tile_layer *layers[KWR_PATH_MAX_SURFACES];
    const kwr_chunk *chunks[KWR_PATH_MAX_SURFACES];
    uint32_t count = surfaces->list.count;
    uint64_t layer_stamps = 0, *seen = survey->chunk_stamps;
    for (uint32_t i = 0; i < count; i++) {
        layers[i] = kwr_surface_layer(engine, &surfaces->list.items[i]);
        if (!layers[i]) return KWR_ERR_HANDLE;
        layer_stamps = add_stamp(layer_stamps, layers[i]->cells_stamp);
    }
    if (layer_stamps == survey->layer_stamps) return KWR_OK;
    survey->layer_stamps = layer_stamps;
    kwr_rect over = kwr_chunks_over(surfaces->area);
    for (int32_t y = over.y; y < over.y + over.height; y++)
        for (int32_t x = over.x; x < over.x + over.width; x++, seen++) {
            uint64_t stamps = 0;
            for (uint32_t i = 0; i < count; i++) {
                chunks[i] = kwr_chunk_at(&layers[i]->cells, x, y);
                stamps = add_stamp(stamps, chunks[i] ? chunks[i]->stamp : 0);
            }
            if (stamps != *seen) grade_chunk(&survey->board, surfaces, chunks, x, y);
            *seen = stamps;
        }
    return KWR_OK;
}
