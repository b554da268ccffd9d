/* Lets the player choose one of the saves that were kept aside, with a pad or a keyboard. */
#ifndef KWR_HOST_SAVE_PICKER_H
#define KWR_HOST_SAVE_PICKER_H

#include <kawara/host.h>

/* Closed when zeroed. */
typedef struct kwr_save_picker {
    uint32_t count, chosen;
    uint32_t held; /* Buttons. */
    char text[512];
} kwr_save_picker;

/* Gives false, and stays closed, if there are none. */
bool kwr_save_picker_open(kwr_save_picker *picker, kwr_saves *saves);
/* Gives true when the player has settled on `chosen`. That closes it, as leaving does. */
bool kwr_save_picker_tick(kwr_save_picker *picker, const kwr_saves *saves, const kwr_input *input);

/* "2026-03-14 15:09, replaced: slot1" */
void kwr_describe_earlier_save(const kwr_earlier_save *save, char *text, size_t size);

#endif
