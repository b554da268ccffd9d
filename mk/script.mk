# The tests of scripts restore a state in a program of their own, where every address differs.

$(BUILD)/tests/script: | $(BUILD)/tests/resume $(BUILD)/tests/runs
$(BUILD)/tests/script: TEST_LIBS += -pthread
$(BUILD)/tests/script: $(call lua_objects,$(LUA_TOOL_LIBRARIES))

$(BUILD)/tests/resume $(BUILD)/tests/runs: $(BUILD)/tests/%: $(BUILD)/obj/tests/script/fresh/%.o \
  $(BUILD)/libkawara.a
	@mkdir -p $(@D)
	$(call quietly,LD) $(LINK) $^ $(LIBRARY_LIBS) -o $@

# make lua-reference writes docs/lua-reference.md from the definitions.
.PHONY: lua-reference
lua-reference:
	@tools/packages.sh install reference
	@echo 'io.write(loadfile("tools/lua/reference.lua")(arg))' | \
	  lua5.4 - $(BUILD)/definitions/fields.lua $(WRITTEN_DEFINITIONS) > docs/lua-reference.md
