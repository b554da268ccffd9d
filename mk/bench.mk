# make bench runs the benchmark at both standard sizes. BENCH='--seed 7 sprites' runs it once,
# with those arguments.

# For the scene `maps`: some of Tiled's own examples, where they are at hand.
BENCH_MAPS ?= $(wildcard $(addprefix $(SHARED)/maps/tiled/examples/, \
  desert.tmx sewers.tmx rpg/island.tmx isometric_grass_and_water.tmx))

BENCH_OBJECTS := $(call objects_of,$(sort $(wildcard tools/bench/*.c)))
BENCH_FLAGS := -D_DEFAULT_SOURCE -pthread -DKAWARA_COMMAND='"$(abspath $(BUILD))/kawara"'
$(BUILD)/obj/tools/bench/%.o: FILE_FLAGS += $(BENCH_FLAGS)
tidy/tools/bench/%: TIDY_FLAGS += $(BENCH_FLAGS)

.PHONY: bench bench-packages
bench-packages:
	@tools/packages.sh install build bench
$(BENCH_OBJECTS): | bench-packages

# Qt is C++, and only this one file sees it.
QT_PEER := $(BUILD)/obj/tools/bench/peers_qt.o
$(QT_PEER): tools/bench/peers_qt.cpp | bench-packages
	@mkdir -p $(@D)
	$(call quietly,CXX) $(CXX) -std=c++17 -Wall -Wextra -fPIC $(call package_cflags,Qt5Gui) \
	  $(CFLAGS) -MMD -MP -c $< -o $@

$(BUILD)/bench: $(BENCH_OBJECTS) $(QT_PEER) $(GL_OBJECTS) $(GL_HEADLESS) \
  $(BUILD)/libkawara-host.a $(BUILD)/libkawara.a | $(BUILD)/kawara
	$(call quietly,LD) $(LINK) -pthread $(filter %.o,$^) $(filter %.a,$^) \
	  $(call package_libs,sdl2 pixman-1 Qt5Gui) -lstdc++ $(LIBRARY_LIBS) -ldl -o $@

bench: $(BUILD)/bench
	$< $(addprefix --map ,$(BENCH_MAPS)) $(BENCH)
	$(if $(BENCH),,$< --size 320x240 --tile 8 --format rgb565 parallax lit sprites swarm limit)

LDTK_BENCH_FLAGS = -DLDTK_WORLD='"$(abspath $(SHARED))/reference/ldtk/WorldMap_Free_layout.ldtk"'
$(BUILD)/obj/tools/bench/scene_ldtk.o: FILE_FLAGS += $(LDTK_BENCH_FLAGS)
tidy/tools/bench/scene_ldtk.c: TIDY_FLAGS += $(LDTK_BENCH_FLAGS)

$(BUILD)/bench: $(call objects_of,tools/conformance/moving_ai.c)
