/* Floats as text and back. The C library does the work, which is exact in all of them, but puts the
 * locale's mark for a decimal point. A frontend may have set any locale, and it is not ours to
 * change, so the mark is translated. */
#include "script/vm/config.h"

#include <locale.h>
#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* All that a number can be written with, but for its point. */
static const char NUMERAL[] = "0123456789+- abcdefinpxABCDEFINPX\t\n\v\f\r";

/* Lua has checked the format. */
#pragma GCC diagnostic ignored "-Wformat-nonliteral"

int kwr_vm_format_float(char *text, size_t size, const char *format, double value) {
    /* The sign of a NaN depends on the CPU that made it. */
    int length = snprintf(text, size, format, isnan(value) ? fabs(value) : value);

    char *point = text + strspn(text, NUMERAL);
    size_t point_size = strcspn(point, NUMERAL);
    if (point_size == 0) return length;
    *point = '.';
    memmove(point + 1, point + point_size, strlen(point + point_size) + 1);
    return length - (int)(point_size - 1);
}

double kwr_vm_read_float(const char *text, char **end) {
    const char *point = text + strspn(text, NUMERAL);
    if (*point && *point != '.') {
        *end = (char *)(uintptr_t)text;
        return 0;
    }
    double value = strtod(text, end);
    if (!*point || *end > point) return value;

    /* It stopped at the point, so try with the locale's. Lua's limit for this is 200 bytes too. */
    const char *mark = localeconv()->decimal_point;
    char translated[200], *stop = NULL;
    size_t before = (size_t)(point - text);
    int length =
        snprintf(translated, sizeof translated, "%.*s%s%s", (int)before, text, mark, point + 1);
    if (length < 0 || (size_t)length >= sizeof translated) return value;

    value = strtod(translated, &stop);
    size_t read = (size_t)(stop - translated);
    *end = (char *)(uintptr_t)text + (read > before ? read + 1 - strlen(mark) : read);
    return value;
}
