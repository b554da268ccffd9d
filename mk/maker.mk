# The maker's tools. The test of a run that differs gives `check --play` a faulty game in C.

$(BUILD)/tests/tools-command: $(KINDS_OBJECT) $(call objects_of,$(HOST_SOURCES) \
  $(addprefix tools/kawara/check/,monkey.c play.c))
$(BUILD)/tests/tools-command: TEST_LIBS += -pthread

check-lua: $(BUILD)/kawara
