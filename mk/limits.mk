# Each documented limit must be refused by name, within a second and 256 MB. Sanitizers need more
# address space than that, which is why this is not part of make test.

$(BUILD)/tests/limits: $(call objects_of,$(wildcard tests/limits/*.c)) $(BUILD)/libkawara.a
	@mkdir -p $(@D)
	$(call quietly,LD) $(LINK) $^ $(LIBRARY_LIBS) -o $@

$(BUILD)/tests/limit-files/list: tests/limits/make_files.py
	@tools/packages.sh install test
	@rm -rf $(@D) && mkdir -p $(@D)
	$(call quietly,GEN) $(PYTHON) $< $(@D)

.PHONY: check-limits
check-limits: $(BUILD)/tests/limits $(BUILD)/tests/limit-files/list
	@$< $(BUILD)/tests/limit-files

# Each sample in Lua, or each of HOUR_ROMS, plays for an hour of game time in flat memory.
HOUR_ROMS ?= $(patsubst %/main.lua,%,$(wildcard roms/*/main.lua))

$(BUILD)/tests/hour: $(call objects_of,tests/limits/hour/main.c) $(BUILD)/libkawara.a
	@mkdir -p $(@D)
	$(call quietly,LD) $(LINK) $^ $(LIBRARY_LIBS) -o $@

.PHONY: check-hour
check-hour: $(BUILD)/tests/hour
	@$< $(HOUR_ROMS)
