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

# make check-lua: other people's libraries, and a coroutine's dialogue in the real RetroArch.
# make check-lua-arm: random programs on armhf and on this CPU, up to seed SEEDS.
SEEDS ?= 60
.PHONY: check-lua check-lua-arm
check-lua: $(BUILD)/tests/runs $(BUILD)/kawara_libretro.so $(BUILD)/kawara_libretro.info
	@tools/packages.sh install test outside lua
	@BUILD=$(BUILD) tests/outside/lua-libraries.sh
	@BUILD=$(BUILD) tests/outside/dialogue.sh

check-lua-arm: $(BUILD)/tests/runs
	@tools/packages.sh install test cross
	@$(MAKE) --no-print-directory cross-armhf GOALS=$(BUILD)/cross/armhf/tests/runs
	@tests/script/random/compare.sh 1 $(SEEDS) $< \
	  qemu-arm -cpu cortex-a7 -L /usr/arm-linux-gnueabihf $(BUILD)/cross/armhf/tests/runs
