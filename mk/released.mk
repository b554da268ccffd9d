# What releases have promised: see docs/formats.md. make check-api and tests/released hold later
# versions to it. make pin-api and make pin-fixtures record the present version, when it is released.

$(BUILD)/tests/released: $(KINDS_OBJECT) $(call objects_of,$(HOST_SOURCES))
$(BUILD)/tests/released: TEST_LIBS += -pthread

.PHONY: check-api pin-api pin-fixtures
check-api pin-api: %-api: $(BUILD)/libkawara.so $(BUILD)/kawara $(BUILD)/kawara-console
	@tools/packages.sh install api
	@$(PYTHON) tools/api/main.py $* $(BUILD) tests/released/api.txt

pin-fixtures: $(BUILD)/kawara
	@tests/released/make-fixtures.sh $< $(VERSION)
	@PIN_VERSION=$(VERSION) $(MAKE) --no-print-directory test FOLDERS=released
