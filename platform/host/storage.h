#include "game/replay.h"

#include <kawara/host.h>
