/* Lua's math library, with the same bits on every CPU. C libraries differ in their last digits, so
 * these are series over the operations that IEEE 754 defines exactly. They are within a few units
 * in the last place. */
#include "script/script.h"

#include <lualib.h>
#include <math.h>

static const double PI = 3.141592653589793, LN_2 = 0.6931471805599453, LN_10 = 2.302585092994046;
/* Constants in parts whose products with a whole number below 2^20 are exact. */
static const double HALF_PI_PARTS[] = {0x1.921fb544p0, 0x1.0b4611a6p-34, 0x1.3198a2e037073p-69};
static const double LN_2_PARTS[] = {0x1.62e42feep-1, 0x1.a39ef35793c76p-33};

/* 1/n! from n = 0. */
static const double INVERSE_FACTORIALS[] = {1.0,
                                            1.0,
                                            1.0 / 2,
                                            1.0 / 6,
                                            1.0 / 24,
                                            1.0 / 120,
                                            1.0 / 720,
                                            1.0 / 5040,
                                            1.0 / 40320,
                                            1.0 / 362880,
                                            1.0 / 3628800,
                                            1.0 / 39916800,
                                            1.0 / 479001600,
                                            1.0 / 6227020800,
                                            1.0 / 87178291200,
                                            1.0 / 1307674368000,
                                            1.0 / 20922789888000,
                                            1.0 / 355687428096000};
static const double INVERSE_ODDS[] = {1.0 / 3,  1.0 / 5,  1.0 / 7,  1.0 / 9,  1.0 / 11,
                                      1.0 / 13, 1.0 / 15, 1.0 / 17, 1.0 / 19, 1.0 / 21,
                                      1.0 / 23, 1.0 / 25, 1.0 / 27};

/* terms[0] + terms[stride] * x + ..., for `count` terms. */
static double series(const double *terms, int stride, int count, double x) {
    double sum = 0;
    while (count--) sum = sum * x + terms[count * stride];
    return sum;
}

/* x + x * sign * x^2/3 + x^5/5 + ...: atanh for a sign of 1 and atan for -1, up to 0.27. */
static double odd_series(double x, double sign) {
    double square = sign * x * x;
    return x + x * square * series(INVERSE_ODDS, 1, KWR_COUNT(INVERSE_ODDS), square);
}

/* 64 zeros, then the bits of 2/pi after its point. */
static const uint32_t TWO_OVER_PI[] = {
    0x00000000, 0x00000000, 0xa2f9836e, 0x4e441529, 0xfc2757d1, 0xf534ddc0, 0xdb629599, 0x3c439041,
    0xfe5163ab, 0xdebbc561, 0xb7246e3a, 0x424dd2e0, 0x06492eea, 0x09d1921c, 0xfe1deb1c, 0xb129a73e,
    0xe88235f5, 0x2ebb4484, 0xe99c7026, 0xb45f7e41, 0x3991d639, 0x835339f4, 0x9c845f8b, 0xbdf9283b,
    0x1ff897ff, 0xde05980f, 0xef2f118b, 0x5a0a6d1f, 0x6d367ecf, 0x27cb09b7, 0x4f463f66, 0x9e5fea2d,
    0x7527bac7, 0xebe5f17b, 0x3d0739f7, 0x8a5292ea, 0x6bfb5fb1, 0x1f8d5d08, 0x56033046};

/* What is left of a large positive angle after the nearest number of quarter turns, which it gives
 * in `turned`, but for whole turns. This is Payne and Hanek's way: x is a whole number times a
 * power of two, so of x * 2/pi only a window of the constant's bits matters, and that is done in
 * integers. */
static double reduce_large(double x, int *turned) {
    enum { WORDS = 6 };
    int twos = 0;
    uint64_t whole = (uint64_t)ldexp(frexp(x, &twos), 53);

    /* The window begins with the bit that is worth two quarter turns. Its lowest word is first. */
    int first_bit = 64 + twos - 53 - 2;
    uint32_t window[WORDS], product[WORDS] = {0};
    for (int i = 0; i < WORDS; i++) {
        const uint32_t *at = &TWO_OVER_PI[first_bit / 32 + WORDS - 1 - i];
        window[i] = (uint32_t)(((uint64_t)at[0] << 32 | at[1]) >> (32 - first_bit % 32));
    }
    for (int half = 0; half < 2; half++) {
        uint64_t carry = 0, factor = (uint32_t)(whole >> 32 * half);
        for (int i = half; i < WORDS; i++, carry >>= 32)
            product[i] = (uint32_t)(carry += factor * window[i - half] + product[i]);
    }

    /* The top two bits count quarter turns. From half of one on, measure back from the next. */
    bool is_past_half = product[WORDS - 1] >> 29 & 1;
    *turned = (int)(product[WORDS - 1] >> 30) + is_past_half;
    double fraction = 0;
    for (int i = 0; i < WORDS; i++) {
        uint32_t word = is_past_half ? ~product[i] : product[i];
        fraction = fraction * 0x1p-32 + (i == WORDS - 1 ? word << 2 >> 2 : word);
    }
    return fraction * (is_past_half ? -PI : PI) * 0x1p-31;
}

/* The sine of x plus some quarter turns. */
static double wave(double x, int quarters) {
    if (!isfinite(x)) return (double)NAN;
    if (fabs(x) > 1e6) {
        int turned = 0, sign = x < 0 ? -1 : 1;
        x = sign * reduce_large(fabs(x), &turned);
        quarters += sign * turned;
    } else {
        double turned = floor(x * (2 / PI) + 0.5);
        for (size_t i = 0; i < KWR_COUNT(HALF_PI_PARTS); i++) x -= turned * HALF_PI_PARTS[i];
        quarters += (int)turned;
    }

    double square = -x * x;
    double value = quarters & 1 ? series(INVERSE_FACTORIALS, 2, 9, square)
                                : x + x * square * series(INVERSE_FACTORIALS + 3, 2, 8, square);
    return quarters & 2 ? -value : value;
}

static double exponential(double x) {
    if (!(fabs(x) < 750)) return x < 0 ? 0 : x * HUGE_VAL;
    double twos = floor(x / LN_2 + 0.5), rest = x - twos * LN_2_PARTS[0] - twos * LN_2_PARTS[1];
    return ldexp(series(INVERSE_FACTORIALS, 1, 15, rest), (int)twos);
}

/* The logarithm of x / 2^twos, which is near 1. */
static double log_of_fraction(double x, int *twos) {
    *twos = 0;
    if (!(x > 0) || isinf(x)) return x == 0 ? -HUGE_VAL : x > 0 ? x : (double)NAN;
    double fraction = frexp(x, twos);
    if (fraction < 0.7071) fraction *= 2, --*twos;
    return 2 * odd_series((fraction - 1) / (fraction + 1), 1);
}

static double logarithm(double x) {
    int twos = 0;
    double rest = log_of_fraction(x, &twos);
    return rest + twos * LN_2_PARTS[1] + twos * LN_2_PARTS[0];
}

static double arc_tangent(double y, double x) {
    static const double ROOT_3 = 1.7320508075688772;
    if (isnan(x) || isnan(y)) return (double)NAN;
    bool steep = fabs(y) > fabs(x);
    double slope = y == 0 ? 0 : fabs(y) == fabs(x) ? 1 : fabs(steep ? x / y : y / x);
    double angle = slope == 1 ? PI / 4
                   : slope < 0.268
                       ? odd_series(slope, -1)
                       : PI / 6 + odd_series((slope * ROOT_3 - 1) / (slope + ROOT_3), -1);
    if (steep) angle = PI / 2 - angle;
    return copysign(signbit(x) ? PI - angle : angle, y);
}

static double other_leg(double x) { return sqrt((1 - x) * (1 + x)); }

#define OF_X(name, result) \
    static int name(lua_State *L) { \
        double x = luaL_checknumber(L, 1); \
        lua_pushnumber(L, result); \
        return 1; \
    }
OF_X(math_sin, wave(x, 0))
OF_X(math_cos, wave(x, 1))
OF_X(math_tan, wave(x, 0) / wave(x, 1))
OF_X(math_asin, arc_tangent(x, other_leg(x)))
OF_X(math_acos, arc_tangent(other_leg(x), x))
OF_X(math_atan, arc_tangent(x, luaL_optnumber(L, 2, 1)))
OF_X(math_exp, exponential(x))
OF_X(math_pow, kwr_vm_power(x, luaL_checknumber(L, 2)))

/* Whole powers of the base come out exact, as people count digits with it. */
static int math_log(lua_State *L) {
    double x = luaL_checknumber(L, 1), result = logarithm(x);
    if (!lua_isnoneornil(L, 2)) {
        double base = luaL_checknumber(L, 2);
        result /= base == 10 ? LN_10 : logarithm(base);
        if (isfinite(result) && kwr_vm_power(base, floor(result + 0.5)) == x)
            result = floor(result + 0.5);
    }
    lua_pushnumber(L, result);
    return 1;
}

static int math_random(lua_State *L) {
    kwr_random *random = kwr_engine_random(kwr_lua_engine(L));
    uint64_t bits = kwr_random_next(random);
    int count = lua_gettop(L);
    if (count > 2) kwr_lua_error(L, "wrong number of arguments");
    if (count == 0) return lua_pushnumber(L, (double)(bits >> 11) * 0x1p-53), 1;
    lua_Integer low = count == 2 ? luaL_checkinteger(L, 1) : 1, high = luaL_checkinteger(L, count);
    if (count == 1 && high == 0) return lua_pushinteger(L, (lua_Integer)bits), 1;
    luaL_argcheck(L, low <= high, count, "interval is empty");
    uint64_t span = (uint64_t)high - (uint64_t)low;
    uint64_t mask = span ? UINT64_MAX >> (63 - kwr_highest_bit(span)) : 0;
    while ((bits & mask) > span) bits = kwr_random_next(random);
    uint64_t chosen = (uint64_t)low + (bits & mask);
    lua_pushinteger(L, (lua_Integer)chosen);
    return 1;
}

/* With no seed it does nothing: the host has chosen one already. */
static int math_randomseed(lua_State *L) {
    if (lua_isnone(L, 1)) return 0;
    int whole = false;
    uint64_t seed = (uint64_t)lua_tointegerx(L, 1, &whole);
    if (!whole) memcpy(&seed, &(double){luaL_checknumber(L, 1)}, sizeof seed);
    kwr_engine_random(kwr_lua_engine(L))->state =
        seed + kwr_mix((uint64_t)luaL_optinteger(L, 2, 0));
    return 0;
}

void kwr_lua_open_math(lua_State *L) {
    static const luaL_Reg functions[] = {
        {"acos", math_acos},
        {"asin", math_asin},
        {"atan", math_atan},
        {"atan2", math_atan},
        {"cos", math_cos},
        {"exp", math_exp},
        {"log", math_log},
        {"pow", math_pow},
        {"random", math_random},
        {"randomseed", math_randomseed},
        {"sin", math_sin},
        {"tan", math_tan},
        {0},
    };
    kwr_lua_borrow(L, luaopen_math, "math",
                   "abs ceil deg floor fmod huge max maxinteger min mininteger modf pi rad sqrt "
                   "tointeger type ult");
    kwr_lua_add_functions(L, "math", functions);
}
