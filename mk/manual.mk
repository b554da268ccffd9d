# make check-manual runs or compiles the examples of README.md and docs/, and follows their links.

.PHONY: check-manual
check-manual: $(BUILD)/kawara $(BUILD)/libkawara.a
	@tools/packages.sh install test
	@$(PYTHON) tests/manual/check.py $(BUILD) '$(CC) $(SANITIZER_FLAGS)' $(LIBRARY_LIBS)

# make check-fresh tries the README's commands, on what is committed, in a new Debian system.
.PHONY: check-fresh
check-fresh:
	@tools/packages.sh install fresh
	@rm -rf --one-file-system $(BUILD)/fresh && mkdir -p $(BUILD)
	@tests/outside/fresh.sh $(BUILD)/fresh
