# make bench runs the benchmark at both standard sizes. BENCH='--seed 7 sprites' passes it more.

BENCH_OBJECTS := $(call objects_of,$(sort $(wildcard tools/bench/*.c)))
BENCH_FLAGS := -D_DEFAULT_SOURCE -pthread -DKAWARA_COMMAND='"$(abspath $(BUILD))/kawara"'
$(BUILD)/obj/tools/bench/%.o: FILE_FLAGS += $(BENCH_FLAGS)
tidy/tools/bench/%: TIDY_FLAGS += $(BENCH_FLAGS)

.PHONY: bench bench-packages
bench-packages:
	@tools/packages.sh install build bench
$(BENCH_OBJECTS): | bench-packages

$(BUILD)/bench: $(BENCH_OBJECTS) $(BUILD)/libkawara-host.a $(BUILD)/libkawara.a | $(BUILD)/kawara
	$(call quietly,LD) $(LINK) -pthread $(filter %.o,$^) $(filter %.a,$^) \
	  $(call package_libs,sdl2 pixman-1) $(LIBRARY_LIBS) -o $@

bench: $(BUILD)/bench
	$< $(BENCH)
