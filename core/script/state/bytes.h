/* The numbers and strings of a state's Lua section and of kawara.save: see docs/formats.md. */
#ifndef KWR_SCRIPT_BYTES_H
#define KWR_SCRIPT_BYTES_H

#include "script/script.h"
#include "script/vm/inside.h"

#include <math.h>

/* Of kawara.save, and of the states of Kawara 1.0. */
typedef enum kwr_lua_tag {
    KWR_TAG_NIL,
    KWR_TAG_FALSE,
    KWR_TAG_TRUE,
    KWR_TAG_INTEGER,
    KWR_TAG_FLOAT,
    KWR_TAG_STRING,
    KWR_TAG_OBJECT
} kwr_lua_tag;

/* The most that a tag and a number take. */
enum { KWR_LUA_VALUE_BYTES = 11 };

/* Writers give the next place. A count is seven bits a byte, lowest first. */
static inline uint8_t *kwr_put_count(uint8_t *at, uint64_t count) {
    for (; count > 0x7f; count >>= 7) *at++ = (uint8_t)(count | 0x80);
    *at = (uint8_t)count;
    return at + 1;
}

static inline uint8_t *kwr_put_word(uint8_t *at, uint64_t word) {
    const uint8_t bytes[] = {(uint8_t)word,         (uint8_t)(word >> 8),  (uint8_t)(word >> 16),
                             (uint8_t)(word >> 24), (uint8_t)(word >> 32), (uint8_t)(word >> 40),
                             (uint8_t)(word >> 48), (uint8_t)(word >> 56)};
    memcpy(at, bytes, sizeof bytes);
    return at + sizeof bytes;
}

/* A value other than a string or an object, with what follows its tag. */
typedef struct kwr_lua_scalar {
    kwr_lua_tag tag;
    uint64_t bits;
} kwr_lua_scalar;

/* For nil, a boolean or a number. All NaNs are one, as CPUs make different ones. */
static inline kwr_lua_scalar kwr_lua_scalar_of(const TValue *value) {
    if (ttisnil(value)) return (kwr_lua_scalar){KWR_TAG_NIL, 0};
    if (ttisboolean(value))
        return (kwr_lua_scalar){ttistrue(value) ? KWR_TAG_TRUE : KWR_TAG_FALSE, 0};
    if (ttisinteger(value)) {
        lua_Integer whole = ivalue(value);
        return (kwr_lua_scalar){KWR_TAG_INTEGER, (uint64_t)whole << 1 ^ (uint64_t)(whole >> 63)};
    }
    double number = fltvalue(value);
    kwr_lua_scalar scalar = {KWR_TAG_FLOAT, (uint64_t)0x7ff8 << 48};
    if (!isnan(number)) memcpy(&scalar.bits, &number, sizeof number);
    return scalar;
}

static inline uint8_t *kwr_put_scalar(uint8_t *at, kwr_lua_scalar scalar) {
    *at++ = (uint8_t)scalar.tag;
    if (scalar.tag < KWR_TAG_INTEGER) return at;
    return scalar.tag == KWR_TAG_FLOAT ? kwr_put_word(at, scalar.bits)
                                       : kwr_put_count(at, scalar.bits);
}

/* Reads bytes that may be damaged, and raises `complaint` when they are. */
typedef struct kwr_lua_reader {
    lua_State *L;
    const uint8_t *at, *end;
    const char *complaint;
} kwr_lua_reader;

static inline void kwr_expect(const kwr_lua_reader *in, bool sound) {
    if (KWR_UNLIKELY(!sound)) kwr_lua_error(in->L, "%s", in->complaint);
}

static inline const uint8_t *kwr_take_bytes(kwr_lua_reader *in, uint64_t count) {
    kwr_expect(in, count <= (size_t)(in->end - in->at));
    in->at += count;
    return in->at - count;
}

static inline uint8_t kwr_take_byte(kwr_lua_reader *in) { return *kwr_take_bytes(in, 1); }

static inline uint64_t kwr_take_count(kwr_lua_reader *in) {
    if (in->at != in->end && *in->at < 0x80) return *in->at++;
    uint64_t count = 0;
    for (int shift = 0;; shift += 7) {
        uint8_t byte = kwr_take_byte(in);
        kwr_expect(in, shift < 64);
        count |= (uint64_t)(byte & 0x7f) << shift;
        if (byte < 0x80) return count;
    }
}

/* A count of things that each take a byte or more of what is left. */
static inline uint32_t kwr_take_length(kwr_lua_reader *in) {
    uint64_t count = kwr_take_count(in);
    kwr_expect(in, count <= (size_t)(in->end - in->at) && count <= INT32_MAX / 2);
    return (uint32_t)count;
}

static inline uint64_t kwr_take_word(kwr_lua_reader *in) {
    const uint8_t *b = kwr_take_bytes(in, 8);
    return b[0] | (uint64_t)b[1] << 8 | (uint64_t)b[2] << 16 | (uint64_t)b[3] << 24 |
           (uint64_t)b[4] << 32 | (uint64_t)b[5] << 40 | (uint64_t)b[6] << 48 |
           (uint64_t)b[7] << 56;
}

static inline void kwr_take_string(kwr_lua_reader *in) {
    uint32_t length = kwr_take_length(in);
    lua_pushlstring(in->L, (const char *)kwr_take_bytes(in, length), length);
}

/* Pushes nil, a boolean or a number, whose tag has been read. */
static inline void kwr_take_scalar(kwr_lua_reader *in, uint8_t tag) {
    if (tag == KWR_TAG_INTEGER) {
        uint64_t bits = kwr_take_count(in);
        lua_pushinteger(in->L, (lua_Integer)(bits >> 1 ^ (0 - (bits & 1))));
    } else if (tag == KWR_TAG_FLOAT) {
        double number = 0;
        memcpy(&number, &(uint64_t){kwr_take_word(in)}, sizeof number);
        lua_pushnumber(in->L, number);
    } else if (tag == KWR_TAG_NIL) {
        lua_pushnil(in->L);
    } else {
        kwr_expect(in, tag <= KWR_TAG_TRUE);
        lua_pushboolean(in->L, tag == KWR_TAG_TRUE);
    }
}

#endif
