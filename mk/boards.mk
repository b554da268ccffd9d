# make bare-metal builds examples/bare-metal for a Cortex-M3, which has no FPU, and for this
# machine. It runs both, and compares the hashes of their frames.

MCU_CC ?= arm-none-eabi-gcc
MCU_FLAGS ?= -mcpu=cortex-m3 -mthumb -mfloat-abi=soft -Os -DKWR_NO_STATES
MCU_BUILD := $(BUILD)/bare-metal
MCU_EXAMPLE := examples/bare-metal
MCU_SOURCES := $(addprefix $(MCU_EXAMPLE)/,demo.c main.c pool.c) $(MCU_BUILD)/level.c

$(MCU_BUILD)/level.c: $(MCU_EXAMPLE)/level.tmx $(MCU_EXAMPLE)/tiles.png $(BUILD)/kawara
	@mkdir -p $(@D)
	$(call quietly,GEN) $(BUILD)/kawara export-c $< -o $@

.PHONY: bare-metal bare-metal-packages
bare-metal-packages:
	@tools/packages.sh install bare-metal

$(BUILD)/obj/mcu/%.o: %.c | bare-metal-packages
	@mkdir -p $(@D)
	$(call quietly,CC) $(MCU_CC) -std=c11 -Icore/include -Icore $(WARNINGS) $(MCU_FLAGS) \
	  -ffreestanding -ffunction-sections -fdata-sections -MMD -MP -c $< -o $@

$(MCU_BUILD)/demo.elf: $(MCU_EXAMPLE)/cortex_m.ld \
  $(patsubst %.c,$(BUILD)/obj/mcu/%.o,$(FREESTANDING_SOURCES) $(MCU_SOURCES) $(MCU_EXAMPLE)/cortex_m.c)
	$(call quietly,LD) $(MCU_CC) $(MCU_FLAGS) -nostartfiles -Wl,--gc-sections -T $^ -o $@

# Pointers are twice the size here.
$(call objects_of,$(MCU_EXAMPLE)/pool.c): FILE_FLAGS += -DPOOL_BYTES='(128 * 1024)'
$(MCU_BUILD)/demo: $(call objects_of,$(MCU_SOURCES) $(MCU_EXAMPLE)/desktop.c) $(BUILD)/libkawara.a
	$(call quietly,LD) $(LINK) $^ $(LIBRARY_LIBS) -o $@

bare-metal: $(MCU_BUILD)/demo.elf $(MCU_BUILD)/demo
	@tests/devices/bare-metal.sh $^

tidy/$(MCU_EXAMPLE)/cortex_m.c: TIDY_FLAGS += --target=thumbv7m-none-eabi -ffreestanding
