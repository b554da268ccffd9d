IMPACT_TRACES = $(SHARED)/reference/impact/traces.json

.PHONY: conformance-physics
conformance: conformance-physics
conformance-physics: $(BUILD)/conformance
	@if [ -f $(IMPACT_TRACES) ]; then tools/conformance/compare_physics.py $< $(IMPACT_TRACES); \
	  else echo 'physics: not compared, as there is no $(IMPACT_TRACES)'; fi

# 36 million steps of a strip, which is too slow for `make test`.
.PHONY: check-week
check-week:
	@WHOLE_WEEK=1 $(MAKE) --no-print-directory test FOLDERS=logic/scenery FILTER='strip/a_week*'
