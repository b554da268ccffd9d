#include "base/text.h"
#include "game/input/input.h"
#include "game/replay.h"

#include <errno.h>
#include <stdlib.h>

#define HEXADECIMAL_DIGITS "0123456789abcdefABCDEF"
enum { LONGEST_NAME = 24 };

typedef struct parser {
    kwr_engine *engine;
    kwr_replay *replay;
    char *rest; /* Of the line. */
    uint32_t pads;
    bool has_steps, ended;
    /* The record that `save` lines add to: at first the main one. */
    char name[KWR_RECORD_NAME_MAX + 1];
    KWR_ARRAY(uint8_t) contents;
} parser;

#define FAIL(reader, ...) kwr_fail((reader)->engine, KWR_ERR_FORMAT, __VA_ARGS__)

static char *next_word(parser *reader) {
    static const char spaces[] = " \t\r";
    char *word = reader->rest + strspn(reader->rest, spaces);
    if (!*word) return NULL;
    reader->rest = word + strcspn(word, spaces);
    if (*reader->rest) *reader->rest++ = '\0';
    return word;
}

/* What follows the prefix, or NULL if the word has another. */
static const char *after(const char *word, const char *prefix) {
    size_t length = strlen(prefix);
    return strncmp(word, prefix, length) == 0 ? word + length : NULL;
}

static bool read_count(const char *text, uint64_t *out) {
    char *end = NULL;
    if (!text || !kwr_is_digit(*text)) return false;
    errno = 0;
    *out = strtoull(text, &end, 10);
    return !*end && !errno;
}

static uint8_t hexadecimal_pair(const char *digits) {
    const char pair[] = {digits[0], digits[1], '\0'};
    return (uint8_t)strtoul(pair, NULL, 16);
}

/* `count` numbers with commas between them. */
static kwr_status read_numbers(parser *reader, const char *word, const char *text, int16_t *first,
                               int16_t *second) {
    int16_t *const places[] = {first, second};
    for (int i = 0, count = second ? 2 : 1; i < count; i++) {
        char *end = NULL;
        long value = strtol(text, &end, 10);
        if (end == text || *end != (i + 1 < count ? ',' : '\0') || value < INT16_MIN ||
            value > INT16_MAX)
            return FAIL(reader, "'%s' needs %s from %d to %d", word,
                        second ? "two whole numbers, X,Y," : "a whole number", INT16_MIN,
                        INT16_MAX);
        *places[i] = (int16_t)value;
        text = end + 1;
    }
    return KWR_OK;
}

static kwr_status read_pads(parser *reader, const char *word, const char *list) {
    reader->pads = 0;
    if (strcmp(list, "none") == 0) return KWR_OK;
    for (;; list += 2) {
        if (list[0] < '1' || list[0] >= '1' + KWR_PADS || (list[1] && list[1] != ','))
            return FAIL(reader, "'%s' should list pads from 1 to %d, or say none", word, KWR_PADS);
        reader->pads |= 1U << (list[0] - '1');
        if (!list[1]) return KWR_OK;
    }
}

/* The index in a word such as "pad2.left" or "touch1=5,5", which `text` then steps past. */
static int take_index(const char **text, const char *prefix, int count, char separator) {
    const char *rest = after(*text, prefix);
    if (!rest || rest[0] < '1' || rest[0] >= '1' + count || rest[1] != separator) return -1;
    *text = rest + 2;
    return rest[0] - '1';
}

static kwr_status read_pad_word(parser *reader, const char *word, kwr_input *input) {
    const char *name = word;
    kwr_pad *pad = &input->pads[kwr_max(take_index(&name, "pad", KWR_PADS, '.'), 0)];
    const char *left = after(name, "left_stick="), *right = after(name, "right_stick=");
    if (left) return read_numbers(reader, word, left, &pad->left.x, &pad->left.y);
    if (right) return read_numbers(reader, word, right, &pad->right.x, &pad->right.y);
    if (!kwr_button_named(name))
        return FAIL(reader, "'%s' is no button, key.NAME, mouse.BUTTON or other input", word);
    pad->buttons |= (uint16_t)kwr_button_named(name);
    return KWR_OK;
}

static kwr_status read_key(parser *reader, const char *name, kwr_input *input) {
    kwr_key key = kwr_key_named(name);
    if (!key) return FAIL(reader, "no key is named '%s'", name);
    kwr_input_set_key(input, key < KWR_KEY_CTRL ? key : key - KWR_KEY_CTRL + KWR_KEY_LEFT_CTRL,
                      true);
    return KWR_OK;
}

/* Copies a list's next name, which ends at one of `ends`, and steps past that. */
static void take_name(const char **list, const char *ends, char name[LONGEST_NAME]) {
    size_t length = strcspn(*list, ends);
    kwr_format_text(name, LONGEST_NAME, "%.*s", (int)length, *list);
    *list += length + ((*list)[length] != '\0');
}

static kwr_status read_host(parser *reader, const char *word, const char *list, kwr_input *input) {
    input->host = 0;
    if (strcmp(list, "none") == 0) return KWR_OK;
    do {
        char name[LONGEST_NAME];
        take_name(&list, ",", name);
        if (!kwr_host_flag_named(name))
            return FAIL(reader, "'%s' should list away, full_screen and menu, or say none", word);
        input->host |= (uint8_t)kwr_host_flag_named(name);
    } while (*list);
    return KWR_OK;
}

static kwr_status read_button_keys(parser *reader, const char *list, kwr_input *input) {
    memset(input->button_keys, 0, sizeof input->button_keys);
    if (strcmp(list, "default") == 0) return KWR_OK;
    do {
        char button_name[LONGEST_NAME], key_name[LONGEST_NAME];
        take_name(&list, ":", button_name);
        take_name(&list, ",", key_name);
        kwr_button button = kwr_button_named(button_name);
        kwr_key key = kwr_key_named(key_name);
        if (!button || !key || key >= KWR_KEY_CTRL)
            return FAIL(reader, "'keys=' lists BUTTON:KEY or says default, not '%s:%s'",
                        button_name, key_name);
        input->button_keys[kwr_lowest_bit(button)] = (uint8_t)key;
    } while (*list);
    return KWR_OK;
}

static kwr_status read_text(parser *reader, const char *word, const char *text, kwr_input *input) {
    char decoded[KWR_TYPED_BYTES] = "";
    size_t length = 0;
    for (; *text; text++, length++) {
        if (length + 1 == sizeof decoded)
            return FAIL(reader, "a step has at most %d bytes of text", KWR_TYPED_BYTES - 1);
        decoded[length] = *text;
        if (*text != '%') continue;
        if (strspn(text + 1, HEXADECIMAL_DIGITS) < 2)
            return FAIL(reader, "in '%s', %% needs two hexadecimal digits", word);
        decoded[length] = (char)hexadecimal_pair(text + 1);
        text += 2;
    }

    input->text[0] = '\0';
    kwr_input_add_text(input, decoded);
    return strlen(input->text) == length
               ? KWR_OK
               : FAIL(reader, "'text=' takes UTF-8 with no control characters");
}

static kwr_status read_menu_item(parser *reader, const char *number, kwr_input *input) {
    uint64_t item = 0;
    if (!read_count(number, &item) || item < 1 || item > KWR_MENU_ITEMS)
        return FAIL(reader, "'menu=' needs an item from 1 to %d", KWR_MENU_ITEMS);
    input->menu_item = (uint8_t)item;
    return KWR_OK;
}

static kwr_status read_word(parser *reader, const char *word, kwr_input *input) {
    const char *host = after(word, "host="), *keys = after(word, "keys=");
    const char *text = after(word, "text="), *item = after(word, "menu=");
    if (host) return read_host(reader, word, host, input);
    if (keys) return read_button_keys(reader, keys, input);
    if (text) return read_text(reader, word, text, input);
    if (item) return read_menu_item(reader, item, input);
    if (strcmp(word, "quit") == 0) {
        input->quitting = true;
        return KWR_OK;
    }

    const char *key = after(word, "key."), *click = after(word, "mouse.");
    const char *place = after(word, "mouse="), *wheel = after(word, "wheel=");
    const char *pads = after(word, "pads="), *touch = word;
    int finger = take_index(&touch, "touch", KWR_TOUCHES, '=');
    if (key) return read_key(reader, key, input);
    if (place) return read_numbers(reader, word, place, &input->mouse.x, &input->mouse.y);
    if (wheel) return read_numbers(reader, word, wheel, &input->mouse.wheel, NULL);
    if (pads) return read_pads(reader, word, pads);
    if (click) {
        kwr_mouse_button button = kwr_mouse_button_named(click);
        input->mouse.buttons |= (uint8_t)button;
        return button ? KWR_OK
                      : FAIL(reader, "a mouse has left, right and middle, not '%s'", click);
    }
    if (finger < 0) return read_pad_word(reader, word, input);
    input->touches[finger].down = true;
    return read_numbers(reader, word, touch, &input->touches[finger].x, &input->touches[finger].y);
}

static kwr_status read_step_number(parser *reader, const char *word, uint32_t *out) {
    uint64_t step = 0, last = reader->has_steps ? reader->replay->length - 1 : 0;
    bool relative = word[0] == '+';
    if (!read_count(word + relative, &step))
        return FAIL(reader, "a line begins with a step number, not '%s'", word);
    if (step > KWR_REPLAY_MAX_STEPS || step + (relative ? last : 0) > KWR_REPLAY_MAX_STEPS)
        return kwr_fail(reader->engine, KWR_ERR_LIMIT, "step %s is past the limit of %u", word,
                        KWR_REPLAY_MAX_STEPS);
    step += relative ? last : 0;
    if (reader->has_steps && step <= last)
        return FAIL(reader, "step %u does not come after step %u", (unsigned)step, (unsigned)last);
    *out = (uint32_t)step;
    return KWR_OK;
}

static kwr_status read_step(parser *reader, const char *number) {
    kwr_replay *replay = reader->replay;
    uint32_t step = 0, count = replay->changes.count;
    KWR_TRY(read_step_number(reader, number, &step));
    const char *word = next_word(reader);
    reader->has_steps = true;
    reader->ended = word && strcmp(word, "end") == 0;
    replay->length = step + !reader->ended;
    if (reader->ended) return KWR_OK;

    /* Steps count from zero, so only the end can be at the limit itself. */
    if (replay->length > KWR_REPLAY_MAX_STEPS)
        return kwr_fail(reader->engine, KWR_ERR_LIMIT, "step %u is past the limit of %u steps",
                        (unsigned)step, KWR_REPLAY_MAX_STEPS);

    kwr_input input = kwr_input_at_rest(count ? &replay->changes.items[count - 1].input : NULL, 0);
    for (; word; word = next_word(reader)) KWR_TRY(read_word(reader, word, &input));
    for (uint32_t i = 0; i < KWR_PADS; i++) input.pads[i].connected = reader->pads >> i & 1;
    if (!KWR_RESERVE(reader->engine, replay->changes, 1)) return KWR_ERR_MEMORY;
    kwr_input_change *change = &replay->changes.items[replay->changes.count++];
    change->step = step;
    kwr_input_tidy(&input, &change->input);
    for (uint32_t i = 0; i < KWR_PADS; i++)
        reader->pads |= (uint32_t)change->input.pads[i].connected << i;
    return KWR_OK;
}

/* Adds them to the reader's contents. */
static kwr_status read_hexadecimal(parser *reader, const char *keyword) {
    const char *digits = next_word(reader);
    size_t length = digits ? strlen(digits) : 0;
    if (!length || length % 2 || strspn(digits, HEXADECIMAL_DIGITS) != length)
        return FAIL(reader, "'%s' needs pairs of hexadecimal digits", keyword);
    for (; *digits; digits += 2) {
        if (!KWR_RESERVE(reader->engine, reader->contents, 1)) return KWR_ERR_MEMORY;
        reader->contents.items[reader->contents.count++] = hexadecimal_pair(digits);
    }
    return KWR_OK;
}

static kwr_status end_record(parser *reader) {
    const kwr_span contents = {reader->contents.items, reader->contents.count};
    reader->contents.count = 0;
    if (!reader->name[0] && !contents.size) return KWR_OK;
    return kwr_records_write(reader->engine, &reader->replay->save, reader->name, contents, 0)
               ? KWR_OK
               : KWR_ERR_MEMORY;
}

static kwr_status read_record(parser *reader) {
    KWR_TRY(end_record(reader));
    KWR_TRY(read_hexadecimal(reader, "record"));
    uint32_t length = reader->contents.count;
    if (length > KWR_RECORD_NAME_MAX || memchr(reader->contents.items, 0, length))
        return FAIL(reader, "the name of a record has 1 to %d bytes, none of them zero",
                    KWR_RECORD_NAME_MAX);

    /* In order, as we write them, so that a long list takes no longer than it must. */
    char before[sizeof reader->name];
    memcpy(before, reader->name, sizeof before);
    memcpy(reader->name, reader->contents.items, length);
    reader->name[length] = '\0';
    reader->contents.count = 0;
    return strcmp(before, reader->name) < 0 ? KWR_OK
                                            : FAIL(reader, "records come in order of name");
}

static kwr_status read_date(parser *reader) {
    uint64_t date = 0;
    if (!read_count(next_word(reader), &date) || date > INT64_MAX)
        return FAIL(reader, "'date' needs a whole number of seconds since 1970");
    reader->replay->date = (int64_t)date;
    return KWR_OK;
}

static kwr_status read_version(parser *reader) {
    const char *what = next_word(reader);
    uint64_t version = 0;
    if (!what || strcmp(what, "replay") != 0 || !read_count(next_word(reader), &version))
        return FAIL(reader, "the first line should be 'kawara replay %d'", KWR_REPLAY_VERSION);
    if (version > KWR_REPLAY_VERSION)
        return FAIL(reader,
                    "this replay has version %llu and needs a newer Kawara; this one reads %d",
                    (unsigned long long)version, KWR_REPLAY_VERSION);
    return KWR_OK;
}

static kwr_status read_seed(parser *reader) {
    return read_count(next_word(reader), &reader->replay->seed)
               ? KWR_OK
               : FAIL(reader, "'seed' needs a whole number of up to 64 bits");
}

static kwr_status read_line(parser *reader) {
    reader->rest[strcspn(reader->rest, "#")] = '\0';
    const char *word = next_word(reader);
    if (!word) return KWR_OK;
    if (reader->ended) return FAIL(reader, "'%s' comes after the end", word);
    KWR_TRY(reader->has_steps             ? read_step(reader, word)
            : strcmp(word, "kawara") == 0 ? read_version(reader)
            : strcmp(word, "seed") == 0   ? read_seed(reader)
            : strcmp(word, "save") == 0   ? read_hexadecimal(reader, word)
            : strcmp(word, "record") == 0 ? read_record(reader)
            : strcmp(word, "date") == 0   ? read_date(reader)
                                          : read_step(reader, word));
    word = next_word(reader);
    return word ? FAIL(reader, "'%s' is one word too many", word) : KWR_OK;
}

kwr_status kwr_replay_parse(kwr_engine *engine, const char *name, const char *text, size_t size,
                            kwr_replay *out) {
    *out = (kwr_replay){0};
    if (memchr(text, '\0', size))
        return kwr_fail(engine, KWR_ERR_FORMAT, "%s: a replay is text in UTF-8, and this is not",
                        name);
    char *copy = kwr_alloc(engine, size + 1, 1);
    if (!copy) return KWR_ERR_MEMORY;
    memcpy(copy, text, size);

    parser reader = {.engine = engine, .replay = out, .pads = KWR_REPLAY_FIRST_PADS};
    kwr_status status = KWR_OK;
    char *line = copy + (after(copy, "\xef\xbb\xbf") ? 3 : 0);
    for (unsigned number = 1; line && status == KWR_OK; number++) {
        reader.rest = line;
        line = strchr(line, '\n');
        if (line) *line++ = '\0';
        status = read_line(&reader);
        if (status != KWR_OK) kwr_set_message(engine, "%s:%u: %s", name, number, engine->message);
    }
    if (status == KWR_OK) status = end_record(&reader);
    kwr_free(engine, reader.contents.items);
    kwr_free(engine, copy);
    if (status != KWR_OK) kwr_replay_free(engine, out);
    return status;
}
