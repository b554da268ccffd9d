/* `x ^ y` and math.pow, with the same bits on every CPU.
 *
 * It is e^(y log x), where an error in the logarithm's last place would grow up to 700 times. So
 * the work is done with pairs of doubles, whose sum has twice the digits, and rounded once at the
 * end. Powers that a double can hold exactly, such as 10^15, come out exact. */
#include "script/vm/config.h"

#include <math.h>
#include <stdbool.h>

typedef struct pair {
    double high, low;
} pair;

static const pair LN_2 = {0x1.62e42fefa39efp-1, 0x1.abc9e3b39803fp-56};

/* Exact, if `larger` is. */
static inline pair ordered_sum(double larger, double smaller) {
    double sum = larger + smaller;
    return (pair){sum, smaller - (sum - larger)};
}

static inline pair exact_sum(double a, double b) {
    double sum = a + b, part = sum - a;
    return (pair){sum, (a - (sum - part)) + (b - part)};
}

/* Two halves of 26 bits, whose products are exact. */
static inline pair split(double x) {
    double spread = x * (0x1p27 + 1), high = spread - (spread - x);
    return (pair){high, x - high};
}

static inline pair exact_product(double a, double b) {
    pair x = split(a), y = split(b);
    double product = a * b;
    return (pair){product,
                  x.high * y.high - product + x.high * y.low + x.low * y.high + x.low * y.low};
}

static pair add(pair a, pair b) {
    pair sum = exact_sum(a.high, b.high);
    return ordered_sum(sum.high, sum.low + (a.low + b.low));
}

static pair multiply(pair a, pair b) {
    pair product = exact_product(a.high, b.high);
    return ordered_sum(product.high, product.low + (a.high * b.low + a.low * b.high));
}

static pair divide(double a, pair b) {
    double guess = a / b.high;
    pair back = exact_product(guess, b.high);
    return ordered_sum(guess, (a - back.high - back.low - guess * b.low) / b.high);
}

/* The sum of terms[n] * x^n. Only the first `precise` are large enough to need pairs. */
static pair series(const pair *terms, int count, int precise, pair x) {
    pair sum = {0, 0};
    while (count > precise) sum.high = sum.high * x.high + terms[--count].high;
    while (count) sum = add(terms[--count], multiply(sum, x));
    return sum;
}

/* With x = f * 2^n and s = (f - 1) / (f + 1), it is n log 2 + 2s (1 + s^2/3 + s^4/5 + ...). */
static pair logarithm(double x) {
    static const pair INVERSE_ODDS[] = {{1, 0},
                                        {1.0 / 3, 0x1.5555555555555p-56},
                                        {1.0 / 5, -0x1.999999999999ap-57},
                                        {1.0 / 7, 0x1.2492492492492p-57},
                                        {1.0 / 9, 0},
                                        {1.0 / 11, 0},
                                        {1.0 / 13, 0},
                                        {1.0 / 15, 0},
                                        {1.0 / 17, 0},
                                        {1.0 / 19, 0},
                                        {1.0 / 21, 0},
                                        {1.0 / 23, 0},
                                        {1.0 / 25, 0},
                                        {1.0 / 27, 0}};
    int twos = 0;
    double fraction = frexp(x, &twos);
    if (fraction < 0.7071) fraction *= 2, twos--;

    pair s = divide(fraction - 1, exact_sum(fraction, 1));
    pair rest =
        multiply((pair){2 * s.high, 2 * s.low}, series(INVERSE_ODDS, 14, 4, multiply(s, s)));
    return add(multiply(LN_2, (pair){twos, 0}), rest);
}

static double exponential(pair x) {
    static const pair INVERSE_FACTORIALS[] = {{1, 0},
                                              {1, 0},
                                              {1.0 / 2, 0},
                                              {1.0 / 6, 0x1.5555555555555p-57},
                                              {1.0 / 24, 0x1.5555555555555p-59},
                                              {1.0 / 120, 0},
                                              {1.0 / 720, 0},
                                              {1.0 / 5040, 0},
                                              {1.0 / 40320, 0},
                                              {1.0 / 362880, 0},
                                              {1.0 / 3628800, 0},
                                              {1.0 / 39916800, 0},
                                              {1.0 / 479001600, 0},
                                              {1.0 / 6227020800, 0},
                                              {1.0 / 87178291200, 0},
                                              {1.0 / 1307674368000, 0},
                                              {1.0 / 20922789888000, 0}};
    double twos = floor(x.high / LN_2.high + 0.5);
    pair rest = add(x, multiply(LN_2, (pair){-twos, 0}));
    return ldexp(series(INVERSE_FACTORIALS, 17, 5, rest).high, (int)twos);
}

/* By squaring, for results far from the ends of a double's range. */
static double whole_power(double x, int y) {
    pair result = {1, 0}, square = {x, 0};
    for (int left = y < 0 ? -y : y; left; left >>= 1) {
        if (left & 1) result = multiply(result, square);
        if (left > 1) square = multiply(square, square);
    }
    return y < 0 ? divide(1, result).high : result.high;
}

static double power_of_positive(double x, double y) {
    if (x == 1) return 1;
    if (x == 0 || isinf(x) || isinf(y)) return (x > 1) == (y > 0) ? HUGE_VAL : 0;
    if (y == 0.5) return sqrt(x);
    if (y == floor(y) && fabs(y) <= 40 && x > 0x1p-20 && x < 0x1p20) return whole_power(x, (int)y);

    pair log = logarithm(x);
    if (fabs(y * log.high) > 750) return y * log.high > 0 ? HUGE_VAL : 0;
    return exponential(multiply(log, (pair){y, 0}));
}

double kwr_vm_power(double x, double y) {
    if (y == 0 || x == 1) return 1;
    if (isnan(x) || isnan(y)) return (double)NAN;
    if (!signbit(x)) return power_of_positive(x, y);

    if (y != floor(y) && x != 0 && !isinf(x)) return (double)NAN;
    bool is_odd = fabs(y) < 0x1p53 && fabs(fmod(y, 2)) == 1;
    return is_odd ? -power_of_positive(-x, y) : power_of_positive(-x, y);
}
