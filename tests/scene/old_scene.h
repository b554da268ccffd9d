/* A scene with every field away from its default, made with only the calls of release 1.0.
 * old/1.0.0.state is what that release saved of it. */
#ifndef TESTS_SCENE_OLD_SCENE_H
#define TESTS_SCENE_OLD_SCENE_H

#include <kawara/kawara.h>

#define OLD_SCENE_FILES "tests/scene/old"

/* The engine's files must be those of OLD_SCENE_FILES. Gives whether every call worked. */
bool make_old_scene(kwr_engine *engine);

#endif
