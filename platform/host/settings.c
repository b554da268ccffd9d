#include "platform/host/settings.h"

#include "platform/host/arguments.h"

#include <kawara/host.h>
#include <stddef.h>
#include <stdio.h>
#include <string.h>

enum { MOST_BYTES = 4096, LONGEST_WORD = 24 };

static const char *const levels[] = {"0", "1", "2", "3", "4", "5", "6", "7", "8", "9", "10", NULL};
static const char *const switches[] = {"off", "on", NULL};
static const char *const scalings[] = {"whole", "fit", "stretch", NULL};

static const struct simple_setting {
    const char *name;
    size_t offset;
    const char *const *values;
} simple_settings[] = {
    {"volume", offsetof(kwr_player_settings, volume), levels},
    {"music", offsetof(kwr_player_settings, music), levels},
    {"effects", offsetof(kwr_player_settings, effects), levels},
    {"full_screen", offsetof(kwr_player_settings, full_screen), switches},
    {"scaling", offsetof(kwr_player_settings, scaling), scalings},
    {"rumble", offsetof(kwr_player_settings, rumble), switches},
};

static kwr_button button_at(int bit) { return (kwr_button)(1U << bit); }

/* -1 if there is none. */
static int bit_named(const char *name) {
    for (int bit = 0; bit < KWR_BUTTONS; bit++)
        if (button_at(bit) == kwr_button_named(name)) return bit;
    return -1;
}

kwr_player_settings kwr_default_player_settings(void) {
    kwr_player_settings settings = {KWR_FULL_VOLUME, KWR_FULL_VOLUME, KWR_FULL_VOLUME, .rumble = 1};
    for (int bit = 0; bit < KWR_BUTTONS; bit++) {
        settings.keys[bit] = (uint8_t)kwr_input_button_key(NULL, button_at(bit));
        settings.buttons[bit] = (uint8_t)bit;
    }
    return settings;
}

void kwr_bind(uint8_t sources[KWR_BUTTONS], int button, uint8_t source) {
    uint8_t *other = memchr(sources, source, KWR_BUTTONS);
    if (other) *other = sources[button];
    sources[button] = source;
}

bool kwr_key_can_be_bound(kwr_key key) {
    bool is_function_key = key >= KWR_KEY_F1 && key < KWR_KEY_F1 + 12;
    return key < KWR_KEY_CTRL && kwr_key_name(key) && key != KWR_KEY_ESCAPE && !is_function_key;
}

void kwr_remap(const kwr_player_settings *settings, kwr_input *input) {
    memcpy(input->button_keys, settings->keys, KWR_BUTTONS);
    for (kwr_pad *pad = input->pads; pad < input->pads + KWR_PADS; pad++) {
        unsigned real = pad->buttons;
        pad->buttons = 0;
        for (int bit = 0; real && bit < KWR_BUTTONS; bit++)
            pad->buttons |= (uint16_t)((real >> settings->buttons[bit] & 1) << bit);
    }
}

/* Squared, as equal steps of gain would all be heard at the quiet end. */
kwr_fixed kwr_gain_of(const kwr_player_settings *settings, uint8_t volume) {
    const int64_t level = (int64_t)settings->volume * volume;
    const int64_t full = (int64_t)KWR_FULL_VOLUME * KWR_FULL_VOLUME;
    return (kwr_fixed)(KWR_ONE * level * level / (full * full));
}

static bool read_simple(kwr_player_settings *settings, const char *name, const char *value) {
    for (size_t i = 0; i < KWR_COUNT(simple_settings); i++) {
        const struct simple_setting *setting = &simple_settings[i];
        for (uint8_t choice = 0; !strcmp(name, setting->name) && setting->values[choice];
             choice++) {
            if (strcmp(value, setting->values[choice]) != 0) continue;
            ((uint8_t *)settings)[setting->offset] = choice;
            return true;
        }
    }
    return false;
}

static bool read_line(kwr_player_settings *settings, const char *line) {
    char name[LONGEST_WORD], value[LONGEST_WORD], source[LONGEST_WORD];
    int words = sscanf(line, "%23s %23s %23s", name, value, source);
    if (words < 3) return words < 1 || (words == 2 && read_simple(settings, name, value));

    int button = bit_named(value);
    if (button < 0) return false;
    if (!strcmp(name, "button") && bit_named(source) >= 0)
        kwr_bind(settings->buttons, button, (uint8_t)bit_named(source));
    else if (!strcmp(name, "key") && kwr_key_can_be_bound(kwr_key_named(source)))
        kwr_bind(settings->keys, button, (uint8_t)kwr_key_named(source));
    else if (!strcmp(name, "key") && !strcmp(source, "none")) settings->keys[button] = KWR_KEY_NONE;
    else return false;
    return true;
}

static bool read_file(const char *path, char text[MOST_BYTES]) {
    const kwr_files_desc disk = kwr_disk_files();
    void *file = NULL;
    uint64_t size = 0;
    const char *why = "it cannot be read";
    kwr_status status = disk.open(disk.user, path, &file, &size, &why);
    if (status == KWR_OK) {
        if (size >= MOST_BYTES) why = "it is too large for a file of settings";
        status = size < MOST_BYTES ? disk.read(disk.user, file, 0, text, (size_t)size, &why)
                                   : KWR_ERR_LIMIT;
        disk.close(disk.user, file);
    }

    if (status == KWR_OK) text[size] = '\0';
    else if (status != KWR_ERR_MISSING) kwr_complain("warning: %s: %s", path, why);
    return status == KWR_OK;
}

void kwr_player_settings_read(kwr_player_settings *settings, const char *path) {
    char text[MOST_BYTES];
    if (!read_file(path, text)) return;

    char *next = text + (strncmp(text, "\xef\xbb\xbf", 3) == 0 ? 3 : 0);
    for (int number = 1; next; number++) {
        const char *line = next;
        next = strchr(next, '\n');
        if (next) *next++ = '\0';
        if (!read_line(settings, line))
            kwr_complain("warning: %s:%d: this is no setting, and is left out", path, number);
    }
}

const char *kwr_player_settings_write(const kwr_player_settings *settings, const char *path) {
    char text[MOST_BYTES];
    size_t length = 0;
    for (size_t i = 0; i < KWR_COUNT(simple_settings); i++) {
        const struct simple_setting *setting = &simple_settings[i];
        length += (size_t)snprintf(text + length, sizeof text - length, "%s %s\n", setting->name,
                                   setting->values[((const uint8_t *)settings)[setting->offset]]);
    }

    for (int bit = 0; bit < KWR_BUTTONS; bit++) {
        const char *button = kwr_button_name(button_at(bit));
        const char *key = kwr_key_name((kwr_key)settings->keys[bit]);
        length += (size_t)snprintf(text + length, sizeof text - length, "key %s %s\nbutton %s %s\n",
                                   button, key ? key : "none", button,
                                   kwr_button_name(button_at(settings->buttons[bit])));
    }
    return kwr_host_write_file(path, text, length);
}
