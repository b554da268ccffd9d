# The LuaLS definitions that are made from others: those of the field tables (core/base/fields.h),
# and the fields of options tables.

WRITTEN_DEFINITIONS := $(sort $(wildcard core/script/definitions/*.lua))
MADE_DEFINITIONS := $(BUILD)/definitions/fields.lua $(BUILD)/definitions/options.lua

$(BUILD)/obj/tools/lua/tables.i: tools/lua/tables.in | packages-present
	@mkdir -p $(@D)
	@$(CC) $(INCLUDES) -E -P -MMD -MP -MT $@ -MF $(@:.i=.d) -xc $< -o $@

$(BUILD)/definitions/fields.lua: tools/lua/fields.awk $(BUILD)/obj/tools/lua/tables.i
	@mkdir -p $(@D)
	$(call quietly,GEN) awk -f $^ >$@

$(BUILD)/definitions/options.lua: tools/lua/options.awk $(BUILD)/definitions/fields.lua \
  $(WRITTEN_DEFINITIONS)
	$(call quietly,GEN) awk -f $^ >$@

$(BUILD)/starter.c check-api pin-api lua-reference: $(MADE_DEFINITIONS)
$(BUILD)/tests/script: | $(MADE_DEFINITIONS)
$(BUILD)/starter.c: STARTER += $(foreach file,$(MADE_DEFINITIONS),.kawara/$(notdir $(file))=$(file))
