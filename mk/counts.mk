# make check-counts guards the instructions that the benchmark's scenes take, on x86-64 and armhf.
# After a change that is worth its cost, or a gain, REPIN=1 accepts the new counts.

COUNTED_SOURCES := tools/devices/scenes.c $(addprefix tools/bench/,stage.c workload.c) \
  $(wildcard tools/bench/cliffs_*.c) \
  $(call sources_in,core/base core/raster core/scene core/render)

$(BUILD)/armhf/scenes: $(patsubst %.c,$(BUILD)/obj/armhf/%.o,$(COUNTED_SOURCES))
	@mkdir -p $(@D)
	$(call quietly,LD) $(CROSS_CC_armhf) -static -Wl,--gc-sections $^ -o $@

.PHONY: check-counts
check-counts: $(BUILD)/scenes $(BUILD)/armhf/scenes $(BUILD)/counter.so
	@BUILD=$(BUILD) tools/devices/check-counts.sh
