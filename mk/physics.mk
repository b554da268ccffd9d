.PHONY: conformance-physics
conformance: conformance-physics
conformance-physics: $(BUILD)/conformance
	@tools/conformance/compare_physics.py $< tests/logic/physics/impact/traces.json

# 36 million steps of a strip, which is too slow for `make test`.
.PHONY: check-week
check-week:
	@WHOLE_WEEK=1 $(MAKE) --no-print-directory test FOLDERS=logic/scenery FILTER='strip/a_week*'
