# The core. libkawara-libretro.a is all of it but kwr_game_kind_for, so that a game in C can be one.

LIBRETRO_CFLAGS ?= -isystem /usr/include/libretro-common
LIBRETRO_SOURCES := $(call sources_in,libretro) platform/host/threads.c $(SYSTEM).c
$(BUILD)/obj/libretro/%.o $(BUILD)/obj/tests/libretro/%.o: FILE_FLAGS += $(LIBRETRO_CFLAGS)
tidy/libretro/% tidy/tests/libretro/%: TIDY_FLAGS += $(LIBRETRO_CFLAGS)

$(BUILD)/libkawara-libretro.a: $(call objects_of,$(LIBRETRO_SOURCES))

CORE_PARTS := $(BUILD)/libkawara-libretro.a $(BUILD)/libkawara.a libretro/link.T
link_core = $(call quietly,LD) $(LINK) -shared -pthread $(if $(SANITIZE),,-Wl,--no-undefined) \
  -Wl,-u,retro_init,--version-script=libretro/link.T,--as-needed $(filter %.o %.a,$^) \
  $(LIBRARY_LIBS) -o $@

$(BUILD)/kawara_libretro.so: $(KINDS_OBJECT) $(CORE_PARTS)
	$(link_core)

$(BUILD)/kawara_libretro.info: libretro/kawara_libretro.info
	@mkdir -p $(@D)
	@cp $< $@

all: $(BUILD)/kawara_libretro.so $(BUILD)/kawara_libretro.info
