# make figures renders the manual's pictures. Each tools/figures/NAME.lua is the main.lua of a copy of
# the starter, and starts with its size, as "-- 640x360: ...". FIGURES='slopes' picks some.

FIGURES ?= $(basename $(notdir $(wildcard tools/figures/*.lua)))

.PHONY: figures
figures: $(FIGURES:%=figure-%)

figure-%: tools/figures/%.lua $(BUILD)/kawara
	@rm -rf $(BUILD)/figures/$* && mkdir -p $(BUILD)/figures && cp -r roms/starter $(BUILD)/figures/$*
	@cp $< $(BUILD)/figures/$*/main.lua
	@sed -n '1s/^-- \([0-9]*\)x\([0-9]*\).*/{ "width": \1, "height": \2 }/p' $< \
	  >$(BUILD)/figures/$*/game.json
	$(call quietly,GEN) $(BUILD)/kawara render $(BUILD)/figures/$* --frame 2 -o docs/images/$*.png
