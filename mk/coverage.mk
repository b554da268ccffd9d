# make coverage runs the tests in a counting build, and lists the lines of core/ that they missed.

.PHONY: coverage
coverage:
	@find $(BUILD)/coverage -name '*.gcda' -delete 2>/dev/null || true
	@$(MAKE) --no-print-directory test BUILD=$(BUILD)/coverage CFLAGS='-Og --coverage'
	@$(PYTHON) tools/coverage.py $(BUILD)/coverage
