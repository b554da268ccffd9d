# The stand-alone hosts. libkawara-host.a is what they share. libkawara-player.a is the desktop's
# whole program but for kwr_game_kind_for, so that a game in C can be one.

HOST_SOURCES := $(call sources_in,platform/host) $(SYSTEM).c
HOST_FLAGS := -D_XOPEN_SOURCE=700 -D_DEFAULT_SOURCE -D_FILE_OFFSET_BITS=64 -pthread
HOST_FOLDERS := platform/host platform/sdl tools/kawara libretro
$(foreach folder,$(HOST_FOLDERS),$(BUILD)/obj/$(folder)/%.o): FILE_FLAGS += $(HOST_FLAGS)
$(foreach folder,$(HOST_FOLDERS),tidy/$(folder)/%): TIDY_FLAGS += $(HOST_FLAGS)

KINDS_OBJECT := $(call objects_of,platform/kinds.c)
SDL_LIBS = $(call package_libs,sdl2)

$(BUILD)/libkawara-host.a: $(call objects_of,$(HOST_SOURCES))
$(BUILD)/libkawara-player.a: $(call objects_of,$(HOST_SOURCES) $(call sources_in,platform/sdl))
$(BUILD)/libkawara-%.a:
	@rm -f $@
	$(call quietly,AR) $(AR) rcs $@ $^

PLAYER_PARTS := $(BUILD)/libkawara-player.a $(BUILD)/libkawara.a
link_player = $(call quietly,LD) $(LINK) -pthread $^ $(SDL_LIBS) $(LIBRARY_LIBS) -o $@

# What `kawara new` writes, as NAME=FILE.
STARTER := $(foreach file,$(sort $(shell find roms/starter -type f ! -name '*.replay' \
  ! -name '*.tiled-session')),$(file:roms/starter/%=%)=$(file)) \
  $(foreach file,$(sort $(wildcard core/script/definitions/*.lua)),.kawara/$(notdir $(file))=$(file))

$(BUILD)/starter.c: tools/embed.sh roms/starter $(foreach entry,$(STARTER),$(lastword $(subst =, ,$(entry))))
	@mkdir -p $(@D)
	$(call quietly,GEN) tools/embed.sh tools/kawara/starter.h starter_files $(STARTER) >$@

$(BUILD)/kawara: $(call objects_of,$(call sources_in,tools/kawara) $(BUILD)/starter.c) \
  $(KINDS_OBJECT) $(GL_HEADLESS) $(PLAYER_PARTS)
	$(link_player) -ldl

all: $(BUILD)/kawara $(BUILD)/libkawara-player.a
