# make          the command, the libretro core and the library, in build/
# make run      opens a sample
# make test     the tests; FOLDERS="base scene" picks some
# The other targets are in mk/, by subject. Options: BUILD=DIR, CC, CFLAGS, LDFLAGS,
# STRICT=1 (warnings are errors), SANITIZE=address,undefined.

BUILD ?= build
CFLAGS ?= -O2
PKG_CONFIG ?= pkg-config
JOBS ?= $(shell nproc)
PYTHON ?= /usr/bin/python3
SHARED ?= ../shared
LIBRETRO_CFLAGS ?= -isystem /usr/include/libretro-common

version_part = $(shell sed -n 's/^.define KWR_VERSION_$1 //p' core/include/kawara/base.h)
VERSION = $(call version_part,MAJOR).$(call version_part,MINOR).$(call version_part,PATCH)
SONAME = libkawara.so.$(call version_part,MAJOR)

WARNINGS := -Wall -Wextra -Wpedantic -Wconversion -Wshadow -Wstrict-prototypes \
  -Wmissing-prototypes -Wcast-qual -Wvla -Wundef -Wformat=2 -Wdouble-promotion \
  $(if $(STRICT),-Werror)
# With checks in every copy of their loops, the kernels would take minutes to compile.
SANITIZER_FLAGS := $(if $(SANITIZE),-fsanitize=$(SANITIZE) -fno-sanitize-recover=all -g1 \
  -DKWR_NO_FORCED_INLINE)
INCLUDES := -Icore/include -Icore -I.

# Flags of pkg-config packages, whose headers are not ours to warn about.
package_cflags = $(patsubst -I%,-isystem %,$(foreach p,$1,$(shell $(PKG_CONFIG) --cflags $p 2>/dev/null)))
package_libs = $(foreach p,$1,$(shell $(PKG_CONFIG) --libs $p 2>/dev/null))
sources_in = $(sort $(wildcard $(addsuffix /*.c,$1) $(addsuffix /*/*.c,$1) $(addsuffix /*/*/*.c,$1)))
objects_of = $(patsubst %.c,$(BUILD)/obj/%.o,$1)

FREESTANDING_FOLDERS := base raster scene render logic audio state
FREESTANDING_SOURCES := $(call sources_in,$(addprefix core/,$(FREESTANDING_FOLDERS)))
HOSTED_SOURCES := $(call sources_in,core/formats core/game)
LIBRARY_PACKAGES := expat libcjson zlib libzstd spng
OTHER_PACKAGES := sdl2 pixman-1 criterion

.PHONY: all clean
.DELETE_ON_ERROR:
all: $(BUILD)/libkawara.a $(BUILD)/libkawara.so

# The library's file system calls (core/formats/disk.h). A port names its own files in SYSTEM.
SYSTEM ?= platform/system/posix
HOSTED_SOURCES += $(SYSTEM)_disk.c

# The GL renderer, which needs no package to build. GL=0 leaves it out.
GL ?= 1
SKIPPED_TEST_FOLDERS += platform/gl
GL_HEADLESS := $(call objects_of,platform/gl/headless.c)

ifeq ($(GL),0)
GL_SOURCES := platform/gl/absent.c
else
GL_SOURCES := $(filter-out %/absent.c %/headless.c,$(call sources_in,platform/gl)) $(BUILD)/shaders.c
endif

GL_OBJECTS := $(call objects_of,$(GL_SOURCES))

include mk/dependencies.mk

# What more than one file of mk/ needs to know. None of those reads another's variables, so their order
# does not matter.
HOST_SOURCES := $(call sources_in,platform/host) $(SYSTEM).c
HOST_FLAGS := -D_XOPEN_SOURCE=700 -D_DEFAULT_SOURCE -D_FILE_OFFSET_BITS=64 -pthread
KINDS_OBJECT := $(call objects_of,platform/kinds.c)
SDL_LIBS = $(call package_libs,sdl2)
CONSOLE_OBJECTS := $(call objects_of,$(call sources_in,platform/console))
LUA_ROMS := $(patsubst roms/%/main.lua,%,$(wildcard roms/*/main.lua))
C_ROMS := $(patsubst roms/%/main.c,%,$(wildcard roms/*/main.c))
PACKED_ROMS := $(if $(filter 0,$(LUA)),,$(LUA_ROMS:%=$(BUILD)/roms/%.kawara))
C_ROM_PRODUCTS := $(foreach rom,$(C_ROMS),$(addprefix $(BUILD)/$(rom),_libretro.so _libretro.info) \
  $(BUILD)/$(rom))
CORES := $(BUILD)/kawara_libretro.so $(BUILD)/kawara_libretro.info $(C_ROM_PRODUCTS)
MADE_DEFINITIONS := $(BUILD)/definitions/fields.lua $(BUILD)/definitions/options.lua

LIBRARY_OBJECTS := $(call objects_of,$(FREESTANDING_SOURCES) $(HOSTED_SOURCES))
PREPROCESS = -std=c11 $(INCLUDES) $(DEFINES) $(PACKAGE_CFLAGS) $(CPPFLAGS)
LINK = $(CC) $(CFLAGS) $(SANITIZER_FLAGS) $(LDFLAGS)
# Each is worked out on first use, which comes after any missing package was installed.
PACKAGE_CFLAGS = $(eval PACKAGE_CFLAGS := \
  $(call package_cflags,$(LIBRARY_PACKAGES) $(OTHER_PACKAGES)))$(PACKAGE_CFLAGS)
LIBRARY_LIBS = $(eval LIBRARY_LIBS := $(call package_libs,$(LIBRARY_PACKAGES)) $(OTHER_LIBS))$(LIBRARY_LIBS)

# V=1 shows whole commands.
quietly = $(if $(V),,@echo '  $1 $@';)

.PHONY: packages packages-present
packages:
	@tools/packages.sh install build $(PACKAGE_GROUPS)
packages-present:
	@tools/packages.sh check build $(PACKAGE_GROUPS)

$(BUILD)/obj/%.o: %.c | packages-present
	@mkdir -p $(@D)
	$(call quietly,CC) $(CC) $(PREPROCESS) $(WARNINGS) -fPIC -fvisibility=hidden $(CFLAGS) \
	  $(SANITIZER_FLAGS) $(FILE_FLAGS) -MMD -MP -c $< -o $@

$(BUILD)/libkawara.a: $(LIBRARY_OBJECTS)
	@rm -f $@
	$(call quietly,AR) $(AR) rcs $@ $^

$(BUILD)/libkawara.so: $(LIBRARY_OBJECTS) core/link.T
	$(call quietly,LD) $(LINK) -shared -Wl,--no-undefined,-soname,$(SONAME) \
	  -Wl,--version-script=core/link.T $(filter %.o,$^) $(LIBRARY_LIBS) -o $@
	@ln -sf $(@F) $(BUILD)/$(SONAME)

clean:
	rm -rf $(BUILD)

RULES ?= $(filter-out mk/dependencies.mk,$(wildcard mk/*.mk))
include $(RULES)
-include $(shell find $(BUILD)/obj -name '*.d' 2>/dev/null)
