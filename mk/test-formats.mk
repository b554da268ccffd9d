# The tests of file formats read what other programs wrote: see tests/formats/make_files.py.

PYTHON ?= /usr/bin/python3

$(addprefix $(BUILD)/tests/,formats formats-map scene-drawing script tools-command): | \
  $(BUILD)/tests/format-files/made
$(BUILD)/tests/format-files/made: $(wildcard tests/formats/make_*.py)
	@rm -rf $(@D) && mkdir -p $(@D)
	$(call quietly,GEN) $(foreach script,$^,$(PYTHON) $(script) $(@D) &&) touch $@

$(BUILD)/tests/scene-drawing: $(call objects_of,tests/formats/samples.c)
