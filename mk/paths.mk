PATH_REFERENCE = $(SHARED)/reference/paths

.PHONY: conformance-paths
conformance: conformance-paths
conformance-paths: $(BUILD)/conformance
	@if [ -d $(PATH_REFERENCE) ]; then tools/conformance/compare_paths.sh $< $(PATH_REFERENCE); \
	  elif [ "$$CI" = true ]; then echo 'paths: there is no $(PATH_REFERENCE)' >&2; false; \
	  else echo 'paths: not compared, as there is no $(PATH_REFERENCE)'; fi

$(BUILD)/bench: $(call objects_of,tools/conformance/moving_ai.c)
