#include "formats/files.h"

#include "base/text.h"
#include "formats/disk.h"
#include "formats/sources.h"

#include <stdlib.h>

typedef struct file_system {
    kwr_files_desc base;
    kwr_memory_files memory;
    char *root;            /* A folder or archive in `base`, or NULL. */
    kwr_archive *archive;  /* If the root is one. */
    kwr_files_desc inside; /* The archive's files. */
    char *typed;           /* See kwr_files_mind_case. */
    kwr_file_observer observer;
    void *observer_user;
} file_system;

static void drop_root(kwr_engine *engine, file_system *files) {
    kwr_archive_close(files->archive);
    kwr_free(engine, files->root);
    files->archive = NULL;
    files->root = NULL;
}

static void release_files(kwr_engine *engine, void *files) {
    drop_root(engine, files);
    kwr_free(engine, ((file_system *)files)->typed);
    kwr_free(engine, files);
}

static file_system *files_of(kwr_engine *engine) {
    kwr_part *part = &engine->parts[KWR_PART_FILES];
    if (part->data) return part->data;
    file_system *files = kwr_alloc(engine, 1, sizeof *files);
    if (!files) return NULL;
    files->base = kwr_disk_files();
    *part = (kwr_part){files, release_files};
    engine->fetch_asset = kwr_fetch_asset;
    return files;
}

static bool in_memory(const file_system *files) { return files->base.user == &files->memory; }

kwr_status kwr_files_set(kwr_engine *engine, const kwr_files_desc *desc) {
    kwr_files_desc ours = KWR_FILES_DESC;
    if (desc) KWR_TRY(kwr_desc_read(engine, &ours, desc, "kwr_files_desc"));
    else ours = kwr_disk_files();
    if (!ours.open || !ours.read || !ours.close)
        return kwr_fail(engine, KWR_ERR_ARGUMENT, "kwr_files_desc needs open, read and close");
    file_system *files = files_of(engine);
    if (!files) return KWR_ERR_MEMORY;
    kwr_assets_make_resident(engine);
    drop_root(engine, files);
    files->base = ours;
    return KWR_OK;
}

kwr_status kwr_files_set_memory(kwr_engine *engine, const kwr_memory_file *files, uint32_t count) {
    for (uint32_t i = 0; i < count; i++)
        if (!files || !files[i].path || (!files[i].bytes && files[i].size))
            return kwr_fail(engine, KWR_ERR_ARGUMENT, "memory file %u needs a path and bytes",
                            (unsigned)i);
    file_system *system = files_of(engine);
    if (!system) return KWR_ERR_MEMORY;
    kwr_assets_make_resident(engine);
    drop_root(engine, system);
    system->memory = (kwr_memory_files){files, count};
    system->base = kwr_memory_files_desc(&system->memory);
    return KWR_OK;
}

kwr_status kwr_files_observe(kwr_engine *engine, kwr_file_observer observer, void *user) {
    file_system *files = files_of(engine);
    if (!files) return KWR_ERR_MEMORY;
    files->observer = observer;
    files->observer_user = user;
    return KWR_OK;
}

kwr_status kwr_files_mind_case(kwr_engine *engine, const char *typed) {
    file_system *files = files_of(engine);
    kwr_path normal;
    if (!files) return KWR_ERR_MEMORY;
    KWR_TRY(kwr_path_normalize(engine, typed, &normal));
    kwr_free(engine, files->typed);
    files->typed = kwr_text_copy(engine, normal.text);
    return files->typed ? KWR_OK : KWR_ERR_MEMORY;
}

/* A path, and what it is to the callbacks that serve it. */
typedef struct location {
    const kwr_files_desc *source;
    kwr_path normal, full;
    size_t minded; /* How many bytes at the end of `full` must have the disk's own letter case. */
} location;

/* The length of what `path` has after the folders that it shares with `other`. */
static size_t own_length(const char *path, const char *other) {
    size_t shared = 0;
    for (size_t at = 0; path[at] && path[at] == other[at]; at++)
        if (path[at] == '/') shared = at + 1;
    return strcmp(path, other) == 0 ? 0 : strlen(path + shared);
}

/* Windows and macOS find a name in any letter case. A game that leant on that would work for its
 * maker, and fail once it is packed or on a handheld. */
static bool is_misspelt(const location *place) {
    if (!place->minded) return false;
    kwr_path start = place->full;
    for (char *step = start.text + strlen(start.text) - place->minded;;) {
        char *end = step + strcspn(step, "/"), after = *end;
        *end = '\0';
        bool is_name = *step && strcmp(step, "..") != 0 && end[-1] != ':';
        if (is_name && kwr_disk_is_named_otherwise(start.text)) return true;
        if (!after) return false;
        *end = after;
        step = end + 1;
    }
}

static kwr_status locate(kwr_engine *engine, const char *path, location *out) {
    const file_system *files = files_of(engine);
    if (!files) return KWR_ERR_MEMORY;
    KWR_TRY(kwr_path_normalize(engine, path, &out->normal));
    const char *normal = out->normal.text;
    out->source = files->archive ? &files->inside : &files->base;
    if (files->root && kwr_path_leaves(normal))
        return kwr_fail(engine, KWR_ERR_FILE, "%s: lies outside %s, and only files inside are read",
                        normal, files->root);
    bool in_folder = files->root && !files->archive;
    KWR_TRY(kwr_path_join(engine, in_folder ? files->root : "", normal, &out->full));
    if (!out->full.text[0]) strcpy(out->full.text, ".");

    if (files->archive || in_memory(files)) out->minded = 0;
    else if (in_folder) out->minded = strlen(normal);
    else out->minded = files->typed ? own_length(normal, files->typed) : 0;
    if (in_folder && !in_memory(files) && kwr_disk_links_out(files->root, out->full.text))
        return kwr_fail(engine, KWR_ERR_FILE,
                        "%s: a link leads outside %s, and only files inside are read", normal,
                        files->root);
    return KWR_OK;
}

typedef struct case_search {
    char *step; /* Of a path, put right in place. */
    size_t length;
    bool exact, found;
} case_search;

static void match_case(void *context, const char *name, bool is_folder) {
    (void)is_folder;
    case_search *search = context;
    if (strlen(name) != search->length ||
        !kwr_same_but_for_case(name, search->step, search->length))
        return;
    search->found = true;
    if (!search->exact) memcpy(search->step, name, search->length);
}

static void match_exactly(void *context, const char *name, bool is_folder) {
    (void)is_folder;
    case_search *search = context;
    search->exact |= strlen(name) == search->length && !memcmp(name, search->step, search->length);
}

/* Rewrites the last `tail` bytes of a path in the letter case of what exists. */
static bool correct_case(const kwr_files_desc *source, char *path, size_t tail) {
    if (!source->list) return false;
    case_search search = {.step = path + strlen(path) - tail};
    for (; *search.step; search.step += search.length + (search.step[search.length] == '/')) {
        search.length = strcspn(search.step, "/");
        search.exact = search.found = false;
        kwr_path folder = {"."};
        int before = (int)(search.step - path);
        if (before)
            kwr_format_text(folder.text, sizeof folder.text, "%.*s", before - (before > 1), path);
        source->list(source->user, folder.text, match_exactly, &search);
        source->list(source->user, folder.text, match_case, &search);
    }
    return search.found;
}

static kwr_status fail_missing(kwr_engine *engine, location *place) {
    const char *normal = place->normal.text;
    size_t length = strlen(normal);
    const char *corrected = place->full.text + strlen(place->full.text) - length;
    if (correct_case(place->source, place->full.text, length) && strcmp(corrected, normal) != 0)
        return kwr_fail(engine, KWR_ERR_FILE, "%s: no such file; %s differs only in letter case",
                        normal, corrected);
    return kwr_fail(engine, KWR_ERR_FILE, "%s: no such file", normal);
}

static kwr_status fail_reading(kwr_engine *engine, kwr_status status, const char *path,
                               const char *why) {
    if (status == KWR_ERR_MEMORY) why = "out of memory";
    return kwr_fail(engine, status == KWR_ERR_MISSING ? KWR_ERR_FILE : status, "%s: %s", path,
                    why ? why : "cannot be read");
}

static kwr_status open_in(kwr_engine *engine, const kwr_files_desc *source, const char *full,
                          const char *path, kwr_file *out, const char **why) {
    *out = (kwr_file){.engine = engine, .path = path};
    KWR_TRY(source->open(source->user, full, &out->handle, &out->size, why));
    out->source = source;
    return KWR_OK;
}

static kwr_status open_at(kwr_engine *engine, const location *place, const char *path,
                          kwr_file *out, const char **why) {
    *out = (kwr_file){0};
    if (is_misspelt(place)) return KWR_ERR_MISSING;
    return open_in(engine, place->source, place->full.text, path, out, why);
}

kwr_status kwr_file_open(kwr_engine *engine, const char *path, kwr_file *out) {
    *out = (kwr_file){0};
    location place;
    KWR_TRY(locate(engine, path, &place));
    const file_system *files = engine->parts[KWR_PART_FILES].data;
    if (!place.normal.text[0])
        return kwr_fail(engine, KWR_ERR_FILE, "the path \"%s\" names no file", path);
    if (files->observer) files->observer(files->observer_user, engine, place.normal.text);
    const char *why = NULL;
    kwr_status status = open_at(engine, &place, path, out, &why);
    if (status == KWR_ERR_MISSING) return fail_missing(engine, &place);
    return status == KWR_OK ? KWR_OK : fail_reading(engine, status, place.normal.text, why);
}

kwr_status kwr_file_read(kwr_file *file, void *bytes, size_t capacity, size_t *got) {
    *got = 0;
    size_t count = file->size - file->at < capacity ? (size_t)(file->size - file->at) : capacity;
    if (count == 0) return KWR_OK;
    const char *why = NULL;
    kwr_status status =
        file->source->read(file->source->user, file->handle, file->at, bytes, count, &why);
    if (status != KWR_OK) return fail_reading(file->engine, status, file->path, why);
    file->at += count;
    *got = count;
    return KWR_OK;
}

void kwr_file_close(kwr_file *file) {
    if (file->source) file->source->close(file->source->user, file->handle);
    file->source = NULL;
}

static kwr_status read_whole(kwr_file *file, size_t limit, kwr_bytes *out) {
    bool whole_megabytes = limit % (1 << 20) == 0;
    if (file->size > limit)
        return kwr_fail(file->engine, KWR_ERR_LIMIT,
                        "%s: has %llu bytes, past the limit of %zu %s for such a file", file->path,
                        (unsigned long long)file->size, whole_megabytes ? limit >> 20 : limit,
                        whole_megabytes ? "MB" : "bytes");
    char *data = kwr_resize(file->engine, NULL, (size_t)file->size + 1, 1);
    if (!data) return KWR_ERR_MEMORY;
    kwr_status status = kwr_file_read(file, data, (size_t)file->size, &out->size);
    data[out->size] = '\0';
    if (status == KWR_OK) out->data = data;
    else kwr_free(file->engine, data);
    return status;
}

kwr_status kwr_file_read_all(kwr_engine *engine, const char *path, size_t limit, kwr_bytes *out) {
    *out = (kwr_bytes){0};
    kwr_file file;
    KWR_TRY(kwr_file_open(engine, path, &file));
    kwr_status status = read_whole(&file, limit, out);
    kwr_file_close(&file);
    return status;
}

kwr_status kwr_file_read_text(kwr_engine *engine, const char *path, size_t limit, kwr_bytes *out) {
    KWR_TRY(kwr_file_read_all(engine, path, limit, out));
    if (!strncmp(out->data, "\xff\xfe", 2) || !strncmp(out->data, "\xfe\xff", 2)) {
        kwr_free(engine, out->data);
        *out = (kwr_bytes){0};
        return kwr_fail(engine, KWR_ERR_FORMAT, "%s: is UTF-16; save it as UTF-8", path);
    }
    if (!strncmp(out->data, "\xef\xbb\xbf", 3)) {
        out->size -= 3;
        memmove(out->data, out->data + 3, out->size + 1);
    }
    return KWR_OK;
}

/* For questions, which must leave the engine's message alone. */
static bool locate_quietly(kwr_engine *engine, const char *path, location *out) {
    char message[KWR_MESSAGE_SIZE];
    memcpy(message, engine->message, sizeof message);
    kwr_status status = locate(engine, path, out);
    memcpy(engine->message, message, sizeof message);
    return status == KWR_OK;
}

bool kwr_file_exists(kwr_engine *engine, const char *path) {
    location place;
    kwr_file file;
    const char *why = NULL;
    if (!locate_quietly(engine, path, &place) ||
        open_at(engine, &place, path, &file, &why) != KWR_OK)
        return false;
    kwr_file_close(&file);
    return true;
}

bool kwr_file_is_missing(kwr_engine *engine, const char *path) {
    location place;
    if (!locate_quietly(engine, path, &place)) return engine->parts[KWR_PART_FILES].data != NULL;
    const file_system *files = engine->parts[KWR_PART_FILES].data;
    if (files->observer) files->observer(files->observer_user, engine, place.normal.text);
    kwr_file file;
    const char *why = NULL;
    kwr_status status = open_at(engine, &place, path, &file, &why);
    kwr_file_close(&file);
    return status == KWR_ERR_MISSING;
}

uint64_t kwr_file_stamp(kwr_engine *engine, const char *path) {
    location place;
    if (!locate_quietly(engine, path, &place)) return 0;
    const file_system *files = engine->parts[KWR_PART_FILES].data;
    return in_memory(files) ? 0 : kwr_disk_stamp(files->archive ? files->root : place.full.text);
}

kwr_status kwr_file_relative(kwr_engine *engine, const char *folder, const char *path,
                             kwr_path *out) {
    location place;
    kwr_path working, from;
    KWR_TRY(locate(engine, path, &place));
    if (!kwr_disk_working_folder(&working))
        return kwr_fail(engine, KWR_ERR_FILE, "%s: the working folder cannot be found", path);
    KWR_TRY(kwr_path_join(engine, working.text, folder, &from));
    KWR_TRY(kwr_path_join(engine, working.text, place.full.text, &place.full));
    return kwr_path_from(engine, from.text, place.full.text, out);
}

typedef struct collector {
    kwr_engine *engine;
    kwr_listing *listing;
    bool out_of_memory;
} collector;

static void collect(void *context, const char *name, bool is_folder) {
    collector *into = context;
    if (into->out_of_memory) return;
    char *copy =
        KWR_RESERVE(into->engine, *into->listing, 1) ? kwr_text_copy(into->engine, name) : NULL;
    if (copy) into->listing->items[into->listing->count++] = (kwr_folder_entry){copy, is_folder};
    else into->out_of_memory = true;
}

static int by_name(const void *a, const void *b) {
    return strcmp(((const kwr_folder_entry *)a)->name, ((const kwr_folder_entry *)b)->name);
}

static void sort_without_repeats(kwr_engine *engine, kwr_listing *listing) {
    if (listing->count == 0) return;
    qsort(listing->items, listing->count, sizeof *listing->items, by_name);
    uint32_t kept = 1;
    for (uint32_t i = 1; i < listing->count; i++) {
        if (by_name(&listing->items[i], &listing->items[kept - 1]) != 0)
            listing->items[kept++] = listing->items[i];
        else kwr_free(engine, listing->items[i].name);
    }
    listing->count = kept;
}

kwr_status kwr_folder_list(kwr_engine *engine, const char *folder, kwr_listing *out) {
    *out = (kwr_listing){0};
    location place;
    KWR_TRY(locate(engine, folder, &place));
    const char *shown = folder[0] ? folder : ".";
    if (!place.source->list)
        return kwr_fail(engine, KWR_ERR_REFUSED, "%s: this host cannot list folders", shown);
    collector into = {engine, out, false};
    kwr_status status = is_misspelt(&place) ? KWR_ERR_MISSING
                                            : place.source->list(place.source->user,
                                                                 place.full.text, collect, &into);
    if (into.out_of_memory) status = KWR_ERR_MEMORY;
    if (status == KWR_OK) {
        sort_without_repeats(engine, out);
        return KWR_OK;
    }
    kwr_listing_free(engine, out);
    return fail_reading(engine, status, shown, status == KWR_ERR_MISSING ? "no such folder" : NULL);
}

void kwr_listing_free(kwr_engine *engine, kwr_listing *listing) {
    for (uint32_t i = 0; i < listing->count; i++) kwr_free(engine, listing->items[i].name);
    kwr_free(engine, listing->items);
    *listing = (kwr_listing){0};
}

static void ignore_entry(void *context, const char *name, bool is_folder) {
    (void)context, (void)name, (void)is_folder;
}

bool kwr_files_have_folder(const kwr_files_desc *files, const char *path) {
    return files->list && files->list(files->user, path, ignore_entry, NULL) == KWR_OK;
}

/* Leaves `archive` NULL for a folder. Files that cannot list are trusted to have it. */
static kwr_status open_root(kwr_engine *engine, const kwr_files_desc *base, const char *root,
                            kwr_archive **archive) {
    if (kwr_files_have_folder(base, root)) return KWR_OK;
    kwr_file file;
    const char *why = NULL;
    kwr_status status = open_in(engine, base, root, root, &file, &why);
    if (status == KWR_OK) return kwr_archive_open(&file, archive);
    if (!base->list) return KWR_OK;
    return fail_reading(engine, status, root,
                        status == KWR_ERR_MISSING ? "no such folder or archive" : why);
}

kwr_status kwr_files_set_root(kwr_engine *engine, const char *path) {
    file_system *files = files_of(engine);
    if (!files) return KWR_ERR_MEMORY;
    char *root = NULL;
    kwr_archive *archive = NULL;
    if (path) {
        kwr_path normal;
        KWR_TRY(kwr_path_normalize(engine, path, &normal));
        root = kwr_text_copy(engine, normal.text[0] ? normal.text : ".");
        if (!root) return KWR_ERR_MEMORY;
        kwr_status status = open_root(engine, &files->base, root, &archive);
        if (status != KWR_OK) {
            kwr_free(engine, root);
            return status;
        }
    }
    kwr_assets_make_resident(engine);
    drop_root(engine, files);
    files->root = root;
    files->archive = archive;
    files->inside = kwr_archive_desc(archive);
    return KWR_OK;
}

kwr_status kwr_file_asset_load(kwr_engine *engine, kwr_kind_code kind, uint32_t variant,
                               const char *path, kwr_asset_builder build, void *context,
                               kwr_id *result) {
    *result = 0;
    kwr_path normal;
    KWR_TRY(kwr_path_normalize(engine, path, &normal));
    return kwr_asset_load(engine, &(kwr_asset_name){kind, variant, normal.text}, build, context,
                          result);
}
