# The samples in roms/. One with a main.lua is packed by `make roms`; one with a main.c is built as
# a program and as its own core. make run plays ROM.

LUA_ROMS := $(patsubst roms/%/main.lua,%,$(wildcard roms/*/main.lua))
C_ROMS := $(patsubst roms/%/main.c,%,$(wildcard roms/*/main.c))
PACKED_ROMS := $(if $(filter 0,$(LUA)),,$(LUA_ROMS:%=$(BUILD)/roms/%.kawara))
C_ROM_PRODUCTS := $(foreach rom,$(C_ROMS),$(addprefix $(BUILD)/$(rom),_libretro.so _libretro.info) \
  $(BUILD)/$(rom))
ROM ?= $(if $(filter 0,$(LUA)),roms/starter/level.tmx,$(firstword $(wildcard roms/menu) roms/starter))

define lua_rom
$(BUILD)/roms/$1.kawara: $(shell find roms/$1 ! -name '* *') $(BUILD)/kawara
	@mkdir -p $$(@D)
	@$(BUILD)/kawara pack roms/$1 -o $$@
endef
$(foreach rom,$(LUA_ROMS),$(eval $(call lua_rom,$(rom))))

define c_rom
$(BUILD)/$1: $(call objects_of,$(wildcard roms/$1/*.c)) $(PLAYER_PARTS)
	$$(link_player)
$(BUILD)/$1_libretro.so: $(call objects_of,$(wildcard roms/$1/*.c)) $(CORE_PARTS)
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
