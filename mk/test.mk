# make test, what its programs need, and the longer runs of the same tests.

# One Criterion program for each folder of tests/ that has test_*.c files. A folder's other sources
# are its helpers, and tests/support serves all. FILTER='suite/*' picks tests by name.

FOLDERS ?= $(filter-out $(SKIPPED_TEST_FOLDERS), \
  $(sort $(patsubst tests/%/,%,$(dir $(wildcard tests/*/test_*.c tests/*/*/test_*.c)))))
TEST_PROGRAMS := $(addprefix $(BUILD)/tests/,$(subst /,-,$(FOLDERS)))
TEST_SUPPORT := $(call objects_of,$(wildcard tests/support/*.c))

# Tests may use POSIX and floats, and mix integer types freely. They compile faster unoptimised.
TEST_FLAGS := -D_DEFAULT_SOURCE -DBUILD_DIR='"$(BUILD)"'
$(BUILD)/obj/tests/%.o: FILE_FLAGS += $(TEST_FLAGS) -Og -Wno-conversion -Wno-sign-conversion \
  -Wno-double-promotion -Wno-pedantic -Wno-missing-prototypes -Wno-cast-qual -Wno-format-nonliteral

# Another mk file can give a program more objects as prerequisites, other files as order-only ones,
# and TEST_LIBS.
define test_program
$(BUILD)/tests/$(subst /,-,$1): $(call objects_of,$(wildcard tests/$1/*.c)) $(TEST_SUPPORT) \
  $(BUILD)/libkawara.a
	@mkdir -p $$(@D)
	$$(call quietly,LD) $$(LINK) $$(filter %.o,$$^) $(BUILD)/libkawara.a $$(TEST_LIBS) \
	  $$(call package_libs,criterion) $$(LIBRARY_LIBS) -o $$@
endef
$(foreach folder,$(FOLDERS),$(eval $(call test_program,$(folder))))

.PHONY: test test-programs
test:
	@tools/packages.sh install build test $(PACKAGE_GROUPS)
	@$(MAKE) --no-print-directory $(if $(filter -j%,$(MAKEFLAGS)),,-j$(JOBS)) test-programs
	@FILTER='$(FILTER)' tests/run.sh $(TEST_PROGRAMS)

test-programs: $(TEST_PROGRAMS)
	@:

# The tests of file formats read what other programs wrote: see tests/formats/make_files.py.

$(addprefix $(BUILD)/tests/,formats formats-map scene-drawing script tools-command): | \
  $(BUILD)/tests/format-files/made
$(BUILD)/tests/format-files/made: $(wildcard tests/formats/make_*.py)
	@rm -rf $(@D) && mkdir -p $(@D)
	$(call quietly,GEN) $(foreach script,$^,$(PYTHON) $(script) $(@D) &&) touch $@

$(BUILD)/tests/scene-drawing: $(call objects_of,tests/formats/samples.c)

# What the tests of the hosts need. make test-roms plays every sample for much longer than make test.

FRONTEND_OBJECTS := $(call objects_of,tests/frontend/frontend.c tests/frontend/vfs.c)
$(BUILD)/obj/tests/frontend/%.o: FILE_FLAGS += $(LIBRETRO_CFLAGS)
tidy/tests/frontend/%: TIDY_FLAGS += $(LIBRETRO_CFLAGS)

$(BUILD)/tests/trace: $(call objects_of,tests/frontend/trace.c) $(FRONTEND_OBJECTS)
	@mkdir -p $(@D)
	$(call quietly,LD) $(LINK) $^ -ldl -o $@

$(BUILD)/tests/libretro: $(FRONTEND_OBJECTS) | $(BUILD)/kawara $(CORES)
$(BUILD)/tests/roms: | $(BUILD)/tests/trace $(BUILD)/kawara $(CORES)
$(BUILD)/tests/tools-command: | $(BUILD)/kawara $(C_ROM_PRODUCTS)
$(BUILD)/tests/platform-host: $(KINDS_OBJECT) $(call objects_of,$(HOST_SOURCES) platform/sdl/devices.c \
  platform/sdl/window.c)
$(BUILD)/tests/platform-host: TEST_LIBS += -pthread $(SDL_LIBS)

.PHONY: test-roms
test-roms:
	@for seed in 1 2 3; do SEED=$$seed FRAMES=2400 $(MAKE) -s test FOLDERS=roms || exit; done

.PHONY: check-random-play
check-random-play:
	@$(MAKE) --no-print-directory -j$(JOBS) BUILD=$(BUILD)/sanitized SANITIZE=address,undefined \
	  CFLAGS=-O1 $(patsubst roms/%/,random-play-%,$(dir $(wildcard roms/*/main.lua roms/*/main.c)))
random-play-%: $(BUILD)/tests/trace $(CORES)
	@tests/roms/random-play.sh $(BUILD) $*

$(BUILD)/tests/platform-host: $(GL_OBJECTS) $(call objects_of,platform/sdl/gpu.c)
$(BUILD)/tests/platform-gl: $(GL_OBJECTS) $(GL_HEADLESS) $(call objects_of,tests/render/plan.c \
  tests/render/drawing/studio.c $(addprefix tests/render/sprites/,crowd.c picture.c random_effects.c))
$(BUILD)/tests/platform-gl: $(call objects_of,$(addprefix libretro/,frontend.c hardware.c video.c) \
  platform/kinds.c platform/sdl/gpu.c platform/sdl/window.c $(HOST_SOURCES))
$(BUILD)/tests/platform-gl: TEST_LIBS += -ldl -pthread $(SDL_LIBS)
$(BUILD)/obj/tests/platform/gl/%.o: FILE_FLAGS += $(LIBRETRO_CFLAGS)
tidy/tests/platform/gl/%: TIDY_FLAGS += $(LIBRETRO_CFLAGS)

$(BUILD)/tests/platform-console: $(filter-out %/main.o %/play.o,$(CONSOLE_OBJECTS)) \
  $(call objects_of,platform/host/arguments.c)
$(BUILD)/tests/platform-console: TEST_LIBS += -ldl

# The tests of scripts restore a state in a program of their own, where every address differs.

$(BUILD)/tests/script: | $(BUILD)/tests/resume $(BUILD)/tests/runs
$(BUILD)/tests/script: TEST_LIBS += -pthread
$(BUILD)/tests/script: $(call lua_objects,$(LUA_TOOL_LIBRARIES))

$(BUILD)/tests/resume $(BUILD)/tests/runs: $(BUILD)/tests/%: $(BUILD)/obj/tests/script/fresh/%.o \
  $(BUILD)/libkawara.a
	@mkdir -p $(@D)
	$(call quietly,LD) $(LINK) $^ $(LIBRARY_LIBS) -o $@

# The recorded runs of the samples: see tests/samples/test_samples.c.

$(BUILD)/tests/samples: $(KINDS_OBJECT) $(call objects_of,$(HOST_SOURCES))
$(BUILD)/tests/samples: TEST_LIBS += -pthread

$(BUILD)/tests/released: $(KINDS_OBJECT) $(call objects_of,$(HOST_SOURCES))
$(BUILD)/tests/released: TEST_LIBS += -pthread

# 36 million steps of a strip, which is too slow for `make test`.
.PHONY: check-week
check-week:
	@WHOLE_WEEK=1 $(MAKE) --no-print-directory test FOLDERS=logic/scenery FILTER='strip/a_week*'

# make coverage runs the tests in a counting build, and lists the lines of core/ that they missed.

.PHONY: coverage
coverage:
	@find $(BUILD)/coverage -name '*.gcda' -delete 2>/dev/null || true
	@$(MAKE) --no-print-directory test BUILD=$(BUILD)/coverage CFLAGS='-Og --coverage'
	@$(PYTHON) tools/coverage.py $(BUILD)/coverage

# make mutations breaks core/ in COUNT random ways, picked by SEED, and lists those that the tests
# miss. AGAIN=FILE tries the survivors of an earlier run in their place. See tools/mutate.py.

.PHONY: mutations
mutations:
	@tools/packages.sh install build test $(PACKAGE_GROUPS)
	@$(PYTHON) tools/mutate.py $(BUILD)/mutations $(FOLDERS) $(if $(COUNT),--count $(COUNT)) \
	  $(if $(SEED),--seed $(SEED)) $(if $(AGAIN),--again $(AGAIN))
