# Games in Lua 5.4. LUA=0 builds without; LUA_PACKAGE is pkg-config's name for it on this system.

LUA ?= 1
LUA_PACKAGE ?= lua5.4

ifeq ($(LUA),0)
SKIPPED_TEST_FOLDERS += fuzz script released samples platform/host libretro tools/command
else
HOSTED_SOURCES += $(call sources_in,core/script)
LIBRARY_PACKAGES += $(LUA_PACKAGE)
PACKAGE_GROUPS += $(if $(filter lua5.4,$(LUA_PACKAGE)),lua)
DEFINES += -DKWR_LUA=1
# A fused multiply-add would give other results than CPUs that have none.
$(BUILD)/obj/core/script/%.o: FILE_FLAGS += -ffp-contract=off
endif
