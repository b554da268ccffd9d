/* The whole of Kawara's C API. base.h has the conventions. */
#ifndef KAWARA_KAWARA_H
#define KAWARA_KAWARA_H

#include "base.h"
#include "camera.h"
#include "ease.h"
#include "engine.h"
#include "files.h"
#include "filter.h"
#include "game.h"
#include "image.h"
#include "input.h"
#include "layer.h"
#include "lines.h"
#include "machine.h"
#include "map.h"
#include "number.h"
#include "paths.h"
#include "physics.h"
#include "render.h"
#include "scene.h"
#include "scenery.h"
#include "shapes.h"
#include "sound.h"
#include "sprite.h"
#include "sprite_layer.h"
#include "state.h"
#include "text.h"
#include "tiles.h"
#include "tileset.h"
#include "timer.h"

#endif
