# make check-neon compares the NEON kernels with the scalar ones under qemu-user, on both ARMs.

ARM_TARGETS := armhf aarch64
CROSS_CC_armhf := arm-linux-gnueabihf-gcc
CROSS_CC_aarch64 := aarch64-linux-gnu-gcc
QEMU_armhf := qemu-arm -cpu cortex-a7
QEMU_aarch64 := qemu-aarch64 -cpu cortex-a53

# The objects that sources $2 become for ARM target $1, with that compiler's default CPU.
arm_objects_of = $(patsubst %.c,$(BUILD)/obj/$1/%.o,$2)

NEON_CHECK_SOURCES := $(call sources_in,core/raster) tests/raster/trial.c tests/raster/cross/neon.c

define arm_rules
$(BUILD)/obj/$1/%.o: %.c
	@mkdir -p $$(@D)
	$$(call quietly,CC) $(CROSS_CC_$1) -std=c11 $(INCLUDES) -O2 \
	  $$(if $$(filter tests/%,$$<),,$(WARNINGS)) -MMD -MP -c $$< -o $$@

$(BUILD)/$1/check-neon: $(call arm_objects_of,$1,$(NEON_CHECK_SOURCES))
	@mkdir -p $$(@D)
	$$(call quietly,LD) $(CROSS_CC_$1) -static $$^ -o $$@

check-neon-$1: $(BUILD)/$1/check-neon
	$(QEMU_$1) $$<
endef
$(foreach target,$(ARM_TARGETS),$(eval $(call arm_rules,$(target))))

.PHONY: check-neon check-no-neon $(addprefix check-neon-,$(ARM_TARGETS))
check-neon: check-no-neon $(addprefix check-neon-,$(ARM_TARGETS))

check-no-neon: $(BUILD)/armhf/check-neon
	qemu-arm -cpu cortex-a9,neon=off $< without
