# Games in Lua 5.4, which every build compiles from its pinned source: see docs/lua-internals.md.
# LUA=0 builds without. SOURCE_lua=DIR names a copy of the source, in place of a download.

LUA ?= 1

ifeq ($(LUA),0)
SKIPPED_TEST_FOLDERS += fuzz script released samples platform/host libretro tools/command
else
# The folder's checksum is in the name, so that naming another copy builds it again.
LUA_BUILD := $(BUILD)/lua-$(firstword $(shell echo '$(SOURCE_lua)' | cksum))
LUA_INCLUDES := -isystem $(SOURCE_lua)/src -isystem $(LUA_BUILD) -DLUA_USER_H=\"script/vm/config.h\"

HOSTED_SOURCES += $(call sources_in,core/script)
INCLUDES += $(LUA_INCLUDES)
DEFINES += -DKWR_LUA=1

# Every build has the same arithmetic: no fused multiply-add, and no wider floats on a 32-bit PC.
LUA_ARITHMETIC := -ffp-contract=off \
  $(if $(filter i%86,$(firstword $(subst -, ,$(shell $(CC) -dumpmachine 2>/dev/null)))),-msse2 -mfpmath=sse)
$(BUILD)/obj/core/script/%.o: FILE_FLAGS += $(LUA_ARITHMETIC)

LUA_SYMBOLS := $(LUA_BUILD)/lua_symbols.h
# Gives every symbol of Lua's a prefix.
$(LUA_SYMBOLS): | $(SOURCE_lua)
	@mkdir -p $(@D)
	@cat $(SOURCE_lua)/src/*.h | grep -oE '\b(lua([A-Z]|open)?_[a-z]\w*|luai_ctype_)' | \
	  LC_ALL=C sort -u | sed 's/.*/#pragma redefine_extname & kwr_54_&/' >$@
LUA_USERS := $(call sources_in,core/script tests/script tools/bench tools/kawara)
$(call objects_of,$(LUA_USERS)) $(LUA_USERS:%=tidy/%): | $(LUA_SYMBOLS)
$(call objects_of,$(filter core/%,$(LUA_USERS))): $(LUA_SYMBOLS) core/script/vm/config.h

LUA_CORE := lapi lcode lctype ldebug ldo ldump lfunc lgc llex lmem lobject lopcodes lparser lstate \
  lstring ltable ltm lundump lvm lzio
LUA_LIBRARIES := lauxlib lbaselib lcorolib lmathlib lstrlib ltablib lutf8lib
# What only the project's own scripts need, in tests.
LUA_TOOL_LIBRARIES := ldblib linit liolib loadlib loslib
lua_objects = $(patsubst %,$(LUA_BUILD)/%.o,$1)

$(call lua_objects,$(LUA_CORE)): LUA_FLAGS += -DKWR_IN_CORE
# Without these, gcc merges the jumps that end each instruction, and the CPU predicts them worse.
$(call lua_objects,lvm): LUA_FLAGS += $(shell $(CC) -Werror -fno-crossjumping -fno-gcse -E -x c \
  /dev/null >/dev/null 2>&1 && echo -fno-crossjumping -fno-gcse)
ifeq ($(BUNDLED),1)
$(call lua_objects,lbaselib lcode ldebug llex lparser lundump): LUA_FLAGS += $(OZ)
$(LUA_BUILD)/%.o: LUA_FLAGS += $(if $(SMALLEST),-Os)
endif

$(LUA_BUILD)/%.o: $(LUA_SYMBOLS) $(addprefix core/script/vm/,config.h hooks.h inside.h)
	$(call quietly,CC) $(CC) -w -fPIC -fvisibility=hidden -Icore $(LUA_INCLUDES) -DLUA_USE_POSIX \
	  -DKWR_IN_$* -include core/script/vm/hooks.h $(CPPFLAGS) $(CFLAGS) $(SANITIZER_FLAGS) \
	  $(LUA_ARITHMETIC) $(LUA_FLAGS) -c $(SOURCE_lua)/src/$*.c -o $@

$(BUILD)/libkawara.a $(BUILD)/libkawara.so: $(call lua_objects,$(LUA_CORE) $(LUA_LIBRARIES))
endif
