# What the tests of the hosts need. make test-roms plays every sample for much longer than make test.

FRONTEND_OBJECTS := $(call objects_of,tests/frontend/frontend.c tests/frontend/vfs.c)
$(BUILD)/obj/tests/frontend/%.o: FILE_FLAGS += $(LIBRETRO_CFLAGS)
tidy/tests/frontend/%: TIDY_FLAGS += $(LIBRETRO_CFLAGS)

$(BUILD)/tests/trace: $(call objects_of,tests/frontend/trace.c) $(FRONTEND_OBJECTS)
	@mkdir -p $(@D)
	$(call quietly,LD) $(LINK) $^ -ldl -o $@

CORES := $(BUILD)/kawara_libretro.so $(BUILD)/kawara_libretro.info $(C_ROM_PRODUCTS)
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

# The hosts in the real RetroArch, in a real window, and installed.
OUTSIDE_CHECKS := check-retroarch check-window check-sample check-install
.PHONY: $(OUTSIDE_CHECKS)
$(OUTSIDE_CHECKS): check-%: $(BUILD)/kawara $(CORES) $(BUILD)/tests/trace
	@tools/packages.sh install outside
	+@BUILD=$(BUILD) tests/outside/$*.sh
