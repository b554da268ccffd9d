# The maps in SHARED against Tiled itself. check-map-saves is too slow for every run of CI.

SHARED_MAPS = $(SHARED)/maps
compare_maps = if [ -f $(SHARED_MAPS)/INDEX.tsv ]; then tools/packages.sh install tiled && \
  tools/conformance/compare_maps.py $1 $(BUILD) $(SHARED_MAPS); \
  else echo 'maps: not compared, as there is no $(SHARED_MAPS)'; fi

.PHONY: conformance-maps check-map-saves
conformance: conformance-maps
conformance-maps: $(BUILD)/conformance $(BUILD)/kawara
	@$(call compare_maps,pictures)

check-map-saves: $(BUILD)/conformance $(BUILD)/kawara
	@$(call compare_maps,saves)
