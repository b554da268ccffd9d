// 64-bit integers, which OpenGL ES lacks: x is the low word, and y the high. With them the shaders
// repeat the engine's own arithmetic, so nothing drifts with time or distance.
#define long uvec2

const int ONE = 65536;
const long VALUE_MAX = long(0u, 1u << 27);

long widen(int a) { return long(uint(a), uint(a >> 31)); }
bool is_negative(long a) { return int(a.y) < 0; }
bool is_zero(long a) { return (a.x | a.y) == 0u; }

long add(long a, long b) {
    uint low = a.x + b.x;
    return long(low, a.y + b.y + uint(low < a.x));
}

long subtract(long a, long b) { return long(a.x - b.x, a.y - b.y - uint(a.x < b.x)); }
long negate(long a) { return subtract(long(0u), a); }
long magnitude(long a) { return is_negative(a) ? negate(a) : a; }
bool is_less(long a, long b) { return is_negative(subtract(a, b)); }

// Both by 1 to 31 bits.
long shift_left(long a, int bits) { return long(a.x << bits, a.y << bits | a.x >> (32 - bits)); }
long shift_right(long a, int bits) {
    return long(a.x >> bits | a.y << (32 - bits), uint(int(a.y) >> bits));
}

int saturate_int(long a) {
    return a.y == uint(int(a.x) >> 31) ? int(a.x) : (int(a.y) >> 31) ^ 0x7fffffff;
}

float to_float(long a) { return float(int(a.y + (a.x >> 31))) * 4294967296.0 + float(int(a.x)); }

long from_whole_float(float a) {
    float high = floor(abs(a) / 4294967296.0);
    long size = long(uint(abs(a) - high * 4294967296.0), uint(high));
    return a < 0.0 ? negate(size) : size;
}

long multiply_words(uint a, uint b) {
    uint low = (a & 65535u) * (b & 65535u);
    uint first = (a >> 16) * (b & 65535u) + (low >> 16);
    uint second = (a & 65535u) * (b >> 16) + (first & 65535u);
    return long(a * b, (a >> 16) * (b >> 16) + (first >> 16) + (second >> 16));
}

// These two wrap round. `count` is from 0 to 65535.
long multiply(long a, long b) { return multiply_words(a.x, b.x) + long(0u, a.x * b.y + a.y * b.x); }
long repeat(long a, int count) {
    uint n = uint(count);
    return long(a.x * n, a.y * n + (((a.x >> 16) * n + ((a.x & 65535u) * n >> 16)) >> 16));
}

long multiply_ints(int a, int b) { return multiply(widen(a), widen(b)); }

// As kwr_scale.
long scale(long value, int factor, int bits) {
    return add(shift_left(multiply_ints(int(value.y), factor), 32 - bits),
               shift_right(multiply(long(value.x, 0u), widen(factor)), bits));
}

bool passes_max(long a, long b, int bits) {
    return abs(to_float(a) * to_float(b)) >= to_float(VALUE_MAX) * float(1 << bits);
}

// As kwr_product, for 1 to 30 bits.
long product(long a, long b, int bits) {
    long x = magnitude(a), y = magnitude(b), low = multiply_words(x.x, y.x);
    long middle = add(multiply(long(x.y, 0u), y), multiply_words(x.x, y.y));
    long size = add(long(shift_right(low, bits).x, low.y >> bits), shift_left(middle, 32 - bits));
    if (passes_max(a, b, bits)) size = VALUE_MAX;
    return is_negative(a) != is_negative(b) ? negate(size) : size;
}

// Towards minus infinity, for a positive divisor. Each guess in floats gains about twenty bits.
long divide(long value, long divisor, out long rest) {
    long quotient = long(0u);
    rest = value;
    for (int guesses = 0; is_negative(rest) || !is_less(rest, divisor); guesses++) {
        float guess = floor(to_float(rest) / to_float(divisor));
        long part = from_whole_float(guess == 0.0 ? 1.0 : guess);
        quotient = add(quotient, part);
        rest = subtract(rest, multiply(part, divisor));
        if (guesses > 64) break;
    }
    return quotient;
}

ivec2 signed_halves(uint word) { return ivec2(int(word << 16), int(word)) >> 16; }
ivec2 halves(uint word) { return ivec2(int(word & 65535u), int(word >> 16)); }

// Two kwr_gradients, with u in the first half of each vector, at a pixel past their start.
uvec4 gradients_at(uvec4 start, uvec4 across, uvec4 down, ivec2 pixel) {
    return uvec4(add(start.xy, add(repeat(across.xy, pixel.x), repeat(down.xy, pixel.y))),
                 add(start.zw, add(repeat(across.zw, pixel.x), repeat(down.zw, pixel.y))));
}

bool is_inside(ivec2 point, ivec2 size) { return all(lessThan(uvec2(point), uvec2(size))); }
