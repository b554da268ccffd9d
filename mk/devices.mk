# make bench-arm     counts instructions a frame under qemu. ROMS='a b' and SCENES='lit' pick some,
#                    FRAMES=N shortens the runs, and PROFILE=1 shows the busiest functions.
# make test-devices  the slow checks of the builds for other devices: see tests/devices.

$(BUILD)/obj/tools/devices/%.o: FILE_FLAGS += $(HOST_FLAGS)
tidy/tools/devices/%: TIDY_FLAGS += $(HOST_FLAGS)

PROBE_PARTS := $(call objects_of,tools/devices/probe.c) $(BUILD)/libkawara-host.a $(BUILD)/libkawara.a
link_probe = $(call quietly,LD) $(LINK) $^ $(LIBRARY_LIBS) -o $@


$(BUILD)/probe: $(call objects_of,platform/kinds.c) $(PROBE_PARTS)
	$(link_probe)
$(BUILD)/probe-%: $$(call objects_of,$$(wildcard roms/$$*/*.c)) $(PROBE_PARTS)
	$(link_probe)
$(BUILD)/scenes: $(call objects_of,tools/devices/scenes.c tools/bench/stage.c tools/bench/workload.c \
  $(wildcard tools/bench/cliffs_*.c)) \
  $(BUILD)/libkawara.a
	$(link_probe)
$(BUILD)/pad: $(call objects_of,tests/devices/pad.c)
	$(link_probe)

.PHONY: probes bench-arm test-devices
probes: $(BUILD)/pad $(BUILD)/probe $$(addprefix $(BUILD)/probe-,$$(C_ROMS)) $(BUILD)/scenes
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
	@tools/packages.sh install test cross devices
	@$(MAKE) --no-print-directory dist
	@$(MAKE) --no-print-directory $(addprefix probes-,x86-64 aarch64 armhf armv6-musl mips-musl)
	@$(MAKE) --no-print-directory $(if $(filter -j%,$(MAKEFLAGS)),,-j$(JOBS)) bare-metal
	@failed=; for check in same-runs dist retroarch console; do \
	  BUILD=$(BUILD) tests/devices/$$check.sh || failed="$$failed $$check"; done; \
	  test -z "$$failed" || { echo "failed:$$failed"; false; }
