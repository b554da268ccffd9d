/* The first frame of a GIF, by giflib. */
#include "formats/art/picture.h"

#include <gif_lib.h>

typedef struct gif_reader {
    kwr_engine *engine;
    const uint8_t *next;
    size_t left;
    bool ran_out;
} gif_reader;

static int read_bytes(GifFileType *gif, GifByteType *to, int count) {
    gif_reader *from = gif->UserData;
    from->ran_out |= (size_t)count > from->left;
    if (from->ran_out) return 0;
    memcpy(to, from->next, (size_t)count);
    from->next += count;
    from->left -= (size_t)count;
    return count;
}

static kwr_status fail(const gif_reader *reader, int error) {
    if (reader->ran_out) return kwr_fail(reader->engine, KWR_ERR_FORMAT, "the GIF is cut off");
    const char *cause = GifErrorString(error);
    return kwr_fail(reader->engine,
                    error == D_GIF_ERR_NOT_ENOUGH_MEM ? KWR_ERR_MEMORY : KWR_ERR_FORMAT,
                    "the GIF is damaged: %s", cause ? cause : "it has no picture");
}

/* Reads up to the first frame's pixels, and notes which of its colours is clear. */
static bool find_frame(GifFileType *gif, GraphicsControlBlock *control) {
    for (GifRecordType type; DGifGetRecordType(gif, &type) && type != TERMINATE_RECORD_TYPE;) {
        if (type == IMAGE_DESC_RECORD_TYPE) return DGifGetImageDesc(gif);
        int code = 0;
        GifByteType *block = NULL;
        if (!DGifGetExtension(gif, &code, &block)) return false;
        if (block && code == GRAPHICS_EXT_FUNC_CODE)
            DGifExtensionToGCB(block[0], block + 1, control);
        while (block)
            if (!DGifGetExtensionNext(gif, &block)) return false;
    }
    return false;
}

static bool read_row(GifFileType *gif, int y, int clear, uint8_t *indices, kwr_picture *out) {
    const GifImageDesc *frame = &gif->Image;
    const ColorMapObject *map = frame->ColorMap ? frame->ColorMap : gif->SColorMap;
    if (!DGifGetLine(gif, indices, frame->Width)) return false;
    kwr_color *row =
        (kwr_color *)out->pixels + (ptrdiff_t)(frame->Top + y) * out->width + frame->Left;
    for (int x = 0; x < frame->Width; x++) {
        if (indices[x] == clear || indices[x] >= map->ColorCount) continue;
        GifColorType color = map->Colors[indices[x]];
        row[x] = kwr_color_of(color.Red, color.Green, color.Blue, 255);
    }
    return true;
}

static bool read_rows(GifFileType *gif, int clear, uint8_t *indices, kwr_picture *out) {
    /* The four passes of an interlaced frame, and the one of a plain frame. */
    static const int first_row[] = {0, 4, 2, 1, 0}, step[] = {8, 8, 4, 2, 1};
    bool interlaced = gif->Image.Interlace;
    for (int pass = interlaced ? 0 : 4; pass < (interlaced ? 4 : 5); pass++)
        for (int y = first_row[pass]; y < gif->Image.Height; y += step[pass])
            if (!read_row(gif, y, clear, indices, out)) return false;
    return true;
}

static kwr_status read_frame(gif_reader *reader, GifFileType *gif, kwr_picture *out) {
    kwr_engine *engine = reader->engine;
    GraphicsControlBlock control = {.TransparentColor = NO_TRANSPARENT_COLOR};
    KWR_TRY(kwr_picture_set_size(engine, gif->SWidth, gif->SHeight, out));
    if (!find_frame(gif, &control)) return fail(reader, gif->Error);
    const GifImageDesc *frame = &gif->Image;
    if (!frame->ColorMap && !gif->SColorMap) return fail(reader, D_GIF_ERR_NO_COLOR_MAP);
    if (frame->Width < 1 || frame->Left + frame->Width > out->width ||
        frame->Top + frame->Height > out->height)
        return fail(reader, D_GIF_ERR_IMAGE_DEFECT);

    out->pixels = kwr_alloc(engine, kwr_pixel_count(out), sizeof(kwr_color));
    uint8_t *indices = out->pixels ? kwr_alloc(engine, (size_t)frame->Width, 1) : NULL;
    if (!indices) return KWR_ERR_MEMORY;
    bool whole = read_rows(gif, control.TransparentColor, indices, out);
    kwr_free(engine, indices);
    return whole ? KWR_OK : fail(reader, gif->Error);
}

kwr_status kwr_gif_decode(kwr_engine *engine, const uint8_t *bytes, size_t size, kwr_picture *out) {
    gif_reader reader = {engine, bytes, size, false};
    int error = 0;
    GifFileType *gif = DGifOpen(&reader, read_bytes, &error);
    if (!gif) return fail(&reader, error);
    kwr_status status = read_frame(&reader, gif, out);
    DGifCloseFile(gif, &error);
    return status;
}
