/* Words for the saves that were kept aside, in the menu and on the command line. */
#ifndef KWR_HOST_EARLIER_SAVE_H
#define KWR_HOST_EARLIER_SAVE_H

#include <kawara/saves.h>

/* "2026-03-14 15:09" */
void kwr_describe_date(int64_t seconds, char *text, size_t size);
/* "2026-03-14 15:09, replaced" */
void kwr_describe_keeping(const kwr_earlier_save *save, char *text, size_t size);

#endif
