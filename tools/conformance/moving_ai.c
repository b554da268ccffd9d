#include "tools/conformance/moving_ai.h"

#include "formats/files.h"

#include <stdlib.h>

#define MAX_FILE_BYTES ((size_t)64 << 20)
#define BLANKS " \t\r"

typedef struct reader {
    kwr_engine *engine;
    const char *path;
    char *rest;
    unsigned line;
} reader;

/* The next line that is not blank, with no blanks at its ends; NULL past the last. */
static char *next_line(reader *in) {
    while (*in->rest) {
        char *line = in->rest + strspn(in->rest, BLANKS), *end = line + strcspn(line, "\n");
        in->rest = end + (*end != '\0');
        in->line++;
        while (end > line && strchr(BLANKS, end[-1])) end--;
        *end = '\0';
        if (*line) return line;
    }
    return NULL;
}

static kwr_status expected(const reader *in, const char *what) {
    return kwr_fail(in->engine, KWR_ERR_FORMAT, "%s:%u: expected %s", in->path, in->line, what);
}

static bool read_whole(const char *text, int32_t *out) {
    char *end = NULL;
    long long value = strtoll(text, &end, 10);
    *out = kwr_saturate(value);
    return end != text && !*end && value >= 0 && value <= KWR_PATH_MAX_CELLS;
}

static kwr_status read_header(reader *in, kwr_tile_layer_desc *grid) {
    for (const char *line; (line = next_line(in)) && strcmp(line, "map") != 0;) {
        bool understood = !strncmp(line, "type", 4) ||
                          (!strncmp(line, "height", 6) && read_whole(line + 6, &grid->rows)) ||
                          (!strncmp(line, "width", 5) && read_whole(line + 5, &grid->columns));
        if (!understood) return expected(in, "type, height, width or map");
    }
    if (grid->columns && grid->rows && (int64_t)grid->columns * grid->rows <= KWR_PATH_MAX_CELLS)
        return KWR_OK;
    return expected(in, "a height and a width, of up to 16 Mi cells in all");
}

static kwr_status read_map(reader *in, kwr_scene scene, kwr_layer *out) {
    kwr_tile_layer_desc grid = KWR_TILE_LAYER_DESC;
    grid.cell_width = grid.cell_height = 1;
    grid.dynamic = true;
    KWR_TRY(read_header(in, &grid));
    KWR_TRY(kwr_tile_layer_create(in->engine, scene, &grid, out));
    for (int32_t row = 0; row < grid.rows; row++) {
        const char *line = next_line(in);
        if (!line || strlen(line) != (size_t)grid.columns || line[strspn(line, ".GS@OTW")])
            return expected(in, "a row as wide as the map, of . G S (open) and @ O T W (blocked)");
        for (int32_t column = 0; column < grid.columns; column++)
            KWR_TRY(kwr_tiles_put(in->engine, *out, (kwr_place){column, row},
                                  !strchr(".GS", line[column])));
    }
    return next_line(in) ? expected(in, "no more rows") : KWR_OK;
}

kwr_status moving_ai_load_map(kwr_engine *engine, kwr_scene scene, const char *path,
                              kwr_layer *out) {
    kwr_bytes text;
    KWR_TRY(kwr_file_read_text(engine, path, MAX_FILE_BYTES, &text));
    kwr_status status = read_map(&(reader){engine, path, text.data, 0}, scene, out);
    kwr_free(engine, text.data);
    return status;
}

/* Words are taken from the end, as the map's name before them may hold spaces. */
static const char *take_last_word(char *line) {
    char *word = line + strlen(line);
    while (word > line && !strchr(BLANKS, word[-1])) word--;
    for (char *gap = word; gap > line && strchr(BLANKS, gap[-1]);) *--gap = '\0';
    return word == line ? "" : word;
}

static kwr_status read_queries(reader *in, moving_ai_queries *out) {
    for (char *line; (line = next_line(in));) {
        if (!out->count && !strncmp(line, "version", 7)) continue;
        kwr_path_desc query = KWR_PATH_DESC;
        take_last_word(line); /* The published length. */
        if (!read_whole(take_last_word(line), &query.goal.row) ||
            !read_whole(take_last_word(line), &query.goal.column) ||
            !read_whole(take_last_word(line), &query.start.row) ||
            !read_whole(take_last_word(line), &query.start.column))
            return expected(in, "bucket, map, width, height, start x and y, goal x and y, length");
        if (!KWR_RESERVE(in->engine, *out, 1)) return KWR_ERR_MEMORY;
        out->items[out->count++] = query;
    }
    return KWR_OK;
}

kwr_status moving_ai_load_queries(kwr_engine *engine, const char *path, moving_ai_queries *out) {
    kwr_bytes text;
    KWR_TRY(kwr_file_read_text(engine, path, MAX_FILE_BYTES, &text));
    kwr_status status = read_queries(&(reader){engine, path, text.data, 0}, out);
    kwr_free(engine, text.data);
    return status;
}
