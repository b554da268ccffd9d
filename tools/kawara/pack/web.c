/* The web's player is a whole page (platform/web/page/page.html), in which comments mark two
 * places. What the game says of itself replaces a part of the head, and its ROM goes at the end.
 * The page reads both in payload.js. */
#include "tools/kawara/pack/web.h"

#include "base/text.h"
#include "formats/archive/zip_write.h"
#include "formats/base64.h"
#include "formats/output.h"

#define HEAD_BEGINS "<!--kawara:head-->"
#define HEAD_ENDS "<!--/kawara:head-->"
#define ROM_PLACE "<!--kawara:rom-->"
#define ICON "icon.png"

/* A part is one step of the loading bar, and a multiple of base64's three bytes. */
enum { PART_BYTES = 96 << 10, LARGEST_PLAYER = 32 << 20, LARGEST_ICON = 4 << 20 };

/* After a failure, adding to it does nothing. */
typedef struct page {
    kwr_engine *engine;
    KWR_ARRAY(char) text;
    kwr_status status;
} page;

/* Gives room for that many more letters and a zero, or NULL. */
static char *extend(page *to, size_t count) {
    if (to->status == KWR_OK && !KWR_RESERVE(to->engine, to->text, count + 1))
        to->status = KWR_ERR_MEMORY;
    if (to->status != KWR_OK) return NULL;
    to->text.count += (uint32_t)count;
    return to->text.items + to->text.count - count;
}

static void add_span(page *to, const char *start, const char *end) {
    char *room = extend(to, (size_t)(end - start));
    if (room) memcpy(room, start, (size_t)(end - start));
}

static void add(page *to, const char *markup) { add_span(to, markup, markup + strlen(markup)); }

/* It stays text, both in an element and in an attribute. */
static void add_text(page *to, const char *text) {
    for (; *text; text++) {
        char reference[8];
        kwr_format_text(reference, sizeof reference, "&#%d;", *text);
        if (strchr("&<>\"", *text)) add(to, reference);
        else add_span(to, text, text + 1);
    }
}

static void add_base64(page *to, const char *bytes, size_t count) {
    char *room = extend(to, (count + 2) / 3 * 4);
    if (room) kwr_base64_encode((const uint8_t *)bytes, count, room);
}

static void add_meta(page *to, const char *name, const char *content) {
    if (!content) return;
    add(to, "<meta name=\"");
    add(to, name);
    add(to, "\" content=\"");
    add_text(to, content);
    add(to, "\">\n");
}

/* With none, an empty one keeps the browser from asking the server for its own. */
static void add_icon(page *to) {
    kwr_bytes icon = {0};
    if (to->status == KWR_OK && kwr_file_exists(to->engine, ICON))
        to->status = kwr_file_read_all(to->engine, ICON, LARGEST_ICON, &icon);
    add(to, "<link rel=\"icon\" href=\"data:");
    add(to, icon.size ? "image/png;base64," : ",");
    add_base64(to, icon.data, icon.size);
    add(to, "\">\n");
    kwr_free(to->engine, icon.data);
}

static void add_head(page *to, const packed_game *game) {
    const kwr_owned_manifest *manifest = &game->manifest;
    char fact[sizeof manifest->id + sizeof manifest->title];
    add(to, "<title>");
    add_text(to, manifest->title);
    add(to, "</title>\n");
    add_meta(to, "description", game->description);
    add_meta(to, "author", game->author);
    add_icon(to);

    /* Hosts such as itch.io serve every maker's games from one origin, and many a folder is called
     * "game". So with no id, the title too tells whose saves are whose. */
    kwr_format_text(fact, sizeof fact, "%s/%s", manifest->id, manifest->title);
    add_meta(to, "kawara-storage", manifest->has_id ? manifest->id : fact);
    kwr_format_text(fact, sizeof fact, "%s.kawara", manifest->id);
    add_meta(to, "kawara-rom", fact);
    kwr_format_text(fact, sizeof fact, "%zu", (game->zip.size + PART_BYTES - 1) / PART_BYTES);
    add_meta(to, "kawara-rom-parts", fact);
}

static void add_rom(page *to, const kwr_bytes *rom) {
    for (size_t at = 0; at < rom->size; at += PART_BYTES) {
        add(to, "<script type=\"text/plain\" data-part=\"rom\">");
        add_base64(to, rom->data + at, rom->size - at < PART_BYTES ? rom->size - at : PART_BYTES);
        add(to, "</script>\n");
    }
}

static kwr_status fill_in(page *to, const packed_game *game, const char *path, const char *player) {
    const char *head = strstr(player, HEAD_BEGINS);
    const char *body = head ? strstr(head, HEAD_ENDS) : NULL;
    const char *rom = body ? strstr(body, ROM_PLACE) : NULL;
    if (!rom)
        return kwr_fail(to->engine, KWR_ERR_FORMAT, "%s: is not the web's player, or is cut off",
                        path);

    add_span(to, player, head);
    KWR_TRY(kwr_rom_mount(to->engine, &game->rom));
    add_head(to, game);
    add_span(to, body + strlen(HEAD_ENDS), rom);
    add_rom(to, &game->zip);
    add(to, rom + strlen(ROM_PLACE));
    return to->status;
}

static kwr_status write_page(const page *whole, const char *output) {
    const kwr_memory_file index = {"index.html", whole->text.items, whole->text.count};
    if (!kwr_path_ends_with(output, ".zip"))
        return kwr_file_write(whole->engine, output, index.bytes, index.size);

    KWR_TRY(kwr_files_set_memory(whole->engine, &index, 1));
    return kwr_zip_write(whole->engine, output, &index.path, 1);
}

kwr_status pack_web(kwr_engine *engine, const packed_game *game, const char *player,
                    const char *output) {
    if (!game->manifest.has_id)
        kwr_log(engine, KWR_LOG_WARNING,
                "%s: game.json has no \"id\", so players will not find their saves if you rename "
                "the folder or change the title",
                game->path);

    kwr_bytes empty;
    KWR_TRY(kwr_files_set(engine, NULL));
    KWR_TRY(kwr_file_read_all(engine, player, LARGEST_PLAYER, &empty));
    page filled = {.engine = engine};
    kwr_status status = fill_in(&filled, game, player, empty.data);
    if (status == KWR_OK) status = write_page(&filled, output);

    kwr_files_set(engine, NULL);
    kwr_free(engine, filled.text.items);
    kwr_free(engine, empty.data);
    return status;
}
