/* Chinese and Japanese have no spaces, and break between any two characters but for the rules
 * called kinsoku: some marks never start a line, and some never end one. Korean has spaces, and
 * uses them. */
#include "scene/text/line_breaks.h"

#include "base/text.h"

static const char never_start[] = "、。，．・：；？！‼⁇⁈⁉゛゜ヽヾゝゞ々〻ー〜～‐–゠…‥—％‰℃°"
                                  "）］｝〕〉》」』】〙〗〟｠’”»､｡｣･ｰﾞﾟ"
                                  "ぁぃぅぇぉっゃゅょゎゕゖァィゥェォッャュョヮヵヶｧｨｩｪｫｯｬｭｮ"
                                  ")]},.:;!?%";
static const char never_end[] = "（［｛〔〈《「『【〘〖〝｟‘“«｢￥＄￡＃([{$£¥#";

static bool is_among(uint32_t code, const char *characters) {
    while (*characters)
        if (kwr_next_character(&characters) == code) return true;
    return false;
}

/* Radicals, punctuation, kana and ideographs; the compatibility ones; full and half widths. */
static bool is_unspaced(uint32_t code) {
    bool hangul = code >= 0x3130 && code <= 0x318f;
    return (code >= 0x2e80 && code <= 0x9fff && !hangul) || (code >= 0xf900 && code <= 0xfaff) ||
           (code >= 0xfe30 && code <= 0xfe4f) || (code >= 0xff00 && code <= 0xff9f) ||
           (code >= 0x20000 && code <= 0x3ffff);
}

static bool joins_previous(uint32_t code) {
    return code == 0x3099 || code == 0x309a || (code >= 0x31f0 && code <= 0x31ff) ||
           (code >= 0xfe00 && code <= 0xfe0f) || code == 0xa0;
}

bool kwr_may_break_between(uint32_t before, uint32_t after) {
    if ((!is_unspaced(before) && !is_unspaced(after)) || before == 0xa0 || joins_previous(after))
        return false;
    /* Neither list has an ideograph, which spares most characters the search. */
    return (after - 0x3400 < 0xc000 || !is_among(after, never_start)) &&
           (before - 0x3400 < 0xc000 || !is_among(before, never_end));
}
