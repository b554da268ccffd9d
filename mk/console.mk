# The Linux console's host. libkawara-console.a is all of it, with main, but kwr_game_kind_for.

CONSOLE_OBJECTS := $(call objects_of,$(call sources_in,platform/console))
$(BUILD)/obj/platform/console/%.o: FILE_FLAGS += $(HOST_FLAGS)
tidy/platform/console/%: TIDY_FLAGS += $(HOST_FLAGS)

$(BUILD)/libkawara-console.a: $(CONSOLE_OBJECTS)
	@rm -f $@
	$(call quietly,AR) $(AR) rcs $@ $^

$(BUILD)/kawara-console: $(CONSOLE_OBJECTS) $(call objects_of,platform/kinds.c) \
  $(BUILD)/libkawara-host.a $(BUILD)/libkawara.a
	$(call quietly,LD) $(LINK) -pthread $^ $(LIBRARY_LIBS) -ldl -o $@

ifeq ($(shell uname),Linux)
all: $(BUILD)/kawara-console $(BUILD)/libkawara-console.a $(BUILD)/kawara-console
endif

$(BUILD)/tests/platform-console: $(filter-out %/main.o %/play.o,$(CONSOLE_OBJECTS)) \
  $(call objects_of,platform/host/arguments.c)
$(BUILD)/tests/platform-console: TEST_LIBS += -ldl
