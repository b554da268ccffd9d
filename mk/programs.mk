# The command, the hosts, the libretro core and the samples.

$(BUILD)/obj/platform/system/%.o: FILE_FLAGS += $(SYSTEM_FLAGS)
tidy/platform/system/%: TIDY_FLAGS += $(SYSTEM_FLAGS)

# The stand-alone hosts. libkawara-host.a is what they share. libkawara-player.a is the desktop's
# whole program but for kwr_game_kind_for, so that a game in C can be one.

HOST_FOLDERS := platform/host platform/sdl tools/kawara libretro
$(foreach folder,$(HOST_FOLDERS),$(BUILD)/obj/$(folder)/%.o): FILE_FLAGS += $(HOST_FLAGS)
$(foreach folder,$(HOST_FOLDERS),tidy/$(folder)/%): TIDY_FLAGS += $(HOST_FLAGS)

$(BUILD)/libkawara-host.a: $(call objects_of,$(HOST_SOURCES))
$(BUILD)/libkawara-player.a: $(call objects_of,$(HOST_SOURCES) $(call sources_in,platform/sdl) \
  $(SYSTEM)_program.c)
$(BUILD)/libkawara-%.a:
	@rm -f $@
	$(call quietly,AR) $(AR) rcs $@ $^

PLAYER_PARTS := $(BUILD)/libkawara-player.a $(BUILD)/libkawara.a
link_player = $(call quietly,LD) $(LINK) $(THREADS) $^ $(SDL_LIBS) $(LIBRARY_LIBS) -o $@

# What `kawara new` writes: one of the starters, and the definitions for editors.
STARTERS := roms/starter roms/starter-top-down
STARTER_FILES := $(sort $(shell find $(STARTERS) -type f ! -name '*.replay' ! -name '*.tiled-session'))
STARTER_DEFINITIONS := $(sort $(wildcard core/script/definitions/*.lua))
embed_starter = tools/embed.sh tools/kawara/starter.h $(1) \
  $(foreach file,$(filter $(2)/%,$(STARTER_FILES)),$(file:$(2)/%=%)=$(file)) \
  $(foreach file,$(STARTER_DEFINITIONS) $(MADE_DEFINITIONS),.kawara/$(notdir $(file))=$(file))

$(BUILD)/starter.c: tools/embed.sh $(STARTERS) $(STARTER_FILES) $(STARTER_DEFINITIONS)
	@mkdir -p $(@D)
	$(call quietly,GEN) $(call embed_starter,starter_files,roms/starter) >$@
	@$(call embed_starter,top_down_files,roms/starter-top-down) >>$@

$(BUILD)/kawara$(EXE) $(BUILD)/kawara-with-sdl: \
  $(call objects_of,$(call sources_in,tools/kawara) $(BUILD)/starter.c) $(KINDS_OBJECT) $(GL_HEADLESS) $(PLAYER_PARTS)
	$(link_player) $(if $(filter linux,$(TARGET_OS)),-ldl)

all: $(BUILD)/kawara$(EXE) $(BUILD)/libkawara-player.a

# The Linux console's host. libkawara-console.a is all of it, with main, but kwr_game_kind_for.

$(BUILD)/obj/platform/console/%.o: FILE_FLAGS += $(HOST_FLAGS)
tidy/platform/console/%: TIDY_FLAGS += $(HOST_FLAGS)

$(BUILD)/libkawara-console.a: $(CONSOLE_OBJECTS)
	@rm -f $@
	$(call quietly,AR) $(AR) rcs $@ $^

$(BUILD)/kawara-console: $(CONSOLE_OBJECTS) $(call objects_of,platform/kinds.c) \
  $(BUILD)/libkawara-host.a $(BUILD)/libkawara.a
	$(call quietly,LD) $(LINK) -pthread $^ $(LIBRARY_LIBS) -ldl -o $@

ifeq ($(HAS_CONSOLE),yes)
all: $(BUILD)/kawara-console $(BUILD)/libkawara-console.a
endif

# The core. libkawara-libretro.a is all of it but kwr_game_kind_for, so that a game in C can be one.

LIBRETRO_SOURCES := $(call sources_in,libretro) platform/host/threads.c $(SYSTEM).c
$(BUILD)/obj/libretro/%.o $(BUILD)/obj/tests/libretro/%.o: FILE_FLAGS += $(LIBRETRO_CFLAGS)
tidy/libretro/% tidy/tests/libretro/%: TIDY_FLAGS += $(LIBRETRO_CFLAGS)

$(BUILD)/libkawara-libretro.a: $(call objects_of,$(LIBRETRO_SOURCES))

CORE_PARTS := $(BUILD)/libkawara-libretro.a $(BUILD)/libkawara.a libretro/link.T
# Nothing calls the core's functions, so one is asked for by name. On Windows they export themselves.
CORE_FLAGS_linux := $(if $(SANITIZE),,-Wl,--no-undefined) \
  -Wl,-u,retro_init,--version-script=libretro/link.T,--as-needed
CORE_FLAGS_windows := -Wl,-u,retro_init
CORE_FLAGS_macos := -Wl,-u,_retro_init
link_core = $(call quietly,LD) $(LINK) -shared $(THREADS) $(CORE_FLAGS_$(TARGET_OS)) \
  $(filter %.o %.a,$^) $(LIBRARY_LIBS) -o $@

$(BUILD)/kawara_libretro$(SO): $(KINDS_OBJECT) $(CORE_PARTS)
	$(link_core)

$(BUILD)/kawara_libretro.info: libretro/kawara_libretro.info
	@mkdir -p $(@D)
	@cp $< $@

all: $(BUILD)/kawara_libretro$(SO) $(BUILD)/kawara_libretro.info

# The file's name records the choice of GL, so that changing it links everything again.
$(GL_OBJECTS): $(BUILD)/gl-$(GL).chosen
$(BUILD)/gl-%.chosen:
	@mkdir -p $(@D) && rm -f $(BUILD)/gl-*.chosen && touch $@

SHADERS := $(sort $(wildcard platform/gl/shaders/*.glsl))
$(BUILD)/shaders.c: tools/embed.sh $(SHADERS)
	@mkdir -p $(@D)
	$(call quietly,GEN) tools/embed.sh platform/gl/programs.h kwr_gl_shader_files \
	  $(foreach file,$(SHADERS),$(basename $(notdir $(file)))=$(file)) >$@

$(BUILD)/libkawara-player.a $(BUILD)/libkawara-libretro.a: $(GL_OBJECTS)

# The LuaLS definitions that are made from others: those of the field tables (core/base/fields.h),
# and the fields of options tables.

WRITTEN_DEFINITIONS := $(sort $(wildcard core/script/definitions/*.lua))

$(BUILD)/obj/tools/lua/tables.i: tools/lua/tables.in | packages-present
	@mkdir -p $(@D)
	@$(CC) $(INCLUDES) -E -P -MMD -MP -MT $@ -MF $(@:.i=.d) -xc $< -o $@

$(BUILD)/definitions/fields.lua: tools/lua/fields.awk $(BUILD)/obj/tools/lua/tables.i
	@mkdir -p $(@D)
	$(call quietly,GEN) awk -f $^ >$@

$(BUILD)/definitions/options.lua: tools/lua/options.awk $(BUILD)/definitions/fields.lua \
  $(WRITTEN_DEFINITIONS)
	$(call quietly,GEN) awk -f $^ >$@

$(BUILD)/starter.c check-api pin-api lua-reference: $(MADE_DEFINITIONS)
$(BUILD)/tests/script: | $(MADE_DEFINITIONS)

# make lua-reference writes docs/lua-reference.md from the definitions.
.PHONY: lua-reference
lua-reference:
	@tools/packages.sh install reference
	@echo 'io.write(loadfile("tools/lua/reference.lua")(arg))' | \
	  lua5.4 - $(BUILD)/definitions/fields.lua $(WRITTEN_DEFINITIONS) > docs/lua-reference.md

# The samples in roms/. One with a main.lua is packed by `make roms`; one with a main.c is built as
# a program and as its own core. make run plays ROM.

ROM ?= $(if $(filter 0,$(LUA)),roms/starter/level.tmx,$(firstword $(wildcard roms/menu) roms/starter))

define lua_rom
$(BUILD)/roms/$1.kawara: $(shell find roms/$1 ! -name '* *') $(BUILD)/kawara
	@mkdir -p $$(@D)
	@$(BUILD)/kawara pack roms/$1 -o $$@
endef
$(foreach rom,$(LUA_ROMS),$(eval $(call lua_rom,$(rom))))

define c_rom
$(BUILD)/$1$(EXE): $(call objects_of,$(wildcard roms/$1/*.c)) $(PLAYER_PARTS)
	$$(link_player)
$(BUILD)/$1_libretro$(SO): $(call objects_of,$(wildcard roms/$1/*.c)) $(CORE_PARTS)
	$$(link_core)
$(BUILD)/$1_libretro.info: roms/$1/$1_libretro.info
	@mkdir -p $$(@D)
	@cp $$< $$@
endef
$(foreach rom,$(C_ROMS),$(eval $(call c_rom,$(rom))))

all: $(C_ROM_PRODUCTS)

.PHONY: roms run
roms: $(PACKED_ROMS) $(C_ROM_PRODUCTS)

# The command's exit code is 3 when there is no display.
run: packages
	@$(MAKE) --no-print-directory $(if $(filter -j%,$(MAKEFLAGS)),,-j$(JOBS)) $(BUILD)/kawara
	@$(BUILD)/kawara $(ROM) || { test $$? = 3 && \
	  $(BUILD)/kawara render $(ROM) --frame 60 -o $(BUILD)/run.png && \
	  echo 'Wrote a picture of $(ROM) to $(BUILD)/run.png instead.'; }

# make art writes the samples' pictures, maps and sounds again, from tools/art. ART="caves" picks some.

ART ?= $(filter-out kit,$(basename $(notdir $(wildcard tools/art/*))))

.PHONY: art
art:
	@tools/packages.sh install art
	@cd tools/art && for game in $(ART); do echo "  ART $$game"; $(PYTHON) -B -m $$game || exit; done

# make pictures renders the menu's pictures and the README's from the samples' recorded runs.
.PHONY: pictures
pictures: $(BUILD)/kawara
	@tools/packages.sh install art
	@$(PYTHON) -B tools/pictures.py $(BUILD)/kawara
