# make          the command, the libretro core and the library, in build/
# make run      opens a sample
# make test     the tests; FOLDERS="base scene" picks some
# The other targets are in mk/, by subject. Options: BUILD=DIR, CC, CFLAGS, LDFLAGS,
# STRICT=1 (warnings are errors), SANITIZE=address,undefined.

BUILD ?= build
CFLAGS ?= -O2
PKG_CONFIG ?= pkg-config
JOBS ?= $(shell nproc 2>/dev/null || getconf _NPROCESSORS_ONLN)
PYTHON ?= /usr/bin/python3
SHARED ?= ../shared

# What CC compiles for. All that is not Windows or macOS is linked as Linux is.
MACHINE := $(shell $(CC) -dumpmachine 2>/dev/null)
TARGET_OS := $(if $(findstring windows,$(MACHINE))$(findstring mingw,$(MACHINE)),windows,$(if \
  $(findstring macos,$(MACHINE))$(findstring darwin,$(MACHINE)),macos,linux))
EXE := $(if $(filter windows,$(TARGET_OS)),.exe)
SO := $(patsubst windows,.dll,$(patsubst macos,.dylib,$(patsubst linux,.so,$(TARGET_OS))))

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
package_flags = $(foreach p,$2,$(shell $(PKG_CONFIG) $1 $p 2>/dev/null \
  $(if $(filter sdl2,$p),|| sdl2-config $1 2>/dev/null)))
package_cflags = $(patsubst -I%,-isystem %,$(call package_flags,--cflags,$1))
package_libs = $(call package_flags,--libs,$1)
sources_in = $(sort $(wildcard $(addsuffix /*.c,$1) $(addsuffix /*/*.c,$1) $(addsuffix /*/*/*.c,$1)))
# The output is named, as zig for macOS would otherwise leave a file in the current folder.
compiler_takes = $(shell out=$$(mktemp) && $(CC) $1 -E -x c /dev/null -o "$$out" >/dev/null 2>&1 && \
  echo yes; rm -f "$$out")
has_header = $(call compiler_takes,$2 $(CPPFLAGS) -include $1)
objects_of = $(patsubst %.c,$(BUILD)/obj/%.o,$1)

FREESTANDING_FOLDERS := base raster scene render logic audio state
FREESTANDING_SOURCES := $(call sources_in,$(addprefix core/,$(FREESTANDING_FOLDERS)))
HOSTED_SOURCES := $(call sources_in,core/formats core/game)
OTHER_PACKAGES := sdl2 pixman-1 criterion

.PHONY: all clean
.DELETE_ON_ERROR:
all: $(BUILD)/libkawara.a $(if $(filter linux,$(TARGET_OS)),$(BUILD)/libkawara.so)

# The library's file system calls (core/formats/disk.h). A port names its own files in SYSTEM.
SYSTEM ?= platform/system/$(if $(EXE),windows,posix)
HOSTED_SOURCES += $(SYSTEM)_disk.c $(wildcard $(SYSTEM)_shared.c)

# The GL renderer, which needs no package to build. GL=0 leaves it out.
GL ?= 1
SKIPPED_TEST_FOLDERS += platform/gl
GL_HEADLESS := $(call objects_of,platform/$(if $(filter linux,$(TARGET_OS)),gl/headless,system/no_egl).c)

ifeq ($(GL),0)
GL_SOURCES := platform/gl/absent.c
else
GL_SOURCES := $(filter-out %/absent.c %/headless.c,$(call sources_in,platform/gl)) $(BUILD)/shaders.c
endif

GL_OBJECTS := $(call objects_of,$(GL_SOURCES))

include mk/dependencies.mk

# What more than one file of mk/ needs to know. They are read in the order of their names.
HOST_SOURCES := $(call sources_in,platform/host) $(SYSTEM).c platform/system/files.c
SYSTEM_FLAGS := $(if $(EXE),-DSDL_MAIN_HANDLED,-D_XOPEN_SOURCE=700 -D_DEFAULT_SOURCE \
  -D_FILE_OFFSET_BITS=64 $(if $(filter macos,$(TARGET_OS)),-D_DARWIN_C_SOURCE))
THREADS := $(if $(EXE),,-pthread)
HOST_FLAGS := $(SYSTEM_FLAGS) $(THREADS)
KINDS_OBJECT := $(call objects_of,platform/kinds.c)
SDL_LIBS = $(call package_libs,sdl2)
HAS_CONSOLE := $(or $(call has_header,drm/drm.h),$(call has_header,libdrm/drm.h))
CONSOLE_OBJECTS := $(call objects_of,$(call sources_in,platform/console))
LUA_ROMS := $(patsubst roms/%/main.lua,%,$(wildcard roms/*/main.lua))
C_ROMS := $(patsubst roms/%/main.c,%,$(wildcard roms/*/main.c))
PACKED_ROMS := $(if $(filter 0,$(LUA)),,$(LUA_ROMS:%=$(BUILD)/roms/%.kawara))
C_ROM_PRODUCTS := $(foreach rom,$(C_ROMS),$(addprefix $(BUILD)/$(rom),_libretro$(SO) _libretro.info) \
  $(BUILD)/$(rom)$(EXE))
CORES := $(BUILD)/kawara_libretro$(SO) $(BUILD)/kawara_libretro.info $(C_ROM_PRODUCTS)
MADE_DEFINITIONS := $(BUILD)/definitions/fields.lua $(BUILD)/definitions/options.lua

LIBRARY_OBJECTS := $(call objects_of,$(FREESTANDING_SOURCES) $(HOSTED_SOURCES))
PREPROCESS = -std=c11 $(INCLUDES) $(DEFINES) $(PACKAGE_CFLAGS) $(CPPFLAGS)
LINK = $(CC) $(CFLAGS) $(SANITIZER_FLAGS) $(LDFLAGS)
# Each is worked out on first use, which comes after any missing package was installed.
PACKAGE_CFLAGS = $(eval PACKAGE_CFLAGS := $(if $(LACKING),$$(SOURCE_CFLAGS)) \
  $(call package_cflags,$(LIBRARY_PACKAGES) $(OTHER_PACKAGES)))$(PACKAGE_CFLAGS)
LIBRARY_LIBS = $(eval LIBRARY_LIBS := $(call package_libs,$(LIBRARY_PACKAGES)) $(OTHER_LIBS))$(LIBRARY_LIBS)

# V=1 shows whole commands.
quietly = $(if $(V),,@echo '  $1 $@';)

.PHONY: packages packages-present
packages:
	@tools/packages.sh install build $(PACKAGE_GROUPS)
packages-present:
	@tools/packages.sh check build $(PACKAGE_GROUPS)

$(BUILD)/obj/%.o: %.c | packages-present $(foreach name,$(LACKING),$(SOURCE_$(name)))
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

RULES ?= $(filter-out mk/dependencies.mk,$(sort $(wildcard mk/*.mk)))
include $(RULES)
-include $(shell find $(BUILD)/obj -name '*.d' 2>/dev/null)
