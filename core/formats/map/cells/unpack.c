#include "formats/map/cells/unpack.h"

#define ZLIB_OR_GZIP (MAX_WBITS + 32)
#define PIECE 8192

static void *allocate(void *engine, unsigned count, unsigned size) {
    return kwr_resize(engine, NULL, count, size);
}

static void release(void *engine, void *block) { kwr_free(engine, block); }

kwr_status kwr_unpacker_start(kwr_engine *engine, kwr_unpacker *unpacker, kwr_packing packing) {
    unpacker->packing = packing;
    unpacker->midway = unpacker->ended = false;
    bool ready = true;
    if (packing == KWR_DEFLATE && unpacker->has_deflate) {
        inflateReset(&unpacker->deflate);
    } else if (packing == KWR_DEFLATE) {
        unpacker->deflate = (z_stream){.zalloc = allocate, .zfree = release, .opaque = engine};
        ready = unpacker->has_deflate = inflateInit2(&unpacker->deflate, ZLIB_OR_GZIP) == Z_OK;
    } else if (packing == KWR_ZSTD) {
        if (!unpacker->zstd) unpacker->zstd = ZSTD_createDStream();
        ready = unpacker->zstd && !ZSTD_isError(ZSTD_initDStream(unpacker->zstd));
    }
    return ready ? KWR_OK : kwr_fail(engine, KWR_ERR_MEMORY, "out of memory for unpacking");
}

/* Whatever follows the end of the stream is ignored. */
static kwr_status unpack_deflate(kwr_unpacker *unpacker, const uint8_t *bytes, size_t count,
                                 kwr_byte_sink sink, void *context) {
    z_stream *stream = &unpacker->deflate;
    stream->next_in = bytes;
    stream->avail_in = (unsigned)count;
    uint8_t piece[PIECE];
    for (bool more = !unpacker->ended; more;) {
        stream->next_out = piece;
        stream->avail_out = sizeof piece;
        int result = inflate(stream, Z_NO_FLUSH);
        if (result == Z_MEM_ERROR) return KWR_ERR_MEMORY;
        if (result != Z_OK && result != Z_STREAM_END && result != Z_BUF_ERROR)
            return KWR_ERR_FORMAT;
        unpacker->ended = result == Z_STREAM_END;
        unpacker->midway = !unpacker->ended;
        more = sink(context, piece, sizeof piece - stream->avail_out) && !unpacker->ended &&
               stream->avail_out == 0;
    }
    return KWR_OK;
}

static kwr_status unpack_zstd(kwr_unpacker *unpacker, const uint8_t *bytes, size_t count,
                              kwr_byte_sink sink, void *context) {
    ZSTD_inBuffer in = {bytes, count, 0};
    uint8_t piece[PIECE];
    for (bool more = true; more;) {
        ZSTD_outBuffer out = {piece, sizeof piece, 0};
        size_t result = ZSTD_decompressStream(unpacker->zstd, &out, &in);
        if (ZSTD_isError(result)) return KWR_ERR_FORMAT;
        unpacker->midway = result != 0;
        more = sink(context, piece, out.pos) &&
               (in.pos < in.size || (unpacker->midway && out.pos == out.size));
    }
    return KWR_OK;
}

kwr_status kwr_unpack(kwr_unpacker *unpacker, const uint8_t *bytes, size_t count,
                      kwr_byte_sink sink, void *context) {
    if (count == 0) return KWR_OK;
    if (unpacker->packing == KWR_ZSTD) return unpack_zstd(unpacker, bytes, count, sink, context);
    if (unpacker->packing == KWR_DEFLATE)
        return unpack_deflate(unpacker, bytes, count, sink, context);
    sink(context, bytes, count);
    return KWR_OK;
}

void kwr_unpacker_free(kwr_unpacker *unpacker) {
    if (unpacker->has_deflate) inflateEnd(&unpacker->deflate);
    ZSTD_freeDStream(unpacker->zstd);
}
