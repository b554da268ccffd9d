/* The pages of an Ogg file. stb_vorbis trusts what it plays, so faults must be found here. */
#ifndef KWR_FORMATS_OGG_PAGES_H
#define KWR_FORMATS_OGG_PAGES_H

#include "base/engine.h"

typedef struct kwr_ogg_pages {
    uint8_t *bytes;
    size_t size;            /* Up to the end of the file's first stream. */
    size_t first_sound_end; /* Of the first page that counts any frames. */
} kwr_ogg_pages;

kwr_status kwr_ogg_check_pages(kwr_engine *engine, uint8_t *file, size_t size, kwr_ogg_pages *out);
/* Takes `frames` off each page's count of the frames so far. */
void kwr_ogg_lower_counts(kwr_ogg_pages pages, int32_t frames);

#endif
