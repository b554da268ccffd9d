#include "platform/host/earlier_save.h"

#include <stdio.h>

void kwr_describe_date(int64_t seconds, char *text, size_t size) {
    const kwr_date date = kwr_date_of(seconds);
    snprintf(text, size, "%04d-%02d-%02d %02d:%02d", (int)date.year, date.month, date.day,
             date.hour, date.minute);
}

void kwr_describe_keeping(const kwr_earlier_save *save, char *text, size_t size) {
    static const char *const reasons[] = {[KWR_KEPT_REWOUND] = "rewound",
                                          [KWR_KEPT_REPLACED] = "replaced",
                                          [KWR_KEPT_UNREAD] = "set aside"};
    char when[32] = "this session";
    if (save->date) kwr_describe_date(save->date, when, sizeof when);
    snprintf(text, size, "%s, %s", when, reasons[save->reason]);
}
