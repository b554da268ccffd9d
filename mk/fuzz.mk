# The fuzz targets are in tests/fuzz. make test gives each a short, seeded run; make fuzz gives each
# of TARGETS (all by default) DURATION seconds of libFuzzer. That build compiles every parser and
# decoder from its source, so that they guide the search and their own faults are seen.

FUZZ_SEEDS := $(BUILD)/tests/fuzz-seeds
FUZZ_SOURCES := $(filter-out tests/fuzz/test_%,$(wildcard tests/fuzz/*.c))
DURATION ?= 600

$(FUZZ_SEEDS)/made: tests/fuzz/make_seeds.py $(wildcard tests/fuzz/seeds/*/*) \
  $(BUILD)/tests/format-files/made
	@rm -rf $(@D)
	$(call quietly,GEN) $(PYTHON) $< $(BUILD)/tests/format-files $(@D) && touch $@

$(BUILD)/tests/fuzz: | $(FUZZ_SEEDS)/made
$(BUILD)/tests/fuzz: TEST_LIBS += -pthread

$(BUILD)/fuzzer: $(call objects_of,$(FUZZ_SOURCES) tests/fuzz/libfuzzer/main.c) \
  $(BUILD)/libkawara.a | $(FUZZ_SEEDS)/made
	$(call quietly,LD) $(LINK) -fsanitize=fuzzer $^ $(LIBRARY_LIBS) -o $@

# Tracing comparisons guides the search through the readers. Elsewhere it only halves the speed.
ifneq ($(findstring fuzzer-no-link,$(CFLAGS)),)
$(foreach folder,core/base core/raster core/scene core/render core/logic core/audio tests, \
  $(BUILD)/obj/$(folder)/%.o): FILE_FLAGS += -fno-sanitize-coverage=trace-cmp
endif

.PHONY: fuzz fuzzer
fuzzer:
	@tools/packages.sh install build test fuzz $(PACKAGE_GROUPS)
	@$(MAKE) --no-print-directory $(if $(filter -j%,$(MAKEFLAGS)),,-j$(JOBS)) BUILD=$(BUILD)/fuzz \
	  BUNDLED=1 SOURCES=$(SOURCES) CC=clang SANITIZE=address,undefined \
	  CFLAGS='-O1 -fsanitize=fuzzer-no-link -DFUZZING_BUILD_MODE_UNSAFE_FOR_PRODUCTION' \
	  $(BUILD)/fuzz/fuzzer
fuzz: fuzzer
	@tests/fuzz/run.sh $(BUILD)/fuzz $(DURATION) $(TARGETS)

$(BUILD)/tests/threads: $(call objects_of,$(FUZZ_SOURCES) tests/fuzz/threads/main.c) \
  $(BUILD)/libkawara.a | $(FUZZ_SEEDS)/made
	$(call quietly,LD) $(LINK) -pthread $^ $(LIBRARY_LIBS) -o $@

.PHONY: check-threads
check-threads:
	@tools/packages.sh install build test $(PACKAGE_GROUPS)
	@$(MAKE) --no-print-directory $(if $(filter -j%,$(MAKEFLAGS)),,-j$(JOBS)) BUILD=$(BUILD)/threads \
	  SANITIZE=thread CFLAGS=-O1 $(BUILD)/threads/tests/threads
	@$(BUILD)/threads/tests/threads
