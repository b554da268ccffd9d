# make art writes the samples' pictures, maps and sounds again, from tools/art. ART="caves" picks some.

PYTHON ?= /usr/bin/python3
ART ?= $(filter-out kit,$(basename $(notdir $(wildcard tools/art/*))))

.PHONY: art
art:
	@tools/packages.sh install art
	@cd tools/art && for game in $(ART); do echo "  ART $$game"; $(PYTHON) -B -m $$game || exit; done

# make pictures renders the menu's pictures and the README's from the samples' recorded runs.
.PHONY: pictures
pictures: $(BUILD)/kawara
	@tools/packages.sh install art
	@$(PYTHON) -B tools/pictures.py $(BUILD)/kawara
