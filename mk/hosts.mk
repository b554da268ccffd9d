# What the stand-alone hosts share (libkawara-host.a), and the desktop's window.

HOST_SOURCES := $(call sources_in,platform/host)
HOST_FLAGS := -D_XOPEN_SOURCE=700 -D_DEFAULT_SOURCE -D_FILE_OFFSET_BITS=64 -pthread
HOST_FOLDERS := platform/host platform/sdl tools/kawara libretro
$(foreach folder,$(HOST_FOLDERS),$(BUILD)/obj/$(folder)/%.o): FILE_FLAGS += $(HOST_FLAGS)
$(foreach folder,$(HOST_FOLDERS),tidy/$(folder)/%): TIDY_FLAGS += $(HOST_FLAGS)

$(BUILD)/libkawara-host.a: $(call objects_of,$(HOST_SOURCES))
	@rm -f $@
	$(call quietly,AR) $(AR) rcs $@ $^

all: $(BUILD)/libkawara-host.a

SDL_OBJECTS := $(call objects_of,$(filter-out %/main.c,$(call sources_in,platform/sdl)))
SDL_LIBS = $(call package_libs,sdl2)
KINDS_OBJECT := $(call objects_of,platform/kinds.c)

$(BUILD)/kawara: $(call objects_of,$(call sources_in,tools/kawara)) $(KINDS_OBJECT) $(SDL_OBJECTS) \
  $(BUILD)/libkawara-host.a $(BUILD)/libkawara.a
	$(call quietly,LD) $(LINK) -pthread $^ $(SDL_LIBS) $(LIBRARY_LIBS) -o $@
