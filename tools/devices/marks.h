/* How a program tells counter.c where a frame begins and ends: by closing a file that cannot be. */
#ifndef KWR_DEVICES_MARKS_H
#define KWR_DEVICES_MARKS_H

enum { FRAME_BEGINS = 0x6b777201, FRAME_ENDS };

#endif
