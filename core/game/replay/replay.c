#include "game/replay.h"

#include "base/text.h"
#include "game/input/input.h"

void kwr_replay_free(kwr_engine *engine, kwr_replay *replay) {
    kwr_records_free(engine, &replay->save);
    kwr_free(engine, replay->changes.items);
    *replay = (kwr_replay){0};
}

kwr_status kwr_replay_set_save(kwr_engine *engine, kwr_replay *replay, const kwr_records *save) {
    return kwr_records_import(engine, &replay->save, save) ? KWR_OK : KWR_ERR_MEMORY;
}

kwr_input kwr_input_at_rest(const kwr_input *input, uint32_t pads) {
    kwr_input rest;
    kwr_input_tidy(NULL, &rest);
    for (uint32_t i = 0; i < KWR_PADS; i++) rest.pads[i].connected = pads >> i & 1;
    if (input) {
        rest.mouse.x = input->mouse.x;
        rest.mouse.y = input->mouse.y;
        rest.host = input->host;
        memcpy(rest.button_keys, input->button_keys, sizeof rest.button_keys);
    }
    return rest;
}

static uint32_t connected_pads(const kwr_input *input) {
    uint32_t pads = 0;
    for (uint32_t i = 0; i < KWR_PADS; i++) pads |= (uint32_t)input->pads[i].connected << i;
    return pads;
}

kwr_input kwr_replay_input(const kwr_replay *replay, uint64_t step) {
    uint32_t low = 0, high = replay->changes.count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (replay->changes.items[middle].step <= step) low = middle + 1;
        else high = middle;
    }
    if (low == 0) return kwr_input_at_rest(NULL, KWR_REPLAY_FIRST_PADS);
    const kwr_input_change *change = &replay->changes.items[low - 1];
    if (step >= replay->length)
        return kwr_input_at_rest(&change->input, connected_pads(&change->input));
    kwr_input input = change->input;
    if (step == change->step) return input;

    /* These happen once. */
    input.mouse.wheel = 0;
    memset(input.text, 0, sizeof input.text);
    input.menu_item = 0;
    input.quitting = false;
    return input;
}

kwr_status kwr_replay_append(kwr_engine *engine, kwr_replay *replay, const kwr_input *input) {
    KWR_TRY(
        kwr_check_range(engine, "a replay's length", replay->length + 1, 1, KWR_REPLAY_MAX_STEPS));
    if (!KWR_RESERVE(engine, replay->changes, 1)) return KWR_ERR_MEMORY;
    kwr_input_change *change = &replay->changes.items[replay->changes.count];
    change->step = replay->length++;
    kwr_input_tidy(input, &change->input);
    kwr_input last = kwr_replay_input(replay, change->step), held;
    kwr_input_tidy(&last, &held);
    if (memcmp((const uint8_t *)&held, (const uint8_t *)&change->input, sizeof held) != 0)
        replay->changes.count++;
    return KWR_OK;
}

void kwr_replay_truncate(kwr_replay *replay, uint32_t length) {
    if (length < replay->length) replay->length = length;
    while (replay->changes.count && replay->changes.items[replay->changes.count - 1].step >= length)
        replay->changes.count--;
}

typedef struct printer {
    kwr_engine *engine;
    KWR_ARRAY(char) text;
    bool failed;
} printer;

KWR_PRINTF(2, 3) static void print(printer *out, const char *format, ...) {
    enum { LONGEST_PIECE = 64 };
    if (out->failed || !KWR_RESERVE(out->engine, out->text, LONGEST_PIECE)) {
        out->failed = true;
        return;
    }
    va_list arguments;
    va_start(arguments, format);
    out->text.count +=
        (uint32_t)kwr_vformat(out->text.items + out->text.count, LONGEST_PIECE, format, arguments);
    va_end(arguments);
}

static void print_pad(printer *out, const kwr_pad *pad, int index) {
    char prefix[8] = "";
    if (index) kwr_format_text(prefix, sizeof prefix, "pad%d.", index + 1);
    for (unsigned bit = 1; bit <= pad->buttons; bit <<= 1)
        if (pad->buttons & bit) print(out, " %s%s", prefix, kwr_button_name((kwr_button)bit));
    if (pad->left.x || pad->left.y)
        print(out, " %sleft_stick=%d,%d", prefix, pad->left.x, pad->left.y);
    if (pad->right.x || pad->right.y)
        print(out, " %sright_stick=%d,%d", prefix, pad->right.x, pad->right.y);
}

static void print_connected(printer *out, uint32_t pads) {
    const char *lead = " pads=";
    if (!pads) print(out, "%snone", lead);
    for (int i = 0; i < KWR_PADS; i++) {
        if (!(pads >> i & 1)) continue;
        print(out, "%s%d", lead, i + 1);
        lead = ",";
    }
}

static void print_host(printer *out, unsigned flags) {
    const char *lead = " host=";
    if (!flags) print(out, "%snone", lead);
    for (unsigned flag = 1; flag <= flags; flag <<= 1) {
        if (!(flags & flag)) continue;
        print(out, "%s%s", lead, kwr_host_flag_name(flag));
        lead = ",";
    }
}

static void print_button_keys(printer *out, const kwr_input *input) {
    const char *lead = " keys=";
    if (!kwr_input_has_own_keys(input)) print(out, "%sdefault", lead);
    for (int i = 0; i < KWR_BUTTONS; i++) {
        if (!input->button_keys[i]) continue;
        print(out, "%s%s:%s", lead, kwr_button_name((kwr_button)(1U << i)),
              kwr_key_name((kwr_key)input->button_keys[i]));
        lead = ",";
    }
}

static void print_text(printer *out, const char *text) {
    print(out, " text=");
    for (; *text; text++) {
        if (strchr(" #%", *text)) print(out, "%%%02x", (uint8_t)*text);
        else print(out, "%c", *text);
    }
}

static void print_change(printer *out, const kwr_input_change *change, const kwr_input *before) {
    const kwr_input *input = &change->input;
    const kwr_mouse *mouse = &input->mouse;
    print(out, "%u", (unsigned)change->step);
    if (connected_pads(input) != connected_pads(before))
        print_connected(out, connected_pads(input));
    if (input->host != before->host) print_host(out, input->host);
    if (memcmp(input->button_keys, before->button_keys, KWR_BUTTONS) != 0)
        print_button_keys(out, input);

    for (int i = 0; i < KWR_PADS; i++) print_pad(out, &input->pads[i], i);
    for (kwr_key key = KWR_KEY_A; key < KWR_KEY_CTRL; key++)
        if (kwr_input_get_key(input, key)) print(out, " key.%s", kwr_key_name(key));
    if (mouse->x != before->mouse.x || mouse->y != before->mouse.y)
        print(out, " mouse=%d,%d", mouse->x, mouse->y);
    for (unsigned bit = 1; bit <= mouse->buttons; bit <<= 1)
        if (mouse->buttons & bit)
            print(out, " mouse.%s", kwr_mouse_button_name((kwr_mouse_button)bit));
    if (mouse->wheel) print(out, " wheel=%d", mouse->wheel);
    for (int i = 0; i < KWR_TOUCHES; i++)
        if (input->touches[i].down)
            print(out, " touch%d=%d,%d", i + 1, input->touches[i].x, input->touches[i].y);

    if (input->text[0]) print_text(out, input->text);
    if (input->menu_item) print(out, " menu=%d", input->menu_item);
    if (input->quitting) print(out, " quit");
    print(out, "\n");
}

static void print_record(printer *out, const kwr_record *record) {
    enum { SAVE_BYTES_A_LINE = 32 };
    for (const char *at = record->name; *at; at++)
        print(out, "%s%02x%s", at == record->name ? "record " : "", (uint8_t)*at,
              at[1] ? "" : "\n");
    const kwr_span save = record->contents;
    for (size_t i = 0; i < save.size; i++) {
        bool ends_line = (i + 1) % SAVE_BYTES_A_LINE == 0 || i + 1 == save.size;
        print(out, "%s%02x%s", i % SAVE_BYTES_A_LINE ? "" : "save ", save.bytes[i],
              ends_line ? "\n" : "");
    }
}

kwr_status kwr_replay_print(kwr_engine *engine, const kwr_replay *replay, char **text,
                            size_t *size) {
    printer out = {.engine = engine};
    print(&out, "kawara replay %d\nseed %llu\n", KWR_REPLAY_VERSION,
          (unsigned long long)replay->seed);
    if (replay->date > 0) print(&out, "date %llu\n", (unsigned long long)replay->date);
    KWR_EACH_RECORD(record, &replay->save) print_record(&out, record);
    const kwr_input first = kwr_input_at_rest(NULL, KWR_REPLAY_FIRST_PADS);
    for (uint32_t i = 0; i < replay->changes.count; i++)
        print_change(&out, &replay->changes.items[i],
                     i ? &replay->changes.items[i - 1].input : &first);
    print(&out, "%u end\n", (unsigned)replay->length);
    if (out.failed) kwr_free(engine, out.text.items);
    *text = out.failed ? NULL : out.text.items;
    *size = out.failed ? 0 : out.text.count;
    return out.failed ? KWR_ERR_MEMORY : KWR_OK;
}
