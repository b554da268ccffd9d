/* zlib, gzip and zstd behind one face, a piece at a time. */
#ifndef KWR_FORMATS_MAP_UNPACK_H
#define KWR_FORMATS_MAP_UNPACK_H

#include "base/engine.h"

#define ZLIB_CONST
#include <zlib.h>
#include <zstd.h>

typedef enum kwr_packing { KWR_UNPACKED, KWR_DEFLATE, KWR_ZSTD } kwr_packing;

/* Starts zeroed, and serves for many streams, as an infinite map has one for each chunk. */
typedef struct kwr_unpacker {
    kwr_packing packing;
    bool midway; /* A stream has begun and not ended. */
    bool ended;
    bool has_deflate;
    z_stream deflate;
    ZSTD_DStream *zstd;
} kwr_unpacker;

/* Gives false to hear no more. */
typedef bool (*kwr_byte_sink)(void *context, const uint8_t *bytes, size_t count);

kwr_status kwr_unpacker_start(kwr_engine *engine, kwr_unpacker *unpacker, kwr_packing packing);
/* KWR_ERR_FORMAT, with no message, for damaged data. */
kwr_status kwr_unpack(kwr_unpacker *unpacker, const uint8_t *bytes, size_t count,
                      kwr_byte_sink sink, void *context);
void kwr_unpacker_free(kwr_unpacker *unpacker);

#endif
