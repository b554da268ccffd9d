# What editors saved, in SHARED, against Tiled itself and against reference pictures.
# check-map-saves is too slow for every run of CI.

# Runs $2 if there is a $1. CI must not pass by comparing nothing.
if_shared = if [ -e $(SHARED)/$1 ]; then $2; \
  else echo 'not compared, as there is no $(SHARED)/$1'; [ "$$CI" != true ]; fi
compare_maps = $(call if_shared,maps/INDEX.tsv,tools/packages.sh install tiled && \
  tools/conformance/compare_maps.py $1 $(BUILD) $(SHARED)/maps)

.PHONY: conformance-ldtk conformance-aseprite conformance-maps check-map-saves
conformance: conformance-maps conformance-ldtk conformance-aseprite
conformance-maps: $(BUILD)/conformance $(BUILD)/kawara
	@$(call compare_maps,pictures)

conformance-ldtk conformance-aseprite: conformance-%: $(BUILD)/kawara
	@$(call if_shared,reference/$*,tools/packages.sh install test && \
	  tools/conformance/compare_editors.py $* $(BUILD)/kawara $(SHARED)/reference/$*)

check-map-saves: $(BUILD)/conformance $(BUILD)/kawara
	@$(call compare_maps,saves)

LDTK_BENCH_FLAGS = -DLDTK_WORLD='"$(abspath $(SHARED))/reference/ldtk/WorldMap_Free_layout.ldtk"'
$(BUILD)/obj/tools/bench/scene_ldtk.o: FILE_FLAGS += $(LDTK_BENCH_FLAGS)
tidy/tools/bench/scene_ldtk.c: TIDY_FLAGS += $(LDTK_BENCH_FLAGS)
