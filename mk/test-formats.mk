# The tests of file formats read what other programs wrote: see tests/formats/make_files.py.

PYTHON ?= /usr/bin/python3

$(BUILD)/tests/formats: | $(BUILD)/tests/format-files/made
$(BUILD)/tests/format-files/made: tests/formats/make_files.py
	@rm -rf $(@D) && mkdir -p $(@D)
	$(call quietly,GEN) $(PYTHON) $< $(@D) && touch $@

$(BUILD)/tests/scene-drawing: $(call objects_of,tests/formats/samples.c)
