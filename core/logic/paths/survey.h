/* A board that follows the edits of its surfaces' layers. */
#ifndef KWR_LOGIC_PATHS_SURVEY_H
#define KWR_LOGIC_PATHS_SURVEY_H

#include "logic/paths/surfaces.h"

typedef struct kwr_survey {
    kwr_board board;
    uint64_t layer_stamps; /* Hashes over all the layers, as of the last update. */
    uint64_t *chunk_stamps;
} kwr_survey;

/* `survey` is zero but for its board's ways and corners. Free it even after a failure. */
kwr_status kwr_survey_open(kwr_engine *engine, kwr_survey *survey, const kwr_surfaces *surfaces);
void kwr_survey_free(kwr_engine *engine, kwr_survey *survey);
/* Grades the chunks that have changed. With `walls`, which are up to date, the cells that those
 * reach into are solid. */
kwr_status kwr_survey_update(kwr_engine *engine, kwr_survey *survey, const kwr_surfaces *surfaces,
                             kwr_walls *walls);
/* Changes whenever one of some cells may have. */
uint64_t kwr_survey_stamp(const kwr_survey *survey, kwr_rect cells);

kwr_status kwr_walls_enter_cell(kwr_walls *walls, const kwr_tile_layer *layer, kwr_place place,
                                bool *out);

#endif
