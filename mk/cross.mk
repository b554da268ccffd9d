# Builds for other devices, each a make of its own in $(BUILD)/cross/DEVICE with BUNDLED=1.
# CC_DEVICE='...' replaces a compiler; any other name with a CC_NAME is a device too.

CROSS := $(BUILD)/cross
DEVICES ?= x86-64 aarch64 armhf
CROSS_CFLAGS := -ffunction-sections -fdata-sections -fno-asynchronous-unwind-tables \
  -fno-unwind-tables -fomit-frame-pointer
# Two sets of kernels take room, and a PC has speed to spare.
SMALLEST_x86-64 := scene/%.o logic/%.o script/%.o game/%.o audio/%.o render/effects/plan%.o \
  render/lineup.o render/prepare.o render/layers.o raster/sse2.o raster/scalar.o

ZIG_LINK := $(CROSS)/zig/zig
ZIG_CC := $(ZIG_LINK) cc -g0
CC_x86-64 ?= $(ZIG_CC) -target x86_64-linux-gnu.2.17
CC_aarch64 ?= $(ZIG_CC) -target aarch64-linux-gnu.2.17 -mcpu=cortex_a53-crypto-aes-sha2
CC_armhf ?= $(ZIG_CC) -target arm-linux-gnueabihf.2.17 -mcpu=cortex_a7
CC_armv6 ?= $(ZIG_CC) -target arm-linux-gnueabihf.2.17 -mcpu=arm1176jzf_s
CC_armv6-musl ?= $(ZIG_CC) -target arm-linux-musleabihf -mcpu=arm1176jzf_s
CC_mips-musl ?= $(ZIG_CC) -target mipsel-linux-musl -mcpu=mips32r2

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
  CFLAGS='$(CFLAGS) $(CROSS_CFLAGS)' LDFLAGS='$(LDFLAGS) -Wl,--gc-sections'

# make cross-armhf GOALS=... makes anything for one device.
.SECONDEXPANSION:
cross-%: | $$(call cross_needs,$$*)
	+@$(call cross_make,$*) $(GOALS)
