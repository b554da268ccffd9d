#include "formats/map/tree/words.h"

#include "base/text.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#define MOST_DIGITS 40

int kwr_word_index(const char *words, const char *word) {
    for (int index = 0; *words; index++) {
        const char *rest = word;
        while (*rest && *rest == *words && *rest != ' ') rest++, words++;
        if (!*rest && (*words == ' ' || !*words)) return index;
        while (*words && *words++ != ' ') continue;
    }
    return -1;
}

static const char *skip_space(const char *text) { return text + strspn(text, " \t\r\n"); }

static const char *scan_exponent(const char *text, int64_t *exponent) {
    if (*text != 'e' && *text != 'E') return text;
    const char *at = text + 1 + (text[1] == '-' || text[1] == '+');
    if (!kwr_is_digit(*at)) return text;
    int64_t value = 0;
    for (; kwr_is_digit(*at); at++)
        if (value < 100000) value = value * 10 + (*at - '0');
    *exponent += text[1] == '-' ? -value : value;
    return at;
}

/* strtod rounds best, but wants the locale's decimal point. So it gets 1.25 as 125e-2. */
const char *kwr_scan_number(const char *text, double *out) {
    text = skip_space(text);
    bool negative = *text == '-', fraction = false, any = false;
    text += negative || *text == '+';
    char digits[MOST_DIGITS + 24] = "0";
    size_t length = 1;
    int64_t exponent = 0;
    for (; kwr_is_digit(*text) || (*text == '.' && !fraction); text++) {
        if (*text == '.') {
            fraction = true;
            continue;
        }
        any = true;
        if (length == MOST_DIGITS) {
            exponent += !fraction;
            continue;
        }
        if (length > 1 || *text != '0') digits[length++] = *text;
        exponent -= fraction;
    }
    if (!any) return NULL;
    text = scan_exponent(text, &exponent);
    if (exponent) snprintf(digits + length, sizeof digits - length, "e%lld", (long long)exponent);
    double size = strtod(digits, NULL);
    *out = negative ? -size : size;
    return isfinite(size) ? text : NULL;
}

bool kwr_parse_number(const char *text, double *out) {
    const char *end = kwr_scan_number(text, out);
    return end && !*skip_space(end);
}

static void restore_decimal_point(char *text) {
    char *point = text + strspn(text, "-0123456789");
    if (!*point || *point == 'e') return;
    const char *rest = point + strcspn(point, "0123456789");
    *point = '.';
    memmove(point + 1, rest, strlen(rest) + 1);
}

kwr_number_text kwr_print_number(double number) {
    kwr_number_text printed = {"0"};
    double read_back = 0;
    for (int digits = 15; digits <= 17 && read_back != number && isfinite(number); digits++) {
        snprintf(printed.text, sizeof printed.text, "%.*g", digits, number);
        restore_decimal_point(printed.text);
        kwr_parse_number(printed.text, &read_back);
    }
    return printed;
}

int64_t kwr_fixed_of(double number) {
    double scaled = floor(number * KWR_ONE + 0.5);
    if (scaled >= 0x1p63) return INT64_MAX;
    return scaled <= -0x1p63 ? INT64_MIN : (int64_t)scaled;
}

uint8_t kwr_byte_of(double share) { return (uint8_t)(fmin(fmax(share, 0), 1) * 255 + 0.5); }

bool kwr_parse_hex_color(const char *digits, kwr_color *out) {
    size_t length = strspn(digits, "0123456789abcdefABCDEF");
    if (digits[length] || (length != 3 && length != 6 && length != 8)) return false;
    kwr_color color = (kwr_color)strtoul(digits, NULL, 16);
    if (length == 3) color = ((color & 0xf00) << 8 | (color & 0xf0) << 4 | (color & 0xf)) * 0x11;
    *out = length == 8 ? color : color | 0xff000000;
    return true;
}

kwr_field_type kwr_tiled_field(const char *name) {
    /* The fields of objects, of which a map can have very many. */
    if (kwr_word_index("name type value properties", name) >= 0) return KWR_FIELD_OTHER;
    static const char numbers[] =
        "x y id width height gid rotation opacity tileid duration probability tile tilewidth "
        "tileheight firstgid margin spacing tilecount columns imagewidth imageheight offsetx "
        "offsety parallaxx parallaxy parallaxoriginx parallaxoriginy hexsidelength skewx skewy "
        "nextlayerid nextobjectid compressionlevel pixelsize startx starty";
    static const char flags[] =
        "visible locked infinite repeatx repeaty wrap bold italic underline strikeout kerning "
        "hflip vflip dflip rotate preferuntransformed point ellipse capsule";
    static const char others[] =
        "class polygon polyline text template  propertytype image "
        "objectgroup animation terrain wangid source color data encoding compression chunks "
        "objects draworder layers mode tintcolor transparentcolor trans format version "
        "tiledversion orientation renderorder staggeraxis staggerindex backgroundcolor tilesets "
        "tiles tileoffset grid objectalignment tilerendersize fillmode transformations wangsets "
        "terrains propertytypes tileproperties tilepropertytypes editorsettings";
    if (kwr_word_index(numbers, name) >= 0) return KWR_FIELD_NUMBER;
    if (kwr_word_index(flags, name) >= 0) return KWR_FIELD_FLAG;
    return kwr_word_index(others, name) >= 0 ? KWR_FIELD_OTHER : KWR_FIELD_UNKNOWN;
}
