# make players  builds what `kawara pack --target` needs, in $(BUILD)/dist/players.
# make dist     also writes $(BUILD)/dist/DEVICE/ and an archive of it, for each of DEVICES.
# How to build for a device is in mk/devices.mk, which make reads before this.

DEVICES ?= x86-64 aarch64 armhf windows macos web
DIST := $(BUILD)/dist
PLAYERS := $(DIST)/players
MAC_HALVES := macos-arm64 macos-x86-64

# The players that each device gives, as FOLDER=FILE. PortMaster takes the first three.
PLAYERS_x86-64 := x86-64/kawara=kawara linux/kawara=kawara-with-sdl
PLAYERS_aarch64 := aarch64/kawara=kawara
PLAYERS_armhf := armhf/kawara=kawara
PLAYERS_windows := windows/kawara.exe=kawara.exe
# The archives in which people make games.
DESKTOPS := x86-64 windows

licences_of = $(foreach name,$(filter-out libretro $(if $1,,sdl2),$(DEPENDENCY_NAMES)),$(name)=$(LICENCE_$(name)))
in_parallel = $(MAKE) --no-print-directory $(if $(filter -j%,$(MAKEFLAGS)),,-j$(JOBS))

# One device after another, each on all cores.
.PHONY: players dist player-for-web player-for-macos dist-for-web dist-for-macos dist-files
players:
	@for device in $(DEVICES); do $(MAKE) --no-print-directory player-for-$$device || exit; done

dist: cross-packages
	+@$(in_parallel) roms $(BUILD)/kawaraConfig.cmake $(BUILD)/kawaraConfigVersion.cmake
	@$(MAKE) --no-print-directory players
	@for device in $(DEVICES); do $(MAKE) --no-print-directory dist-for-$$device || exit; done

define add_player
	@tools/dist/licences.sh $(PLAYERS)/$(dir $1)licenses \
	  $(call licences_of,$(filter linux/% windows/%,$1))
	@cp $2 $(PLAYERS)/$1

endef

.SECONDEXPANSION:
player-for-%: | $$(call cross_needs,$$*)
	+@$(if $(PLAYERS_$*),$(call cross_make,$*) \
	  $(foreach entry,$(PLAYERS_$*),$(CROSS)/$*/$(call field,2,$(subst =,:,$(entry)))))
	$(foreach entry,$(subst =,:,$(PLAYERS_$*)),$(call \
	  add_player,$(call field,1,$(entry)),$(CROSS)/$*/$(call field,2,$(entry))))

player-for-web: web
	@mkdir -p $(PLAYERS)/web && cp $(BUILD)/web/kawara-player.html $(PLAYERS)/web

player-for-macos dist-for-web:
	@:

# $(call assemble,DEVICE) puts what is in its stage/ in an archive, with the files that all have.
assemble = @tools/dist/licences.sh $(CROSS)/$1/stage/licenses \
    $(call licences_of,$(filter windows,$1)) && \
  tools/dist/assemble.sh $(BUILD) $1 $(VERSION) '$(PACKED_ROMS)' $(if $(filter $(DESKTOPS),$1),$(PLAYERS))

# Only what zig builds for glibc is held to its version.
dist-for-%: | $$(call cross_needs,$$*)
	+@$(call cross_make,$*) dist-files
	@tools/dist/check-core.sh '$(if $(findstring .2.17 ,$(CC_$*) ),2.17)' $(BUILD)/cross/$*/stage/*_libretro.[sd]*
	$(call assemble,$*)

# Each file of code has both CPUs in it.
dist-for-macos: | $$(call cross_needs,macos-arm64)
	+@$(foreach half,$(MAC_HALVES),$(call cross_make,$(half)) dist-files &&) :
	@rm -f null.o # For macOS, zig leaves this when it is asked about a flag or a header.
	@tools/dist/universal.sh $(CROSS)/macos/stage $(MAC_HALVES:%=$(CROSS)/%/stage)
	@tools/dist/check-core.sh '' $(CROSS)/macos/stage/*.dylib
	$(call assemble,macos)

# What follows is the work of each device's own make. macOS gets no programs, as SDL2 for it cannot
# be built without Apple's headers.
ifeq ($(BUNDLED),1)
DIST_CORES := $(foreach name,kawara $(C_ROMS),$(name)_libretro$(SO) $(name)_libretro.info)
DIST_PROGRAMS_linux := kawara kawara-console $(C_ROMS)
DIST_PROGRAMS_windows := $(addsuffix .exe,kawara $(C_ROMS))
DIST_LIBRARIES_linux := libkawara-player.a libkawara-libretro.a libkawara.so
DIST_TOP := $(addprefix $(BUILD)/,$(DIST_CORES) $(DIST_PROGRAMS_$(TARGET_OS)))
DIST_LIB := $(addprefix $(BUILD)/,libkawara.a $(DIST_LIBRARIES_$(TARGET_OS)))

$(DIST_TOP) $(DIST_LIB) $(BUILD)/kawara-with-sdl: LINK += -s
dist-files: $(DIST_TOP) $(DIST_LIB)
	@rm -rf $(BUILD)/stage && mkdir -p $(BUILD)/stage/lib
	@cp $(DIST_TOP) $(BUILD)/stage && cp $(DIST_LIB) $(BUILD)/stage/lib
	@tools/dist/prefix-symbols.sh llvm-nm llvm-objcopy $(BUILD)/stage/lib/libkawara.a
endif
