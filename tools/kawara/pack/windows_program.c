/* The player is linked with no resources, so they can simply be a new, last section. Its layout is
 * that of Microsoft's "PE Format": a tree of directories by type, name and language, whose leaves
 * point at the data. */
#include "tools/kawara/pack/windows_program.h"

#include "base/text.h"
#include "formats/little_endian.h"

static const int32_t icon_sides[] = {16, 24, 32, 48, 64, 256};

enum { ICONS = KWR_COUNT(icon_sides), RESOURCES = ICONS + 2, MOST_SECTION_BYTES = 384 << 10 };
enum { TYPE_ICON = 3, TYPE_ICON_GROUP = 14, TYPE_VERSION = 16 };
enum { ENGLISH = 0x409, UTF_16 = 1200, MOST_CHARACTERS = 256 };

/* Into MOST_SECTION_BYTES of zeros, which is more than the icons and texts can take. */
typedef struct writer {
    uint8_t *bytes;
    uint32_t size;
} writer;

static void put_u16(writer *to, uint32_t value) {
    kwr_write_u16(to->bytes + to->size, (uint16_t)value);
    to->size += 2;
}

static void put_u32(writer *to, uint32_t value) {
    put_u16(to, value);
    put_u16(to, value >> 16);
}

static uint32_t round_up(uint32_t value, uint32_t step) { return (value + step - 1) / step * step; }

/* As UTF-16, with its zero. Gives how many units that is. */
static uint32_t put_text(writer *to, const char *text) {
    uint32_t start = to->size;
    for (int count = 0; *text && count < MOST_CHARACTERS; count++) {
        uint32_t code = kwr_next_character(&text);
        if (code > 0xffff) put_u16(to, 0xd800 + ((code - 0x10000) >> 10));
        put_u16(to, code > 0xffff ? 0xdc00 + (code & 0x3ff) : code);
    }
    put_u16(to, 0);
    return (to->size - start) / 2;
}

/* A bitmap of twice the height: the colours, and then a mask for where alpha is not understood.
 * Rows go from the bottom up. */
static void put_icon(writer *to, const game_icon *icon, uint32_t side) {
    enum { HEADER_SIZE = 40 };
    uint32_t start = to->size, mask_pitch = round_up(side, 32) / 8;
    put_u32(to, HEADER_SIZE);
    put_u32(to, side);
    put_u32(to, 2 * side);
    put_u16(to, 1);  /* Planes. */
    put_u16(to, 32); /* Bits a pixel. */

    uint8_t *row = to->bytes + start + HEADER_SIZE, *mask = row + 4 * side * side;
    for (uint32_t y = side; y-- > 0; row += 4 * side, mask += mask_pitch) {
        draw_icon_row(icon, (int32_t)side, (int32_t)y, row);
        for (uint32_t x = 0; x < side; x++)
            if (!row[4 * x + 3]) mask[x / 8] |= (uint8_t)(0x80 >> x % 8);
    }
    to->size = (uint32_t)(mask - to->bytes);
}

static void put_icon_group(writer *to, const uint32_t sizes[ICONS]) {
    put_u16(to, 0);
    put_u16(to, 1); /* Icons, not cursors. */
    put_u16(to, ICONS);
    for (uint32_t i = 0; i < ICONS; i++) {
        uint32_t side = (uint8_t)icon_sides[i]; /* Zero is 256. */
        put_u32(to, side | side << 8);
        put_u16(to, 1);
        put_u16(to, 32);
        put_u32(to, sizes[i]);
        put_u16(to, i + 1);
    }
}

/* Version information is blocks within blocks, each a length, the size of its value, whether that
 * is text, and a key. Gives where it starts, for close_block. */
static uint32_t open_block(writer *to, const char *key, uint32_t binary_size) {
    uint32_t start = to->size = round_up(to->size, 4);
    put_u16(to, 0);
    put_u16(to, binary_size);
    put_u16(to, !binary_size);
    put_text(to, key);
    to->size = round_up(to->size, 4);
    return start;
}

static void close_block(writer *to, uint32_t start) {
    kwr_write_u16(to->bytes + start, (uint16_t)(to->size - start));
}

static void put_fact(writer *to, const char *key, const char *text) {
    if (!text) return;
    uint32_t block = open_block(to, key, 0), units = put_text(to, text);
    kwr_write_u16(to->bytes + block + 2, (uint16_t)units);
    close_block(to, block);
}

static void put_version(writer *to, const packed_game *game) {
    /* VS_FIXEDFILEINFO: its signature and form, no version numbers, and "a program for Win32". */
    static const uint32_t fixed[13] = {0xfeef04bd, 0x10000, [8] = 0x40004, [9] = 1};
    uint32_t all = open_block(to, "VS_VERSION_INFO", sizeof fixed);
    for (size_t i = 0; i < KWR_COUNT(fixed); i++) put_u32(to, fixed[i]);

    /* The description is the name that Explorer and the Task Manager show. */
    uint32_t texts = open_block(to, "StringFileInfo", 0), table = open_block(to, "040904B0", 0);
    put_fact(to, "FileDescription", game->manifest.title);
    put_fact(to, "ProductName", game->manifest.title);
    put_fact(to, "CompanyName", game->author);
    put_fact(to, "Comments", game->description);
    close_block(to, table);
    close_block(to, texts);

    uint32_t variables = open_block(to, "VarFileInfo", 0),
             tables = open_block(to, "Translation", 4);
    put_u16(to, ENGLISH);
    put_u16(to, UTF_16);
    close_block(to, tables);
    close_block(to, variables);
    close_block(to, all);
}

/* The tree has the same shape for every game, so each part of it has a fixed place. */
enum { DIRECTORY_SIZE = 16, ENTRY_SIZE = 8, LEAF_SIZE = 16, TYPES = 3 };
enum {
    NAMES_AT = DIRECTORY_SIZE + TYPES * ENTRY_SIZE,
    LANGUAGES_AT = NAMES_AT + TYPES * DIRECTORY_SIZE + RESOURCES * ENTRY_SIZE,
    LEAVES_AT = LANGUAGES_AT + RESOURCES * (DIRECTORY_SIZE + ENTRY_SIZE),
    DATA_AT = LEAVES_AT + RESOURCES * LEAF_SIZE
};

static void put_directory(writer *to, uint32_t entries) {
    to->size += DIRECTORY_SIZE - 2;
    put_u16(to, entries);
}

static void put_entry(writer *to, uint32_t id, uint32_t place) {
    put_u32(to, id);
    put_u32(to, place < LEAVES_AT ? place | 0x80000000U : place); /* The bit means a directory. */
}

static void put_directories(uint8_t *section) {
    static const uint32_t types[TYPES][2] = {
        {TYPE_ICON, ICONS}, {TYPE_ICON_GROUP, 1}, {TYPE_VERSION, 1}};
    writer root = {section, 0}, names = {section, NAMES_AT}, languages = {section, LANGUAGES_AT};
    uint32_t leaf = LEAVES_AT;
    put_directory(&root, TYPES);
    for (int type = 0; type < TYPES; type++) {
        put_entry(&root, types[type][0], names.size);
        put_directory(&names, types[type][1]);
        for (uint32_t name = 1; name <= types[type][1]; name++, leaf += LEAF_SIZE) {
            put_entry(&names, name, languages.size);
            put_directory(&languages, 1);
            put_entry(&languages, ENGLISH, leaf);
        }
    }
}

/* `address` is where the section will be in memory. Gives its size. */
static uint32_t put_resources(uint8_t *section, uint32_t address, const packed_game *game,
                              const game_icon *icon) {
    put_directories(section);
    writer leaves = {section, LEAVES_AT}, data = {section, DATA_AT};
    uint32_t sizes[RESOURCES];
    for (int i = 0; i < RESOURCES; i++) {
        uint32_t start = data.size = round_up(data.size, 8);
        if (i < ICONS) put_icon(&data, icon, (uint32_t)icon_sides[i]);
        else if (i == ICONS) put_icon_group(&data, sizes);
        else put_version(&data, game);

        sizes[i] = data.size - start;
        put_u32(&leaves, address + start);
        put_u32(&leaves, sizes[i]);
        leaves.size += LEAF_SIZE - 8;
    }
    return data.size;
}

/* From the "PE" signature, in a 64-bit program. */
enum {
    SECTION_COUNT = 6,
    OPTIONAL_SIZE = 20,
    OPTIONAL_HEADER = 24,
    DATA_SIZE = OPTIONAL_HEADER + 8,
    SECTION_ALIGNMENT = OPTIONAL_HEADER + 32,
    FILE_ALIGNMENT = OPTIONAL_HEADER + 36,
    IMAGE_SIZE = OPTIONAL_HEADER + 56,
    HEADERS_SIZE = OPTIONAL_HEADER + 60,
    SUBSYSTEM = OPTIONAL_HEADER + 68,
    RESOURCE_TABLE = OPTIONAL_HEADER + 128
};
enum { SIGNATURE_PLACE = 0x3c, SECTION_HEADER_SIZE = 40, PE32_PLUS = 0x20b, WINDOWS_GUI = 2 };
enum { PAGE_BYTES = 4096, READABLE_DATA = 0x40000040 };

static uint32_t end_of_sections(const uint8_t *header) {
    return (uint32_t)OPTIONAL_HEADER + kwr_read_u16(header + OPTIONAL_SIZE) +
           kwr_read_u16(header + SECTION_COUNT) * (uint32_t)SECTION_HEADER_SIZE;
}

/* Gives the place of the signature, or zero unless it is a player as Kawara's build links it. */
static uint32_t find_header(const uint8_t *bytes, size_t size) {
    if (size < PAGE_BYTES || memcmp(bytes, "MZ", 2) != 0) return 0;
    uint32_t at = kwr_read_u32(bytes + SIGNATURE_PLACE);
    if (at > PAGE_BYTES / 2 || memcmp(bytes + at, "PE\0", 4) != 0) return 0;

    const uint8_t *header = bytes + at;
    uint32_t headers_size = kwr_read_u32(header + HEADERS_SIZE);
    bool has_room = headers_size <= PAGE_BYTES &&
                    at + end_of_sections(header) + SECTION_HEADER_SIZE <= headers_size;
    uint32_t file_alignment = kwr_read_u32(header + FILE_ALIGNMENT);
    bool is_usual = kwr_read_u16(header + OPTIONAL_HEADER) == PE32_PLUS && file_alignment &&
                    PAGE_BYTES % file_alignment == 0 &&
                    kwr_read_u32(header + SECTION_ALIGNMENT) == PAGE_BYTES;
    return has_room && is_usual && !kwr_read_u32(header + RESOURCE_TABLE) ? at : 0;
}

kwr_status brand_windows_program(kwr_engine *engine, const char *path, kwr_bytes *program,
                                 const packed_game *game, const game_icon *icon) {
    uint32_t at = find_header((const uint8_t *)program->data, program->size);
    if (!at) return kwr_fail(engine, KWR_ERR_FORMAT, "%s: is not a player for Windows", path);
    uint32_t alignment = kwr_read_u32((const uint8_t *)program->data + at + FILE_ALIGNMENT);
    uint32_t start = round_up((uint32_t)program->size, alignment);
    uint8_t *bytes = kwr_alloc(engine, start + MOST_SECTION_BYTES, 1);
    if (!bytes) return KWR_ERR_MEMORY;
    memcpy(bytes, program->data, program->size);

    uint8_t *header = bytes + at;
    uint32_t address = round_up(kwr_read_u32(header + IMAGE_SIZE), PAGE_BYTES);
    uint32_t size = put_resources(bytes + start, address, game, icon);
    uint32_t stored = round_up(size, alignment);

    uint8_t *section = header + end_of_sections(header);
    const uint32_t fields[] = {size, address, stored, start, 0, 0, 0, READABLE_DATA};
    memcpy(section, ".rsrc\0\0", 8);
    for (size_t i = 0; i < KWR_COUNT(fields); i++) kwr_write_u32(section + 8 + 4 * i, fields[i]);

    kwr_write_u16(header + SECTION_COUNT, (uint16_t)(kwr_read_u16(header + SECTION_COUNT) + 1));
    kwr_write_u32(header + DATA_SIZE, kwr_read_u32(header + DATA_SIZE) + stored);
    kwr_write_u32(header + IMAGE_SIZE, round_up(address + size, PAGE_BYTES));
    kwr_write_u32(header + RESOURCE_TABLE, address);
    kwr_write_u32(header + RESOURCE_TABLE + 4, size);
    kwr_write_u16(header + SUBSYSTEM, WINDOWS_GUI);

    kwr_free(engine, program->data);
    *program = (kwr_bytes){(char *)bytes, start + stored};
    return KWR_OK;
}
