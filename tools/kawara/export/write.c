/* Writes all that can be reached from an exported struct as constants. Objects and layers point at
 * each other, so the walk is made twice: first to find and declare them, then to define them. */
#include "tools/kawara/export/write.h"

#include "base/text.h"
#include "formats/output.h"
#include "tools/kawara/export/gather.h"
#include "tools/kawara/export/types.h"

#include <stdio.h>

enum { LINE_WIDTH = 100 };

typedef struct constant {
    const c_type *type;
    const uint8_t *items;
    uint32_t count;
} constant;

typedef struct writer {
    kwr_engine *engine;
    const char *name;
    const kwr_table *new_ids;
    bool writing;       /* Not in the first walk. */
    kwr_output *output; /* NULL for the standard output. */
    size_t column;
    KWR_ARRAY(constant) constants;
    kwr_table numbers; /* Of constants, from 1, by a hash of their fields. */
    bool out_of_memory;
} writer;

static KWR_PRINTF(2, 3) void put(writer *to, const char *format, ...) {
    if (!to->writing) return;
    char text[512];
    va_list arguments;
    va_start(arguments, format);
    size_t length = kwr_vformat(text, sizeof text, format, arguments);
    va_end(arguments);
    if (to->output) kwr_output_write(to->output, text, length);
    else fputs(text, stdout);
    to->column = text[length - 1] == '\n' ? 0 : to->column + length;
}

static void wrap(writer *to) {
    if (to->column > LINE_WIDTH) put(to, "\n");
}

/* Octal escapes cannot run on into the next character, and an escaped ? starts no trigraph. */
static void put_text(writer *to, const char *text) {
    put(to, "\"");
    for (const uint8_t *at = (const uint8_t *)text; *at; at++) {
        if (*at >= ' ' && *at <= '~' && !strchr("\"\\?", *at)) put(to, "%c", *at);
        else put(to, "\\%d%d%d", *at >> 6, *at >> 3 & 7, *at & 7);
    }
    put(to, "\"");
}

static uint32_t number_of(writer *to, constant wanted) {
    const uint64_t fields[] = {(uintptr_t)wanted.type, (uintptr_t)wanted.items, wanted.count};
    uint64_t key = kwr_hash(fields, sizeof fields, 0);
    uintptr_t number = (uintptr_t)kwr_table_get(&to->numbers, key);
    if (number) return (uint32_t)number;
    to->out_of_memory |= !KWR_RESERVE(to->engine, to->constants, 1) ||
                         !kwr_table_reserve(to->engine, &to->numbers, 1);
    if (to->out_of_memory) return 0;
    to->constants.items[to->constants.count++] = wanted;
    kwr_table_put(&to->numbers, key, (void *)(uintptr_t)to->constants.count);
    return to->constants.count;
}

static uint64_t read_bits(const uint8_t *at, size_t size) {
    union {
        uint8_t of_8;
        uint16_t of_16;
        uint32_t of_32;
        uint64_t of_64;
    } bits = {0};
    memcpy(&bits, at, size);
    return size == 1 ? bits.of_8 : size == 2 ? bits.of_16 : size == 4 ? bits.of_32 : bits.of_64;
}

static void put_unsigned(writer *to, uint64_t value) {
    put(to, value < 65536 ? "%llu" : "0x%llx", (unsigned long long)value);
}

static void put_signed(writer *to, int64_t value) {
    if (value == INT64_MIN) put(to, "INT64_MIN");
    else put(to, "%lld", (long long)value);
}

static void put_array(writer *to, const uint8_t *at, size_t length, size_t size) {
    while (length > 1 && !read_bits(at + (length - 1) * size, size)) length--;
    put(to, "{");
    for (size_t i = 0; to->writing && i < length; i++) {
        put_unsigned(to, read_bits(at + i * size, size));
        put(to, ",");
        wrap(to);
    }
    put(to, "}");
}

static bool is_scalar(const c_field *field) { return !field->length && field->form != C_STRUCT; }

static void put_item(writer *to, const c_type *type, const uint8_t *item);

static void put_field(writer *to, const c_type *type, const c_field *field, const uint8_t *item) {
    const uint8_t *at = item + field->offset;
    uint64_t bits = is_scalar(field) ? read_bits(at, field->size) : 0;
    const void *pointer = (const void *)(uintptr_t)bits;
    if (field->length) {
        put_array(to, at, field->length, field->size / field->length);
    } else if (field->form == C_STRUCT) {
        put_item(to, field->type, at);
    } else if (!bits) {
        put(to, "0");
    } else if (field->form == C_SIGNED) {
        put_signed(to, field->size == 2   ? (int16_t)bits
                       : field->size == 4 ? (int32_t)bits
                                          : (int64_t)bits);
    } else if (field->form == C_ID) {
        const kwr_id *new_id = kwr_table_get(to->new_ids, bits);
        put_unsigned(to, new_id ? *new_id : 0);
    } else if (field->form == C_TEXT) {
        put_text(to, pointer);
    } else if (field->form == C_OWN_SIZE) {
        put(to, "sizeof(%s)", type->name);
    } else if (field->form == C_POINTER) {
        uint64_t count = field->count_at < 0 ? 1 : read_bits(item + field->count_at, 4);
        if (field->times_at) count *= read_bits(item + field->times_at, 4);
        /* C has no empty arrays, and an empty list of tiles must not be NULL. */
        if (!count) put(to, "(void *)&%s", to->name);
        else
            put(to, "(void *)kwr_c%u",
                number_of(to, (constant){field->type, pointer, (uint32_t)count}));
    } else {
        put_unsigned(to, bits);
    }
}

static void put_item(writer *to, const c_type *type, const uint8_t *item) {
    if (!type->fields->name) {
        put_field(to, type, type->fields, item);
        return;
    }
    put(to, "{");
    for (const c_field *field = type->fields; field < type->fields + type->field_count; field++) {
        if (field > type->fields && is_scalar(field) &&
            !read_bits(item + field->offset, field->size))
            continue;
        put(to, ".%s = ", field->name);
        put_field(to, type, field, item);
        put(to, ", ");
        wrap(to);
    }
    put(to, "}");
}

static void put_head(writer *to, uint32_t index) {
    constant found = to->constants.items[index];
    put(to, "static %s const kwr_c%u[%u]", found.type->name, index + 1, found.count);
}

static void put_definitions(writer *to, const gathered *all) {
    put(to, "\nconst %s %s = ", all->type->name, to->name);
    put_item(to, all->type, all->root);
    put(to, ";\n");
    for (uint32_t i = 0; i < to->constants.count; i++) {
        constant found = to->constants.items[i];
        put_head(to, i);
        put(to, " = {");
        for (uint32_t item = 0; item < found.count; item++) {
            put_item(to, found.type, found.items + item * found.type->size);
            put(to, ",");
            wrap(to);
        }
        put(to, "};\n");
    }
}

static kwr_status write_file(writer *to, const gathered *all, const char *path) {
    put_definitions(to, all);
    if (to->out_of_memory) return KWR_ERR_MEMORY;
    if (path) KWR_TRY(kwr_output_open(to->engine, path, &to->output));
    to->writing = true;
    put(to,
        "/* Made by kawara export-c. Do not edit it. */\n"
        "#include <kawara/exported.h>\n\n"
        "#if KWR_VERSION_MAJOR != %d || KWR_VERSION_MINOR != %d || KWR_VERSION_PATCH != %d\n"
        "#error \"this file was exported by Kawara %s: export it again\"\n"
        "#endif\n"
        "#ifdef __GNUC__\n"
        "#pragma GCC diagnostic ignored \"-Wcast-qual\"\n"
        "#pragma GCC diagnostic ignored \"-Woverlength-strings\"\n"
        "#endif\n\n"
        "extern const %s %s;\n",
        KWR_VERSION_MAJOR, KWR_VERSION_MINOR, KWR_VERSION_PATCH, kwr_version(), all->type->name,
        to->name);
    for (uint32_t i = 0; i < to->constants.count; i++) {
        put_head(to, i);
        put(to, ";\n");
    }
    put_definitions(to, all);
    if (path) return kwr_output_close(to->output, KWR_OK);
    if (fflush(stdout) == 0 && !ferror(stdout)) return KWR_OK;
    return kwr_fail(to->engine, KWR_ERR_FILE, "the standard output cannot be written");
}

kwr_status export_as_c(kwr_engine *engine, kwr_id id, const char *name, const char *path) {
    gathered all = {0};
    writer to = {.engine = engine, .name = name, .new_ids = &all.new_ids};
    kwr_status status = gather(engine, id, name, &all);
    if (status == KWR_OK) status = write_file(&to, &all, path);
    kwr_free(engine, to.constants.items);
    kwr_table_free(engine, &to.numbers);
    free_gathered(engine, &all);
    return status;
}
