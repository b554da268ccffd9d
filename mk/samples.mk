# The recorded runs of the samples: see tests/samples/test_samples.c.

$(BUILD)/tests/samples: $(KINDS_OBJECT) $(call objects_of,$(HOST_SOURCES))
$(BUILD)/tests/samples: TEST_LIBS += -pthread
