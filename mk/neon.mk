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
  tests/raster/trial.c tests/raster/cross/neon.c tests/support/check.c \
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
