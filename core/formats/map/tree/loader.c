/* A load's messages and memory. */
#include "formats/map/tree/loader.h"

#include "base/sort.h"
#include "base/text.h"
#include "formats/map/cells/cells.h"

#define LONGEST_SHARED_TEXT 80

static void describe(const kwr_loader *loader, const kwr_node *where, char *message,
                     const char *format, va_list arguments) KWR_PRINTF(4, 0);
static void describe(const kwr_loader *loader, const kwr_node *where, char *message,
                     const char *format, va_list arguments) {
    size_t length = where && where->line
                        ? kwr_format_text(message, KWR_MESSAGE_SIZE, "%s:%u:%u: ", loader->path,
                                          (unsigned)where->line, (unsigned)where->column)
                        : kwr_format_text(message, KWR_MESSAGE_SIZE, "%s: ", loader->path);
    kwr_vformat(message + length, KWR_MESSAGE_SIZE - length, format, arguments);
    kwr_text_make_printable(message, false);
}

static void record(kwr_loader *loader, kwr_status status, const char *message) {
    if (loader->stopped) return;
    loader->error_count++;
    if (loader->checking && !loader->logged_already)
        kwr_log(loader->engine, KWR_LOG_ERROR, "%s", message);
    loader->stopped = !loader->checking || status == KWR_ERR_MEMORY || status == KWR_ERR_LIMIT;
    if (loader->status != KWR_OK) return;
    loader->status = status;
    kwr_format_text(loader->message, sizeof loader->message, "%s", message);
}

void kwr_load_fail(kwr_loader *loader, const kwr_node *where, kwr_status status, const char *format,
                   ...) {
    char message[KWR_MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    describe(loader, where, message, format, arguments);
    va_end(arguments);
    record(loader, status, message);
}

void kwr_load_too_deep(kwr_loader *loader, const kwr_node *where, const char *what) {
    kwr_load_fail(loader, where, KWR_ERR_LIMIT, "%s are nested past the limit of %d levels", what,
                  KWR_MAP_MAX_DEPTH);
}

void kwr_load_warn(kwr_loader *loader, const kwr_node *where, const char *format, ...) {
    if (loader->stopped) return;
    char message[KWR_MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    describe(loader, where, message, format, arguments);
    va_end(arguments);
    kwr_log(loader->engine, KWR_LOG_WARNING, "%s", message);
    loader->map->data.warning_count++;
}

static bool first_mention(kwr_loader *loader, uint64_t key) {
    return !kwr_table_get(&loader->mentioned, key) &&
           kwr_load_remember(loader, &loader->mentioned, key, loader);
}

void kwr_load_skip(kwr_loader *loader, const kwr_node *where, const char *what, const char *name) {
    if (first_mention(loader, kwr_hash(name, strlen(name), kwr_text_key(loader->path))))
        kwr_load_warn(loader, where, "the unknown %s \"%s\" is skipped", what, name);
}

void kwr_load_skip_unknown_fields(kwr_loader *loader, const kwr_node *node) {
    KWR_EACH_NODE (field, kwr_node_children(node))
        if (kwr_tiled_field(field->key) == KWR_FIELD_UNKNOWN)
            kwr_load_skip(loader, field, "field", field->key);
}

bool kwr_load_try(kwr_loader *loader, const kwr_node *where, kwr_status status) {
    if (status == KWR_OK) return true;
    if (status == KWR_ERR_ARGUMENT || status == KWR_ERR_MISSING) status = KWR_ERR_FORMAT;
    if (where || status == KWR_ERR_MEMORY)
        kwr_load_fail(loader, where, status, "%s", loader->engine->message);
    else record(loader, status, loader->engine->message);
    return false;
}

bool kwr_load_allocated(kwr_loader *loader, bool allocated) {
    if (!allocated) kwr_load_try(loader, NULL, KWR_ERR_MEMORY);
    return allocated;
}

void *kwr_load_alloc(kwr_loader *loader, size_t count, size_t size) {
    void *block = kwr_arena_alloc(loader->engine, &loader->map->arena, count, size);
    return kwr_load_allocated(loader, block) ? block : NULL;
}

void *kwr_load_scratch(kwr_loader *loader, size_t count, size_t size) {
    void *block = kwr_arena_alloc(loader->engine, &loader->scratch, count, size);
    return kwr_load_allocated(loader, block) ? block : NULL;
}

uint64_t kwr_text_key(const char *text) { return kwr_hash(text, strlen(text), 0); }

bool kwr_load_remember(kwr_loader *loader, kwr_table *table, uint64_t key, void *value) {
    if (!kwr_load_allocated(loader, kwr_table_reserve(loader->engine, table, 1))) return false;
    kwr_table_put(table, key, value);
    return true;
}

const char *kwr_load_text(kwr_loader *loader, const char *text) {
    size_t length = strlen(text);
    bool shared = length <= LONGEST_SHARED_TEXT;
    uint64_t key = shared ? kwr_text_key(text) : 0;
    char *copy = shared ? kwr_table_get(&loader->texts, key) : NULL;
    if (copy && strcmp(copy, text) == 0) return copy;
    copy = kwr_load_alloc(loader, length + 1, 1);
    if (!copy) return "";
    memcpy(copy, text, length + 1);
    if (shared) kwr_load_remember(loader, &loader->texts, key, copy);
    return copy;
}

bool kwr_list_add(kwr_loader *loader, kwr_list *list, void *item) {
    if (!item || !kwr_load_allocated(loader, KWR_RESERVE(loader->engine, *list, 1))) return false;
    list->items[list->count++] = item;
    return true;
}

void *kwr_load_keep(kwr_loader *loader, const kwr_list *list) {
    void **items = kwr_load_alloc(loader, list->count, sizeof *items);
    return items && list->count ? memcpy(items, list->items, list->count * sizeof *items) : items;
}

void kwr_load_sort(kwr_loader *loader, void *items, uint32_t count, size_t size,
                   int64_t (*key_of)(const void *item)) {
    if (count < 2) return;
    kwr_keyed *order = kwr_alloc(loader->engine, count, 2 * sizeof *order);
    char *old = order ? kwr_duplicate(loader->engine, items, count, size) : NULL;
    if (kwr_load_allocated(loader, old)) {
        for (uint32_t i = 0; i < count; i++) order[i] = (kwr_keyed){key_of(old + i * size), i};
        kwr_sort_keyed(order, order + count, count);
        for (uint32_t i = 0; i < count; i++)
            memcpy((char *)items + i * size, old + order[i].index * size, size);
    }
    kwr_free(loader->engine, old);
    kwr_free(loader->engine, order);
}

void kwr_load_note_file(kwr_loader *loader, const char *path) {
    if (first_mention(loader, kwr_text_key(path)))
        kwr_list_add(loader, &loader->files, (void *)(uintptr_t)path);
}

void kwr_loader_free(kwr_loader *loader) {
    kwr_engine *engine = loader->engine;
    kwr_cell_reader_free(loader);
    kwr_arena_free(engine, &loader->scratch);
    kwr_table_free(engine, &loader->texts);
    kwr_table_free(engine, &loader->mentioned);
    kwr_table_free(engine, &loader->templates);
    kwr_table_free(engine, &loader->object_ids);
    kwr_table_free(engine, &loader->types);
    kwr_table_free(engine, &loader->own_members);
    kwr_table_free(engine, &loader->tile_images);
    kwr_free(engine, loader->layers.items);
    kwr_free(engine, loader->objects.items);
    kwr_free(engine, loader->tilesets.items);
    kwr_free(engine, loader->files.items);
    kwr_free(engine, loader->layer_nodes.items);
    kwr_free(engine, loader->object_nodes.items);
}
