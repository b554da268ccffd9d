# The tests of scripts restore a state in a program of their own, where every address differs.

$(BUILD)/tests/script: | $(BUILD)/tests/resume
$(BUILD)/tests/script: TEST_LIBS += -pthread

$(BUILD)/tests/resume: $(call objects_of,tests/script/fresh/resume.c) $(BUILD)/libkawara.a
	@mkdir -p $(@D)
	$(call quietly,LD) $(LINK) $^ $(LIBRARY_LIBS) -o $@

# make lua-reference writes docs/lua-reference.md from the definitions.
.PHONY: lua-reference
lua-reference:
	@tools/packages.sh install reference
	@echo 'io.write(loadfile("tools/lua/reference.lua")(arg))' | \
	  lua5.4 - $(sort $(wildcard core/script/definitions/*.lua)) > docs/lua-reference.md
