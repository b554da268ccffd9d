#include "formats/path.h"

#include "base/text.h"

static bool is_slash(char c) { return c == '/' || c == '\\'; }
static bool is_letter(char c) { return (c | 32) >= 'a' && (c | 32) <= 'z'; }

/* The length of what makes a path absolute: "/", "C:/", "scheme://" or a server's two backslashes.
 */
static size_t anchor_length(const char *path) {
    if (is_slash(path[0])) return is_slash(path[1]) && !is_slash(path[2]) ? 2 : 1;
    size_t at = 0;
    while (is_letter(path[at])) at++;
    if (at == 0 || path[at] != ':' || !is_slash(path[at + 1])) return 0;
    if (at == 1) return 3;
    if (!is_slash(path[at + 2])) return 0;
    return at + (is_slash(path[at + 3]) ? 4 : 3);
}

bool kwr_path_is_absolute(const char *path) { return anchor_length(path) > 0; }

static bool starts_upward(const char *path) {
    return path[0] == '.' && path[1] == '.' && (!path[2] || is_slash(path[2]));
}

bool kwr_path_leaves(const char *path) { return kwr_path_is_absolute(path) || starts_upward(path); }

const char *kwr_path_name(const char *path) {
    const char *name = path + strlen(path);
    while (name > path && !is_slash(name[-1])) name--;
    return name;
}

typedef struct builder {
    kwr_path path;
    size_t anchor, length;
} builder;

static bool add_step(builder *built, const char *step, size_t length) {
    char *text = built->path.text;
    if (length == 0 || (length == 1 && step[0] == '.')) return true;
    if (starts_upward(step)) {
        size_t last = built->length;
        while (last > built->anchor && text[last - 1] != '/') last--;
        if (last < built->length && !starts_upward(text + last)) {
            built->length = last > built->anchor ? last - 1 : last;
            text[built->length] = '\0';
            return true;
        }
        if (built->anchor) return true;
    }
    if (length + 2 > KWR_PATH_SIZE - built->length) return false;
    if (built->length > built->anchor) text[built->length++] = '/';
    memcpy(text + built->length, step, length);
    built->length += length;
    text[built->length] = '\0';
    return true;
}

static bool add_steps(builder *built, const char *path, size_t length) {
    size_t at = length ? anchor_length(path) : 0;
    if (at >= KWR_PATH_SIZE) return false;
    if (at) {
        for (size_t i = 0; i < at; i++) built->path.text[i] = is_slash(path[i]) ? '/' : path[i];
        built->path.text[built->anchor = built->length = at] = '\0';
    }
    while (at < length) {
        size_t step = strcspn(path + at, "/\\");
        if (!add_step(built, path + at, step)) return false;
        at += step + 1;
    }
    return true;
}

static kwr_status join(kwr_engine *engine, const char *folder, size_t folder_length,
                       const char *path, kwr_path *out) {
    if (!path) return kwr_fail(engine, KWR_ERR_ARGUMENT, "a path is needed, not NULL");
    builder built;
    built.anchor = built.length = 0;
    built.path.text[0] = '\0';
    if (!add_steps(&built, folder, folder_length) || !add_steps(&built, path, strlen(path)))
        return kwr_fail(engine, KWR_ERR_LIMIT, "%.*s...: the path is past the limit of %d bytes",
                        60, path, KWR_PATH_SIZE - 2);
    memcpy(out->text, built.path.text, built.length + 1);
    return KWR_OK;
}

kwr_status kwr_path_normalize(kwr_engine *engine, const char *path, kwr_path *out) {
    return join(engine, "", 0, path, out);
}

kwr_status kwr_path_join(kwr_engine *engine, const char *folder, const char *path, kwr_path *out) {
    return join(engine, folder, strlen(folder), path, out);
}

kwr_status kwr_path_beside(kwr_engine *engine, const char *file, const char *path, kwr_path *out) {
    return join(engine, file, (size_t)(kwr_path_name(file) - file), path, out);
}

kwr_status kwr_path_from(kwr_engine *engine, const char *folder, const char *path, kwr_path *out) {
    size_t anchor = anchor_length(folder);
    if (anchor != anchor_length(path) || memcmp(folder, path, anchor) != 0)
        return kwr_path_normalize(engine, path, out);
    folder += anchor, path += anchor;
    kwr_path upward = {""};
    for (bool shared = true; *folder;) {
        size_t step = strcspn(folder, "/");
        shared = shared && strcspn(path, "/") == step && !memcmp(folder, path, step);
        if (shared) path += step + (path[step] == '/');
        else KWR_TRY(kwr_path_join(engine, upward.text, "..", &upward));
        folder += step + (folder[step] == '/');
    }
    return kwr_path_join(engine, upward.text, path, out);
}

static uint32_t lower_case(uint32_t code) {
    if ((code >= 'A' && code <= 'Z') || (code >= 0xc0 && code <= 0xde && code != 0xd7) ||
        (code >= 0x391 && code <= 0x3ab) || (code >= 0x410 && code <= 0x42f))
        return code + 32;
    if (code >= 0x400 && code <= 0x40f) return code + 80;
    if ((code >= 0x139 && code <= 0x148) || (code >= 0x179 && code <= 0x17e))
        return code + (code & 1);
    return code >= 0x100 && code <= 0x177 ? code | 1 : code;
}

/* Only characters of one and two bytes have a case here, so the bytes of longer ones stay apart. */
static uint32_t next_folded(const char *text, size_t length, size_t *at) {
    uint32_t code = (uint8_t)text[(*at)++];
    if (code >> 5 == 6 && *at < length) code = (code & 31) << 6 | ((uint8_t)text[(*at)++] & 63U);
    else if (code > 127) code += 0x10000;
    return lower_case(code);
}

bool kwr_same_but_for_case(const char *a, const char *b, size_t length) {
    size_t in_a = 0, in_b = 0;
    while (in_a < length)
        if (next_folded(a, length, &in_a) != next_folded(b, length, &in_b) || in_a != in_b)
            return false;
    return true;
}

bool kwr_path_ends_with(const char *path, const char *ending) {
    size_t length = strlen(path), wanted = strlen(ending);
    return length >= wanted && kwr_same_but_for_case(path + length - wanted, ending, wanted);
}

const char *kwr_path_split_part(const char *path, kwr_path *file) {
    for (const char *mark = path; (mark = strchr(mark, '#')); mark++) {
        kwr_format_text(file->text, sizeof file->text, "%.*s", (int)(mark - path), path);
        if (kwr_path_ends_with(file->text, ".ldtk") ||
            kwr_path_ends_with(file->text, ".aseprite") || kwr_path_ends_with(file->text, ".ase") ||
            kwr_path_ends_with(file->text, ".json"))
            return mark + 1;
    }
    kwr_format_text(file->text, sizeof file->text, "%s", path);
    return NULL;
}

bool kwr_path_is_level(const char *path) {
    kwr_path file;
    const char *part = kwr_path_split_part(path, &file);
    return part && *part && kwr_path_ends_with(file.text, ".ldtk");
}

static const char between_paths[] = " with ";

kwr_status kwr_path_pair(kwr_engine *engine, const char *first, const char *second, kwr_path *out,
                         uint32_t *second_at) {
    *second_at = 0;
    KWR_TRY(kwr_path_normalize(engine, first, out));
    if (!second) return KWR_OK;
    kwr_path other;
    KWR_TRY(kwr_path_normalize(engine, second, &other));
    size_t length = strlen(out->text);
    if (length + sizeof between_paths + strlen(other.text) > KWR_PATH_SIZE)
        return kwr_fail(engine, KWR_ERR_LIMIT,
                        "%.*s...: the two paths are past the limit of %d bytes", 60, first,
                        KWR_PATH_SIZE - 2);
    kwr_format_text(out->text + length, KWR_PATH_SIZE - length, "%s%s", between_paths, other.text);
    *second_at = (uint32_t)(length + sizeof between_paths - 1);
    return KWR_OK;
}

const char *kwr_path_unpair(const char *both, uint32_t second_at, kwr_path *first) {
    size_t length = strlen(both), gap = sizeof between_paths - 1;
    bool paired = second_at >= gap && second_at <= length;
    kwr_format_text(first->text, sizeof first->text, "%.*s",
                    (int)(paired ? second_at - gap : length), both);
    return paired ? both + second_at : NULL;
}
