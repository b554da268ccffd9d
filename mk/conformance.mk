# make conformance compares the engine with the reference data in SHARED, which is not part of the
# repository. Each topic adds a prerequisite from its own file, and says so when its data is absent.

SHARED ?= ../shared

all: $(BUILD)/conformance

$(BUILD)/conformance: $(call objects_of,$(wildcard tools/conformance/*.c)) $(GL_OBJECTS) \
  $(GL_HEADLESS) $(BUILD)/libkawara.a
	$(call quietly,LD) $(LINK) $^ $(LIBRARY_LIBS) -ldl -o $@

.PHONY: conformance
conformance:
