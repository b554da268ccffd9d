#ifndef KWR_LOGIC_TIMER_H
#define KWR_LOGIC_TIMER_H

#include "base/engine.h"

#include <kawara/timer.h>

extern const kwr_kind kwr_timer_kind;

#endif
