#include "tools/conformance/phaser_member.h"

#include <ctype.h>
#include <math.h>
#include <stdio.h>

enum { FRAME = 24, CORNERS = 32, ORIGIN = 36, TINT_MODE = 38, CREATION = 39, SCROLL = 40 };
/* An ease's code here is one more than its kwr_ease. */
enum { NO_EASE = 0, GRAVITY = 100 };

/* Our corner for each of Phaser's words. */
static const int corner_of_word[4] = {2, 0, 3, 1};

int64_t in_units(double value, double unit, int64_t limit) {
    return llround(fmin(fmax(value * unit, (double)-limit), (double)limit));
}

bool phaser_ease(const char *name, kwr_ease *out) {
    static const char *const powers[] = {"Linear", "Quad", "Cubic", "Quart", "Quint"};
    static const char *const forms[][2] = {{"", ""},
                                           {"", "_out"},
                                           {".easeOut", "_out"},
                                           {".easeIn", "_in"},
                                           {".easeInOut", "_in_out"}};
    if (!strncmp(name, "Power", 5) && name[5] >= '0' && name[5] <= '4' && !name[6])
        name = powers[name[5] - '0'];
    int length = (int)strcspn(name, ".");
    for (size_t form = 0; form < KWR_COUNT(forms); form++) {
        if (!isupper((unsigned char)name[0]) || strcmp(name + length, forms[form][0]) != 0)
            continue;
        char ours[32];
        snprintf(ours, sizeof ours, "%c%.*s%s", tolower(name[0]), length - 1, name + 1,
                 forms[form][1]);
        /* Phaser's tweens have the elastic eases, but its sprite layers do not. */
        for (*out = KWR_EASE_LINEAR; *out < KWR_EASE_ELASTIC_IN; (*out)++)
            if (!strcmp(ours, kwr_ease_name(*out))) return true;
    }
    return false;
}

int phaser_frame_number(kwr_json *json, const phaser_frames *frames, const char *name) {
    int number = 1;
    const cJSON *frame = NULL;
    cJSON_ArrayForEach(frame, frames->atlas_frames) {
        if (!strcmp(name, kwr_json_text(json, frame, "name", ""))) return number;
        number++;
    }
    return 1;
}

typedef struct animated {
    double base, amplitude, duration;
    const char *ease;
    bool yoyo, always_loops;
} animated;

static void pack_channel(kwr_json *json, const cJSON *object, animated value, double *words) {
    const char *name = kwr_json_text(json, object, "ease", value.ease);
    kwr_ease ease = KWR_EASE_LINEAR;
    int code = phaser_ease(name, &ease)  ? (int)ease + 1
               : strcmp(name, "Gravity") ? NO_EASE
                                         : GRAVITY;
    double duration = fabs(kwr_json_number(json, object, "duration", value.duration));
    double cycles = duration > 0 ? kwr_json_number(json, object, "delay", 0) / duration : 0;
    bool loop = value.always_loops || kwr_json_bool(json, object, "loop", true);
    words[0] = value.base;
    words[1] = kwr_json_number(json, object, "amplitude", value.amplitude);
    words[2] = kwr_json_bool(json, object, "yoyo", value.yoyo) ? -duration : duration;
    words[3] = (code + cycles / 2 - floor(cycles / 2)) * (loop ? 1 : -1);
    if (code != GRAVITY) return;
    double factor = kwr_json_number(json, object, "gravityFactor", 1);
    if (factor >= 1) factor = 0;
    else if (factor < -1) factor = -0.999;
    words[1] = floor(kwr_json_number(json, object, "velocity", 0)) + (factor + 1) / 2;
}

/* The newest animation of a name, with the defaults that it gives. */
static animated find_animation(kwr_json *json, const phaser_frames *frames, const char *name) {
    animated found = {1, 0, 0, "Linear", false, true};
    int first = 1 + cJSON_GetArraySize(frames->atlas_frames);
    const cJSON *animation = NULL;
    cJSON_ArrayForEach(animation, frames->animations) {
        int count = cJSON_GetArraySize(kwr_json_array(json, animation, "frames"));
        if (!strcmp(name, kwr_json_text(json, animation, "name", ""))) {
            found.base = first;
            found.amplitude = count;
            found.duration = kwr_json_number(json, animation, "duration", 0);
        }
        first += count;
    }
    return found;
}

static void pack_frame(kwr_json *json, const phaser_frames *frames, const cJSON *config,
                       double *words) {
    const cJSON *animation = cJSON_GetObjectItemCaseSensitive(config, "animation");
    const cJSON *given = animation ? animation : cJSON_GetObjectItemCaseSensitive(config, "frame");
    const cJSON *object = cJSON_IsObject(given) ? given : NULL;
    const cJSON *base = object ? cJSON_GetObjectItemCaseSensitive(object, "base") : given;
    const char *name = cJSON_IsString(base) ? kwr_json_text(json, base, NULL, "") : "";
    animated value = {phaser_frame_number(json, frames, name), 0, 0, "", true, true};
    if (animation) value = find_animation(json, frames, name);
    if (animation && base && cJSON_IsNumber(base)) {
        /* A number that begins an animation stands for it. */
        const cJSON *each = NULL;
        cJSON_ArrayForEach(each, frames->animations) {
            animated other = find_animation(json, frames, kwr_json_text(json, each, "name", ""));
            if (other.base == base->valuedouble) value = other;
        }
        value.base = base->valuedouble;
    }
    pack_channel(json, object, value, words);
    if (!object && !animation) words[2] = 0;
}

static double corner_word(kwr_json *json, const cJSON *config, const char *corner) {
    char tint[32], alpha[32];
    snprintf(tint, sizeof tint, "tint%s", corner);
    snprintf(alpha, sizeof alpha, "alpha%s", corner);
    double opacity = fmin(fmax(kwr_json_number(json, config, alpha, 1), 0), 1);
    return trunc(255 * opacity) * 0x1000000 +
           (double)kwr_json_integer(json, config, tint, 0, KWR_WHITE, KWR_WHITE);
}

phaser_member phaser_pack(kwr_json *json, const phaser_frames *frames, const cJSON *config,
                          double now) {
    static const char *const channels[] = {"x",      "y",     "rotation", "scaleX",
                                           "scaleY", "alpha", NULL,       "tintBlend"};
    static const char *const corners[] = {"BottomLeft", "TopLeft", "BottomRight", "TopRight"};
    phaser_member member = {{0}};
    for (int i = 0; i < 8; i++) {
        if (!channels[i]) continue;
        const cJSON *given = cJSON_GetObjectItemCaseSensitive(config, channels[i]);
        double *words = member.words + 4 * i;
        if (cJSON_IsObject(given))
            pack_channel(json, given,
                         (animated){kwr_json_number(json, given, "base", 0), 0, 0, "", true, false},
                         words);
        else words[0] = kwr_json_number(json, config, channels[i], i < 3 ? 0 : 1);
    }
    pack_frame(json, frames, config, member.words + FRAME);
    for (int i = 0; i < 4; i++) member.words[CORNERS + i] = corner_word(json, config, corners[i]);
    member.words[ORIGIN] = kwr_json_number(json, config, "originX", 0.5);
    member.words[ORIGIN + 1] = kwr_json_number(json, config, "originY", 0.5);
    member.words[TINT_MODE] = kwr_json_number(json, config, "tintMode", 0);
    member.words[CREATION] = kwr_json_number(json, config, "creationTime", now);
    member.words[SCROLL] = kwr_json_number(json, config, "scrollFactorX", 1);
    member.words[SCROLL + 1] = kwr_json_number(json, config, "scrollFactorY", 1);
    return member;
}

static kwr_channel unpack_channel(const double *words, double unit, int64_t limit) {
    kwr_channel channel = KWR_CHANNEL(in_units(words[0], unit, limit));
    int code = (int)fabs(words[3]);
    channel.gravity = code == GRAVITY;
    channel.amplitude = in_units(channel.gravity ? floor(words[1]) : words[1], unit, limit);
    channel.yoyo = words[2] < 0;
    channel.loop = words[3] >= 0;
    if (code == NO_EASE) return channel;
    channel.duration = in_units(fabs(words[2]), 1000, KWR_CHANNEL_MAX_TIME / 2);
    channel.delay = llround((fabs(words[3]) - code) * 2 * (double)channel.duration);
    double factor = (words[1] - floor(words[1])) * 2 - 1;
    if (!channel.gravity) channel.ease = (kwr_ease)(code - 1);
    else if (factor != 0) channel.gravity_factor = (kwr_fixed)lround(factor * KWR_ONE);
    return channel;
}

static kwr_vec unpack_pair(const double *words, kwr_fixed limit) {
    return (kwr_vec){(kwr_fixed)in_units(words[0], KWR_ONE, limit),
                     (kwr_fixed)in_units(words[1], KWR_ONE, limit)};
}

kwr_member_desc phaser_unpack(const phaser_member *member) {
    static const kwr_tint_mode modes[] = {[1] = KWR_TINT_FILL,
                                          [2] = KWR_TINT_ADD,
                                          [4] = KWR_TINT_SCREEN,
                                          [5] = KWR_TINT_OVERLAY,
                                          [6] = KWR_TINT_HARD_LIGHT};
    const double *words = member->words;
    kwr_member_desc desc = KWR_MEMBER_DESC;
    desc.x = unpack_channel(words, KWR_ONE, KWR_COORD_MAX);
    desc.y = unpack_channel(words + 4, KWR_ONE, KWR_COORD_MAX);
    desc.rotation = unpack_channel(words + 8, RADIAN, INT32_MAX);
    desc.scale_x = unpack_channel(words + 12, KWR_ONE, INT32_MAX);
    desc.scale_y = unpack_channel(words + 16, KWR_ONE, INT32_MAX);
    desc.alpha = unpack_channel(words + 20, KWR_ONE, INT32_MAX);
    desc.frame = unpack_channel(words + FRAME, 1, INT32_MAX);
    desc.tint_blend = unpack_channel(words + 28, KWR_ONE, INT32_MAX);
    for (int i = 0; i < 4; i++) desc.colors[corner_of_word[i]] = (kwr_color)words[CORNERS + i];
    desc.origin = unpack_pair(words + ORIGIN, INT32_MAX);
    if (words[TINT_MODE] >= 0 && words[TINT_MODE] <= 6)
        desc.tint_mode = modes[(int)words[TINT_MODE]];
    desc.start = in_units(words[CREATION], 1000, KWR_TIME_MAX);
    desc.scroll_factor = unpack_pair(words + SCROLL, KWR_SCROLL_FACTOR_MAX);
    return desc;
}

void phaser_mask_word(kwr_member_mask *mask, int word) {
    /* Words 2 and 3 each bear on the duration and the delay, which is kept as a share of it. */
    static const uint8_t channel_fields[4] = {
        KWR_CHANNEL_BASE,
        KWR_CHANNEL_AMPLITUDE | KWR_CHANNEL_GRAVITY_FACTOR,
        KWR_CHANNEL_DURATION | KWR_CHANNEL_DELAY | KWR_CHANNEL_YOYO,
        KWR_CHANNEL_ALL & ~(KWR_CHANNEL_BASE | KWR_CHANNEL_YOYO),
    };
    static const uint32_t fields[] = {KWR_MEMBER_ORIGIN_X,        KWR_MEMBER_ORIGIN_Y,
                                      KWR_MEMBER_TINT_MODE,       KWR_MEMBER_START,
                                      KWR_MEMBER_SCROLL_FACTOR_X, KWR_MEMBER_SCROLL_FACTOR_Y};
    uint8_t *channels[] = {&mask->x,       &mask->y,     &mask->rotation, &mask->scale_x,
                           &mask->scale_y, &mask->alpha, &mask->frame,    &mask->tint_blend};
    if (word < CORNERS) *channels[word / 4] |= channel_fields[word % 4];
    else if (word >= ORIGIN) mask->fields |= fields[word - ORIGIN];
    else
        mask->fields |= (uint32_t)(KWR_MEMBER_TINT | KWR_MEMBER_ALPHA)
                        << corner_of_word[word - CORNERS];
}
