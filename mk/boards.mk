# Microcontrollers, and the constants that they draw from: see docs/boards.md.

# make bare-metal   builds examples/bare-metal and a program for each feature, for a Cortex-M0+ and for
#                   this machine, runs both, and holds them to their limits.
# make board-costs  does the same, and writes the manual's table.
# make play-board   opens the platformer, as that firmware under qemu, in a window.

MCU_CC ?= arm-none-eabi-gcc
MCU_FLAGS ?= -mcpu=cortex-m0plus -mthumb -Os -DKWR_NO_STATES
MCU_LARGEST_FRAME := 1600
MCU_BUILD := $(BUILD)/bare-metal
MCU_EXAMPLE := examples/bare-metal
MCU_FEATURES := $(shell sed -n 's/^FEATURE.\([a-z_]*\),.*/\1/p' tools/boards/features.c)
MCU_PROGRAMS := $(addprefix $(MCU_BUILD)/,demo platformer $(MCU_FEATURES))

mcu_export_birds := $(MCU_EXAMPLE)/level.tmx --name birds_map
mcu_export_level := roms/starter/level.tmx
mcu_export_hero := roms/starter/hero.json
mcu_export_coin := roms/starter/coin.wav --rate 22050 --mono
MCU_ASSETS := $(foreach name,birds level hero coin,$(MCU_BUILD)/exported/$(name).c)

$(MCU_ASSETS): $(MCU_BUILD)/exported/%.c: $(BUILD)/kawara $(MCU_EXAMPLE)/level.tmx $(MCU_EXAMPLE)/tiles.png
	@mkdir -p $(@D)
	$(call quietly,GEN) $(BUILD)/kawara export-c $(mcu_export_$*) -o $@

.PHONY: bare-metal board-costs play-board bare-metal-packages
bare-metal-packages:
	@tools/packages.sh install bare-metal

# Only the engine's own files see its private headers. Every function is held to the bound on its
# stack frame, whether or not a program here calls it.
mcu_objects_of = $(patsubst %.c,$(BUILD)/obj/mcu/%.o,$1)
mcu_compile = $(call quietly,CC) $(MCU_CC) -std=c11 -Icore/include $(if $(filter core/%,$<),-Icore,-I.) \
  $(WARNINGS) -Werror=stack-usage=$(MCU_LARGEST_FRAME) $(MCU_FLAGS) -ffreestanding \
  -ffunction-sections -fdata-sections -MMD -MP -c $< -o $@
$(BUILD)/obj/mcu/%.o: %.c | bare-metal-packages
	@mkdir -p $(@D)
	$(mcu_compile)

# The examples have 64 KB of RAM. The features have twice that, so that any can be measured.
MCU_POOL := $(MCU_EXAMPLE)/pool.c
MCU_LARGE_POOL := $(BUILD)/obj/mcu/large_pool.o
$(MCU_LARGE_POOL): $(MCU_POOL) | bare-metal-packages
	@mkdir -p $(@D)
	$(mcu_compile) -DPOOL_BYTES='(100 * 1024)'

MCU_SHARED := $(addprefix $(MCU_EXAMPLE)/,loop.c streams.c) $(MCU_ASSETS)
mcu_if_feature = $(if $(filter $1,$(MCU_FEATURES)),$2,$3)
mcu_main_of = $(call mcu_if_feature,$1,tools/boards/features.c,$(MCU_EXAMPLE)/$1.c)
mcu_pool_of = $(call mcu_if_feature,$1,$(MCU_LARGE_POOL),$(call mcu_objects_of,$(MCU_POOL)))
mcu_pick = $(call mcu_if_feature,$1,-Xlinker --defsym=feature=feature_$1 -Xlinker --defsym=ram_bytes=128K)

.SECONDEXPANSION:
$(MCU_PROGRAMS:=.elf): $(MCU_BUILD)/%.elf: $(MCU_EXAMPLE)/cortex_m.ld \
  $$(call mcu_objects_of,$$(call mcu_main_of,$$*)) $$(call mcu_pool_of,$$*) \
  $(call mcu_objects_of,$(MCU_SHARED) $(MCU_EXAMPLE)/cortex_m.c $(FREESTANDING_SOURCES))
	$(call quietly,LD) $(MCU_CC) $(MCU_FLAGS) -nostartfiles -Wl,--gc-sections,-Map=$(@:.elf=.map) \
	  $(call mcu_pick,$*) -T $^ -o $@

# Pointers are twice the size here.
$(call objects_of,$(MCU_POOL)): FILE_FLAGS += -DPOOL_BYTES='(128 * 1024)'
$(MCU_PROGRAMS): $(MCU_BUILD)/%: $$(call objects_of,$$(call mcu_main_of,$$*)) \
  $(call objects_of,$(MCU_SHARED) $(MCU_POOL) $(MCU_EXAMPLE)/desktop.c) $(BUILD)/libkawara.a
	$(call quietly,LD) $(LINK) $(call mcu_pick,$*) $^ $(LIBRARY_LIBS) -o $@

$(BUILD)/obj/tools/boards/panel.o: FILE_FLAGS += $(HOST_FLAGS)
$(MCU_BUILD)/panel: $(call objects_of,tools/boards/panel.c)
	@mkdir -p $(@D)
	$(call quietly,LD) $(LINK) $^ $(SDL_LIBS) -o $@

bare-metal: $(MCU_PROGRAMS) $(MCU_PROGRAMS:=.elf) $(MCU_BUILD)/panel check-builtin-font
	@$(PYTHON) -B tools/boards/main.py check $(MCU_BUILD)

board-costs: $(MCU_PROGRAMS) $(MCU_PROGRAMS:=.elf)
	@tools/packages.sh install art
	@$(PYTHON) -B tools/boards/main.py table $(MCU_BUILD)

play-board: $(MCU_BUILD)/platformer.elf $(MCU_BUILD)/panel
	@$(PYTHON) -B tools/boards/main.py play $(MCU_BUILD)

tidy/tools/boards/panel.c: TIDY_FLAGS += $(HOST_FLAGS)
tidy/$(MCU_EXAMPLE)/cortex_m.c: TIDY_FLAGS += --target=thumbv6m-none-eabi -ffreestanding

# make builtin-font writes the built-in font's constants anew, after a change to its letters.

$(BUILD)/font-sheet: $(call objects_of,$(wildcard tools/font/*.c) $(call sources_in,core/base))
	$(call quietly,LD) $(LINK) $^ -o $@

.PHONY: builtin-font check-builtin-font
builtin-font: $(BUILD)/font-sheet
	@$< >$<.c && cp $<.c core/scene/text/builtin_sheet.c
check-builtin-font: $(BUILD)/font-sheet
	@$< | cmp - core/scene/text/builtin_sheet.c || { echo 'run make builtin-font'; false; }

# tests/tools/export links what the command made of its files, and of those that other programs wrote.

EXPORT_FILES := tests/tools/export/files
MADE_FILES := $(BUILD)/tests/format-files
export_world := $(EXPORT_FILES)/both.world
export_image := $(EXPORT_FILES)/soft.png
export_atlas := $(EXPORT_FILES)/knight.json
export_aseprite := $(MADE_FILES)/aseprite/hero.aseprite
export_bitmap_font := $(EXPORT_FILES)/blocks.fnt
export_font := $(MADE_FILES)/fonts/pixel.ttf --size 13 --smooth --characters AV
export_sound := roms/caves/sounds/gem.wav
EXPORTED := $(foreach name,world image atlas aseprite bitmap_font font sound,$(BUILD)/exported/$(name).c)

$(EXPORTED): $(BUILD)/exported/%.c: $(wildcard $(EXPORT_FILES)/*) $(BUILD)/kawara | $(MADE_FILES)/made
	@mkdir -p $(@D)
	$(call quietly,GEN) $(BUILD)/kawara export-c $(export_$*) -o $@
$(BUILD)/tests/tools-export: $(call objects_of,$(EXPORTED) $(wildcard tools/kawara/export/*.c))
