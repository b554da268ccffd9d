# What CI checks besides the tests: see docs/testing.md.

# make lint checks every file; FILES="a.c b.sh" picks some. make format rewrites the C and the
# JavaScript.

FILES ?= $(shell git ls-files --cached --others --exclude-standard)
LINTED = $(wildcard $(FILES))
LINTED_C = $(filter %.c %.h,$(LINTED))
LINTED_SHELL = $(filter %.sh .ci/run,$(LINTED))
LINTED_LUA = $(filter %.lua,$(LINTED))
# Weltmeister's maps end in .js too.
LINTED_WEB = $(filter-out roms/% tests/fuzz/%,$(filter %.js %.css,$(LINTED)))
LINTED_JS = $(filter %.js,$(LINTED_WEB))

# The linters of JavaScript, and what drives a browser.
NODE_TOOLS := node_modules/.package-lock.json
$(NODE_TOOLS): package-lock.json
	@tools/packages.sh install node
	$(call quietly,GET) npm ci --silent --ignore-scripts --no-audit --no-fund

.PHONY: lint format
lint:
	@tools/packages.sh install build test lint $(PACKAGE_GROUPS)
	@$(if $(LINTED_C),clang-format --dry-run --Werror $(LINTED_C))
	@$(if $(LINTED_SHELL),shellcheck -x $(LINTED_SHELL))
	@$(if $(LINTED_LUA),luacheck --quiet $(LINTED_LUA))
	@$(if $(LINTED_WEB),$(MAKE) --silent $(NODE_TOOLS))
	@$(if $(LINTED_WEB),node_modules/.bin/prettier --log-level warn --check $(LINTED_WEB))
	@$(if $(LINTED_JS),node_modules/.bin/eslint --max-warnings 0 $(LINTED_JS))
	@$(if $(LINTED_JS),node_modules/.bin/tsc --project jsconfig.json)
	@$(if $(filter %.c,$(LINTED)),$(MAKE) --no-print-directory -k -j$(JOBS) \
	  $(addprefix tidy/,$(filter %.c,$(LINTED))))

format:
	@$(if $(LINTED_C),clang-format -i $(LINTED_C))
	@$(if $(LINTED_WEB),$(MAKE) --silent $(NODE_TOOLS))
	@$(if $(LINTED_WEB),node_modules/.bin/prettier --log-level warn --write $(LINTED_WEB))

# A file that needs flags of its own to parse sets TIDY_FLAGS for its tidy/ target.
tidy/tests/%: TIDY_FLAGS += $(TEST_FLAGS)
tidy/%:
	@report=$$(clang-tidy --quiet $* -- $(PREPROCESS) $(TIDY_FLAGS) 2>&1) || \
	  { echo "$$report"; exit 1; }

# make check-headers compiles all of core/'s headers together. It leaves out the parts of each
# instruction set's kernels, and the insides of Lua.

APART := $(addprefix core/raster/,simd/% neon% avx2% sse2% instances.h) core/script/vm/%

.PHONY: check-headers
check-headers: $(BUILD)/libkawara.a
	@printf '#include "%s"\n' $(filter-out $(APART),$(sort $(shell find core -name '*.h'))) | \
	  $(CC) $(PREPROCESS) $(SOURCE_CFLAGS) $(WARNINGS) -Werror -fsyntax-only -xc -

# What releases have promised: see docs/formats.md. make check-api and tests/released hold later
# versions to it. make pin-api and make pin-fixtures record the present version, when it is released.

.PHONY: check-api pin-api pin-fixtures
check-api pin-api: %-api: $(BUILD)/libkawara.so $(BUILD)/kawara $(BUILD)/kawara-console
	@tools/packages.sh install api
	@$(PYTHON) tools/api/main.py $* $(BUILD) tests/released/api.txt

pin-fixtures: $(BUILD)/kawara $(BUILD)/tests/format-files/made
	@tests/released/make-fixtures.sh $< $(VERSION) $(BUILD)/tests/format-files/fonts/pixel.ttf
	@PIN_VERSION=$(VERSION) $(MAKE) --no-print-directory test FOLDERS=released

# make check-manual runs or compiles the examples of README.md and docs/, and follows their links.

.PHONY: check-manual
check-manual: $(BUILD)/kawara $(BUILD)/libkawara.a
	@tools/packages.sh install test
	@$(PYTHON) tests/manual/check.py $(BUILD) '$(CC) $(SANITIZER_FLAGS)' $(LIBRARY_LIBS)

# make check-fresh tries the README's commands, on what is committed, in a new Debian system.
.PHONY: check-fresh
check-fresh:
	@tools/packages.sh install fresh
	@rm -rf --one-file-system $(BUILD)/fresh && mkdir -p $(BUILD)
	@tests/outside/fresh.sh $(BUILD)/fresh

# Each documented limit must be refused by name, within a second and 256 MB. Sanitizers need more
# address space than that, which is why this is not part of make test.

$(BUILD)/tests/limits: $(call objects_of,$(wildcard tests/limits/*.c)) $(BUILD)/libkawara.a
	@mkdir -p $(@D)
	$(call quietly,LD) $(LINK) $^ $(LIBRARY_LIBS) -o $@

$(BUILD)/tests/limit-files/list: tests/limits/make_files.py
	@tools/packages.sh install test
	@rm -rf $(@D) && mkdir -p $(@D)
	$(call quietly,GEN) $(PYTHON) $< $(@D)

.PHONY: check-limits
check-limits: $(BUILD)/tests/limits $(BUILD)/tests/limit-files/list
	@$< $(BUILD)/tests/limit-files

# Each sample in Lua, or each of HOUR_ROMS, plays for an hour of game time in flat memory.
HOUR_ROMS ?= $(patsubst %/main.lua,%,$(wildcard roms/*/main.lua))

$(BUILD)/tests/hour: $(call objects_of,tests/limits/hour/main.c) $(BUILD)/libkawara.a
	@mkdir -p $(@D)
	$(call quietly,LD) $(LINK) $^ $(LIBRARY_LIBS) -o $@

.PHONY: check-hour
check-hour: $(BUILD)/tests/hour
	@$< $(HOUR_ROMS)

# The hosts in the real RetroArch, in a real window, and installed.
OUTSIDE_CHECKS := check-retroarch check-window check-sample check-install
.PHONY: $(OUTSIDE_CHECKS)
$(OUTSIDE_CHECKS): check-%: $(BUILD)/kawara $(CORES) $(BUILD)/tests/trace
	@tools/packages.sh install outside
	+@BUILD=$(BUILD) tests/outside/$*.sh

# make check-lua: other people's libraries, and a coroutine's dialogue in the real RetroArch.
# make check-lua-arm: random programs on armhf and on this CPU, up to seed SEEDS.
SEEDS ?= 60
.PHONY: check-lua check-lua-arm
check-lua: $(BUILD)/tests/runs $(BUILD)/kawara_libretro.so $(BUILD)/kawara_libretro.info
	@tools/packages.sh install test outside lua
	@BUILD=$(BUILD) tests/outside/lua-libraries.sh
	@BUILD=$(BUILD) tests/outside/dialogue.sh

check-lua-arm: $(BUILD)/tests/runs
	@tools/packages.sh install test cross
	@$(MAKE) --no-print-directory cross-armhf GOALS=$(BUILD)/cross/armhf/tests/runs
	@tests/script/random/compare.sh 1 $(SEEDS) $< \
	  qemu-arm -cpu cortex-a7 -L /usr/arm-linux-gnueabihf $(BUILD)/cross/armhf/tests/runs

# make conformance compares the engine with the reference data in SHARED, which is not part of the
# repository. Where that is absent it says so, and in CI fails.

all: $(BUILD)/conformance

$(BUILD)/conformance: $(call objects_of,$(wildcard tools/conformance/*.c)) $(GL_OBJECTS) \
  $(GL_HEADLESS) $(BUILD)/libkawara.a
	$(call quietly,LD) $(LINK) $^ $(LIBRARY_LIBS) -ldl -o $@

.PHONY: conformance
conformance:

# What editors saved, in SHARED, against Tiled itself and against reference pictures.
# check-map-saves is too slow for every run of CI.

# Runs $2 if there is a $1. CI must not pass by comparing nothing.
if_shared = if [ -e $(SHARED)/$1 ]; then $2; \
  else echo 'not compared, as there is no $(SHARED)/$1'; [ "$$CI" != true ]; fi
compare_maps = $(call if_shared,maps/INDEX.tsv,tools/packages.sh install tiled && \
  tools/conformance/compare_maps.py $1 $(BUILD) $(SHARED)/maps)

.PHONY: conformance-ldtk conformance-aseprite conformance-maps check-map-saves
conformance: conformance-maps conformance-ldtk conformance-aseprite
conformance-maps: $(BUILD)/conformance $(BUILD)/kawara
	@$(call compare_maps,pictures)

conformance-ldtk conformance-aseprite: conformance-%: $(BUILD)/kawara
	@$(call if_shared,reference/$*,tools/packages.sh install test && \
	  tools/conformance/compare_editors.py $* $(BUILD)/kawara $(SHARED)/reference/$*)

check-map-saves: $(BUILD)/conformance $(BUILD)/kawara
	@$(call compare_maps,saves)

PATH_REFERENCE = $(SHARED)/reference/paths

.PHONY: conformance-paths
conformance: conformance-paths
conformance-paths: $(BUILD)/conformance
	@if [ -d $(PATH_REFERENCE) ]; then tools/conformance/compare_paths.sh $< $(PATH_REFERENCE); \
	  elif [ "$$CI" = true ]; then echo 'paths: there is no $(PATH_REFERENCE)' >&2; false; \
	  else echo 'paths: not compared, as there is no $(PATH_REFERENCE)'; fi

.PHONY: conformance-physics
conformance: conformance-physics
conformance-physics: $(BUILD)/conformance
	@tools/conformance/compare_physics.py $< tests/logic/physics/impact/traces.json

# Sprite layers against pictures and values recorded from Phaser.

SPRITE_REFERENCE := tests/render/recorded

.PHONY: conformance-sprites
conformance: conformance-sprites
conformance-sprites: $(BUILD)/conformance
	@failed=0; \
	for scene in $(SPRITE_REFERENCE)/[0-9]*.json; do $< compare_sprites "$$scene" || failed=1; done; \
	$< eases $(SPRITE_REFERENCE)/eases.json && [ $$failed = 0 ]

# The checks need Mesa, so they are not part of `make test`. It is told to offer no more than we ask
# for. The scenes are drawn with OpenGL ES; a window and RetroArch have the core profile.
SHADER_CACHE = MESA_SHADER_CACHE_DIR=$(abspath $(BUILD))/shader-cache
test_gl = MESA_GLES_VERSION_OVERRIDE=3.0 MESA_GL_VERSION_OVERRIDE=3.3 $(SHADER_CACHE) \
  $(MAKE) --no-print-directory test FOLDERS=platform/gl

.PHONY: check-gl check-gl-scenes check-gl-hosts conformance-gl gl-packages
gl-packages:
	@tools/packages.sh install gl outside

check-gl: check-gl-scenes check-gl-hosts

check-gl-scenes: gl-packages all
	+@$(test_gl)

check-gl-hosts: gl-packages all
	@BUILD=$(BUILD) $(SHADER_CACHE) tests/outside/gl.sh

ifneq ($(GL),0)
conformance: conformance-gl
endif
conformance-gl: gl-packages $(BUILD)/conformance
	@for scene in $(SPRITE_REFERENCE)/[0-9]*.json; do \
	  $(SHADER_CACHE) $(BUILD)/conformance compare_sprites "$$scene" --renderer gl || exit; done
	+@if [ ! -f $(SHARED)/maps/INDEX.tsv ]; then \
	  echo 'gl: maps not compared, as there is no $(SHARED)/maps'; test "$$CI" != true; exit; fi; \
	MAPS=$$(awk -F '\t' '$$5 == "exact" { print "$(SHARED)/maps/" $$1 }' $(SHARED)/maps/INDEX.tsv) \
	  $(test_gl) FILTER='content/maps*'
