# Everything for other CPUs: building, counting instructions and checking.

# Builds for other devices, each a make of its own in $(BUILD)/cross/DEVICE with BUNDLED=1.
# CC_DEVICE='...' replaces a compiler; any other name with a CC_NAME is a device too.

CROSS := $(BUILD)/cross
CROSS_CFLAGS := -ffunction-sections -fdata-sections -fno-asynchronous-unwind-tables \
  -fno-unwind-tables -fomit-frame-pointer
# Windows' longjmp, and so each error in Lua, walks the stack by these tables.
CFLAGS_windows := -fasynchronous-unwind-tables
# zig's linker for macOS takes no list of exports, so all is hidden but what libretro.h marks.
CFLAGS_macos-arm64 := -fno-omit-frame-pointer -D"visibility(x)=visibility(\"hidden\")"
CFLAGS_macos-x86-64 := $(CFLAGS_macos-arm64)
# Two sets of kernels take room, and a PC has speed to spare.
SMALLEST_x86-64 := scene/%.o logic/%.o script/%.o game/%.o audio/%.o render/effects/plan%.o \
  render/lineup.o render/prepare.o render/layers.o raster/sse2.o raster/scalar.o
SMALLEST_windows := $(SMALLEST_x86-64)
SMALLEST_macos-x86-64 := $(SMALLEST_x86-64)

ZIG_LINK := $(CROSS)/zig/zig
ZIG_CC := $(ZIG_LINK) cc -g0
CC_x86-64 ?= $(ZIG_CC) -target x86_64-linux-gnu.2.17
CC_aarch64 ?= $(ZIG_CC) -target aarch64-linux-gnu.2.17 -mcpu=cortex_a53-crypto-aes-sha2
CC_armhf ?= $(ZIG_CC) -target arm-linux-gnueabihf.2.17 -mcpu=cortex_a7
CC_armv6 ?= $(ZIG_CC) -target arm-linux-gnueabihf.2.17 -mcpu=arm1176jzf_s
CC_armv6-musl ?= $(ZIG_CC) -target arm-linux-musleabihf -mcpu=arm1176jzf_s
CC_mips-musl ?= $(ZIG_CC) -target mipsel-linux-musl -mcpu=mips32r2
CC_windows ?= $(ZIG_CC) -target x86_64-windows-gnu -fno-lto
CC_macos-arm64 ?= $(ZIG_CC) -target aarch64-macos.11.0
CC_macos-x86-64 ?= $(ZIG_CC) -target x86_64-macos.11.0

$(ZIG_LINK):
	@tools/dist/find-zig.sh $@

.PHONY: cross-packages
cross-packages:
	@tools/packages.sh install build dist $(PACKAGE_GROUPS)

# $(call cross_make,DEVICE) GOALS, in a rule that has $$(call cross_needs,DEVICE) after its |.
cross_needs = cross-packages $(DEPENDENCY_FOLDERS) $(filter $(ZIG_LINK),$(CC_$1))
cross_make = $(if $(CC_$1),,$(error There is no device '$1'; give its compiler as CC_$1=...)) \
  ZIG_GLOBAL_CACHE_DIR=$(abspath $(CROSS)/zig/cache-$1) \
  ZIG_LOCAL_CACHE_DIR=$(abspath $(CROSS)/zig/cache-$1) \
  $(MAKE) --no-print-directory $(if $(filter -j%,$(MAKEFLAGS)),,-j$(JOBS)) BUNDLED=1 WARNINGS=-Wall \
  BUILD=$(CROSS)/$1 SOURCES=$(SOURCES) CC='$(CC_$1)' SMALLEST='$(SMALLEST_$1)' \
  $(if $(filter $(ZIG_LINK),$(CC_$1)),AR='$(ZIG_LINK) ar$(if $(filter macos-%,$1), --format=darwin)') \
  CFLAGS='$(CFLAGS) $(CROSS_CFLAGS) $(CFLAGS_$1)' \
  LDFLAGS='$(LDFLAGS) -Wl,$(if $(filter macos-%,$1),-dead_strip,--gc-sections)'

# make cross-armhf GOALS=... makes anything for one device.
.SECONDEXPANSION:
cross-%: | $$(call cross_needs,$$*)
	+@$(call cross_make,$*) $(GOALS)

# make bench-arm     counts instructions a frame under qemu. ROMS='a b' and SCENES='lit' pick some,
#                    FRAMES=N shortens the runs, and PROFILE=1 shows the busiest functions.
# make test-devices  the slow checks of the builds for other devices: see tests/devices.

$(BUILD)/obj/tools/devices/%.o: FILE_FLAGS += $(HOST_FLAGS)
tidy/tools/devices/%: TIDY_FLAGS += $(HOST_FLAGS)

PROBE_PARTS := $(call objects_of,tools/devices/probe.c) $(BUILD)/libkawara-host.a $(BUILD)/libkawara.a
link_probe = $(call quietly,LD) $(LINK) $^ $(LIBRARY_LIBS) -o $@

$(BUILD)/probe$(EXE): $(call objects_of,platform/kinds.c) $(PROBE_PARTS)
	$(link_probe)
$(BUILD)/probe-%$(EXE): $$(call objects_of,$$(wildcard roms/$$*/*.c)) $(PROBE_PARTS)
	$(link_probe)
$(BUILD)/scenes: $(call objects_of,tools/devices/scenes.c tools/bench/stage.c tools/bench/workload.c \
  $(wildcard tools/bench/cliffs_*.c)) \
  $(BUILD)/libkawara.a
	$(link_probe)
$(BUILD)/pad: $(call objects_of,tests/devices/pad.c)
	$(link_probe)

.PHONY: probes bench-arm test-devices
probes: $(BUILD)/probe$(EXE) $(C_ROMS:%=$(BUILD)/probe-%$(EXE)) $(if $(EXE),,$(BUILD)/pad $(BUILD)/scenes)
	@:
probes-%: | $$(call cross_needs,$$*)
	+@$(call cross_make,$*) probes

$(BUILD)/counter.so: tools/devices/counter.c tools/devices/marks.h
	@mkdir -p $(@D)
	$(call quietly,CC) $(CC) -std=c11 -I. $(WARNINGS) -O2 -fPIC -shared $< -o $@

bench-arm: probes-armhf probes-aarch64 $(BUILD)/counter.so
	@tools/packages.sh install cross
	@BUILD=$(BUILD) tools/devices/bench-arm.sh

# One after another: dist and the probes share their objects.
test-devices:
	@tools/packages.sh install test cross devices wine
	@$(MAKE) --no-print-directory dist
	@$(MAKE) --no-print-directory $(addprefix probes-,x86-64 aarch64 armhf armv6-musl mips-musl)
	@$(MAKE) --no-print-directory $(if $(filter -j%,$(MAKEFLAGS)),,-j$(JOBS)) bare-metal
	@failed=; for check in same-runs dist retroarch console; do \
	  BUILD=$(BUILD) tests/devices/$$check.sh || failed="$$failed $$check"; done; \
	  BUILD=$(BUILD) tests/windows/wine.sh tests/devices/archives.sh || failed="$$failed archives"; \
	  test -z "$$failed" || { echo "failed:$$failed"; false; }

# make check-counts guards the instructions that the benchmark's scenes take, on x86-64 and armhf.
# After a change that is worth its cost, or a gain, REPIN=1 accepts the new counts.

COUNTED_SOURCES := tools/devices/scenes.c $(addprefix tools/bench/,stage.c workload.c) \
  $(wildcard tools/bench/cliffs_*.c) \
  $(call sources_in,core/base core/raster core/scene core/render core/logic)

$(BUILD)/armhf/scenes: $(patsubst %.c,$(BUILD)/obj/armhf/%.o,$(COUNTED_SOURCES))
	@mkdir -p $(@D)
	$(call quietly,LD) $(CROSS_CC_armhf) -static -Wl,--gc-sections $^ -o $@

.PHONY: check-counts
check-counts: $(BUILD)/scenes $(BUILD)/armhf/scenes $(BUILD)/counter.so
	@BUILD=$(BUILD) tools/devices/check-counts.sh

# make check-neon compares the NEON kernels with the scalar ones under qemu-user, on both ARMs:
# one by one, and then at work in the renderer's filters and shortcuts.

ARM_TARGETS := armhf aarch64
CROSS_CC_armhf := arm-linux-gnueabihf-gcc
CROSS_CC_aarch64 := aarch64-linux-gnu-gcc
QEMU_armhf := qemu-arm -cpu cortex-a7
QEMU_aarch64 := qemu-aarch64 -cpu cortex-a53

# The objects that sources $2 become for ARM target $1, with that compiler's default CPU.
arm_objects_of = $(patsubst %.c,$(BUILD)/obj/$1/%.o,$2)

NEON_CHECK_SOURCES := $(call sources_in,core/base core/raster core/scene core/render) \
  tests/raster/trial.c tests/raster/light_trial.c tests/raster/cross/neon.c tests/support/check.c \
  $(addprefix tests/render/,plan.c journey.c test_shortcuts.c)

define arm_rules
$(BUILD)/obj/$1/%.o: %.c
	@mkdir -p $$(@D)
	$$(call quietly,CC) $(CROSS_CC_$1) -std=c11 $(INCLUDES) -O2 \
	  $$(if $$(filter tests/%,$$<),-Itests/raster/cross -ffunction-sections,$(WARNINGS)) -MMD -MP -c $$< -o $$@

$(BUILD)/$1/check-neon: $(call arm_objects_of,$1,$(NEON_CHECK_SOURCES))
	@mkdir -p $$(@D)
	$$(call quietly,LD) $(CROSS_CC_$1) -static -Wl,--gc-sections $$^ -o $$@

check-neon-$1: $(BUILD)/$1/check-neon
	JOURNEYS=14 $(QEMU_$1) $$<
endef
$(foreach target,$(ARM_TARGETS),$(eval $(call arm_rules,$(target))))

.PHONY: check-neon check-no-neon $(addprefix check-neon-,$(ARM_TARGETS))
check-neon: check-no-neon $(addprefix check-neon-,$(ARM_TARGETS))

check-no-neon: $(BUILD)/armhf/check-neon
	JOURNEYS=0 qemu-arm -cpu cortex-a9,neon=off $< without

# The freestanding part as one object, built with only the compiler's own headers and with no
# floating-point or vector registers (so with the scalar kernels alone).

BARE_OBJECTS := $(patsubst %.c,$(BUILD)/obj/bare/%.o,$(FREESTANDING_SOURCES))

$(BUILD)/obj/bare/%.o: %.c
	@mkdir -p $(@D)
	@$(CC) -std=c11 -Icore/include -Icore $(WARNINGS) -O1 -ffreestanding -nostdinc \
	  -isystem "$$($(CC) -print-file-name=include)" -mgeneral-regs-only -fno-pic \
	  -fno-stack-protector -MMD -MP -c $< -o $@

$(BUILD)/bare.o: $(BARE_OBJECTS)
	@$(CC) -r -nostdlib $^ -o $@

.PHONY: check-freestanding
check-freestanding: $(BUILD)/bare.o
	@! nm -u $< | grep -vE ' mem(cpy|move|set|cmp)$$' || { echo 'needs the symbols above'; false; }
	@! nm $< | grep -E ' [bBdDC] ' || { echo 'has the variables above'; false; }
