// The eases of core/base/ease.c and the channels of core/scene/members/motion.c, bit for bit.
#ifdef VERTEX
const int EASE_ONE = 1 << 30;
const int EXPO_IN_SHARE = 1072997720;
const uint BACK_PULL = 1827057612u, BACK_IN_OUT_PULL = 2786263396u;
const int CHANNEL_ROTATION = 2, CHANNEL_FRAME = 7;
const uint MOTION_GRAVITY = 1u, MOTION_YOYO = 2u, MOTION_LOOP = 4u;

int times(int a, int b) { return int(shift_right(multiply_ints(a, b), 30).x); }

int exponential(int p) {
    long exponent = multiply_words(uint(EASE_ONE - p), 10u);
    int x = times(int(exponent.x) & (EASE_ONE - 1), 744261118), sum = EASE_ONE / 40320;
    for (int term = 8, factorial = 40320; term > 0; term--) {
        factorial /= term;
        sum = EASE_ONE / factorial - times(x, sum);
    }
    return sum >> int(shift_right(exponent, 30).x);
}

int sine(int square) {
    int sum = 987048 - times(square, 26560);
    sum = 22401992 - times(square, sum);
    sum = 272375560 - times(square, sum);
    return times(square, 1324675880 - times(square, sum));
}

// Of a value up to 2^60, rounded down.
int square_root(long value) {
    int root = int(sqrt(to_float(value)));
    long rest = subtract(value, multiply_ints(root, root));
    root += int(to_float(rest) / float(max(root, 1)) * 0.5) - 2;
    root = max(root, 0);
    for (int i = 0; i < 4; i++) root += int(!is_less(value, multiply_ints(root + 1, root + 1)));
    return root;
}

int bounce_out(int p) {
    uint z = shift_right(multiply_words(uint(p), 11u), 2).x, eighth = uint(EASE_ONE / 8);
    uvec2 arc = z >= 20u * eighth   ? uvec2(21u, 63u)
                : z >= 16u * eighth ? uvec2(18u, 60u)
                : z >= 8u * eighth  ? uvec2(12u, 48u)
                                    : uvec2(0u);
    int from_lowest = int(z - arc.x * eighth);
    return int(arc.y) * (EASE_ONE / 64) + times(from_lowest, from_lowest);
}

int elastic(int p) {
    if (p == 0) return 0;
    int phase = int(uint(p) * 10u) & (EASE_ONE - 1), from_crest = min(phase, EASE_ONE - phase);
    int quarter = 4 * min(from_crest, EASE_ONE / 2 - from_crest);
    int cosine = EASE_ONE - sine(times(quarter, quarter));
    return times(exponential(p), from_crest <= EASE_ONE / 4 ? cosine : -cosine);
}

int ease_in(int family, int form, int p) {
    int square = times(p, p), cube = times(square, p), fourth = times(square, square);
    switch (family) {
    case EASE_QUAD_IN: return square;
    case EASE_CUBIC_IN: return cube;
    case EASE_QUART_IN: return fourth;
    case EASE_QUINT_IN: return times(fourth, p);
    case EASE_SINE_IN: return sine(square);
    case EASE_EXPO_IN: return times(exponential(p), form == 0 ? EXPO_IN_SHARE : EASE_ONE);
    case EASE_CIRC_IN: return EASE_ONE - square_root(multiply_words(uint(EASE_ONE - p), uint(EASE_ONE) + uint(p)));
    case EASE_BACK_IN:
        return cube + int(shift_right(multiply(widen(cube - square),
                                               long(form == 2 ? BACK_IN_OUT_PULL : BACK_PULL, 0u)),
                                      30).x);
    case EASE_BOUNCE_IN: return EASE_ONE - bounce_out(EASE_ONE - p);
    case EASE_ELASTIC_IN: return elastic(p);
    default: return times(square, EASE_ONE + (EASE_ONE - p) / 2);
    }
}

int ease_height(int ease, int progress) {
    if (ease == EASE_LINEAR) return progress;
    if (ease == EASE_STEPPED) return progress < EASE_ONE / 2 ? 0 : EASE_ONE;
    int form = (ease - EASE_QUAD_IN) % 3, both_ends = int(form == 2);
    bool mirrored = form == 2 ? progress >= EASE_ONE / 2 : form == 1;
    int p = mirrored ? EASE_ONE - progress : progress;
    int height = ease_in(ease - form, form, p << both_ends) >> both_ends;
    return mirrored ? EASE_ONE - height : height;
}

long fallen(long thrown, long time, int gravity, int factor, int channel) {
    long seconds = product(time, widen(1125899907), 26);
    long pull = shift_right(multiply_ints(gravity, factor), 16);
    if (channel == CHANNEL_ROTATION) pull = scale(pull, 2670177, 16);
    return product(add(thrown, product(pull, seconds, 25)), seconds, 24);
}

long eased(long amplitude, int ease, long into, long duration) {
    if (duration.y >= 2u) {
        into = shift_right(into, 8);
        duration = shift_right(duration, 8);
    }
    long rest;
    int height = ease_height(ease, int(divide(shift_left(into, 30), duration, rest).x));
    return shift_right(add(scale(amplitude, height, 29), widen(1)), 1);
}

long drifted(long amplitude, long cycles) {
    if (!passes_max(amplitude, cycles, 0)) return multiply(amplitude, cycles);
    return is_negative(amplitude) != is_negative(cycles) ? negate(VALUE_MAX) : VALUE_MAX;
}

// As kwr_channel_travel, for the two records that members.c writes.
long channel_travel(uint address, int channel, int gravity, long time) {
    uvec4 first = record_at(address), second = record_at(address + 1u);
    long amplitude = channel == CHANNEL_FRAME ? shift_left(first.xy, 16) : first.xy;
    long age = subtract(time, first.zw), duration = second.xy, into, travel;
    long cycles = divide(age, duration, into);
    bool loops = (second.z & MOTION_LOOP) != 0u;
    if (loops && (second.z & MOTION_YOYO) != 0u && (cycles.x & 1u) != 0u)
        into = subtract(duration, into);
    if ((second.z & MOTION_GRAVITY) != 0u) {
        travel = fallen(amplitude, loops ? into : age, gravity, int(second.w), channel);
    } else {
        travel = eased(amplitude, int(second.z >> 8), into, duration);
        if (!loops) travel = add(travel, drifted(amplitude, cycles));
    }
    return channel == CHANNEL_FRAME ? shift_right(travel, 16) : travel;
}
#endif
