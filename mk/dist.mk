# make dist writes build/dist/DEVICE/ and an archive of it, for each of DEVICES. See mk/cross.mk.

DIST_PROGRAMS = kawara kawara-console $(C_ROMS)
DIST_CORES = $(addsuffix _libretro,kawara $(C_ROMS))
DIST_BINARIES = $(DIST_PROGRAMS) $(DIST_CORES:=.so)
DIST_FILES = $(DIST_BINARIES) $(DIST_CORES:=.info)

.PHONY: dist dist-files
dist: cross-packages
	@$(MAKE) --no-print-directory $(if $(filter -j%,$(MAKEFLAGS)),,-j$(JOBS)) roms
	@for device in $(DEVICES); do $(MAKE) --no-print-directory dist-for-$$device || exit; done

# Only what zig builds for glibc is held to its version.
dist-for-%: | $$(call cross_needs,$$*)
	+@$(call cross_make,$*) dist-files
	@tools/dist/check-core.sh '$(if $(findstring .2.17 ,$(CC_$*) ),2.17)' \
	  $(DIST_CORES:%=$(CROSS)/$*/%.so)
	@tools/dist/assemble.sh $(BUILD)/dist $* $(VERSION) '$(DIST_FILES:%=$(CROSS)/$*/%)' \
	  '$(PACKED_ROMS)' '$(foreach name,$(filter-out sdl2,$(DEPENDENCY_NAMES)),$(name)=$(LICENCE_$(name)))'

ifeq ($(BUNDLED),1)
override SDL_LIBS = $(SDL_STAND_IN) -Wl,-z,lazy
$(BUILD)/libkawara-player.a: | $(SDL_STAND_IN)
dist-files: LINK += -s
dist-files: $$(addprefix $(BUILD)/,$$(DIST_FILES))
	@:
endif
