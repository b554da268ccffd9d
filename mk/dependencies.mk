# What is compiled from other people's sources. It adds to the Makefile's lists, so that reads it first.

# Dependencies that are compiled from pinned sources: see mk/sources and tools/source.sh.
#
# Every build has FreeType, Vorbis and the MP3 decoder from there, so that glyphs and samples are the
# same on all, and minizip, as that of some systems misreads Zip64. The others come from there if
# this system lacks them. BUNDLED=1 takes them all, so that the library needs only libc and libm.
# SOURCE_NAME=DIR names another copy. WITHOUT='mp3 jpeg' leaves readers out, with their libraries.

SOURCES ?= $(BUILD)/sources
PACKAGE_GROUPS += sources

# Each is a reader, its macro, its sources in core/formats, and the libraries that only it uses.
READERS := ldtk:LDTK:map/ldtk/% aseprite:ASEPRITE:art/aseprite/% jpeg:JPEG:art/jpeg.c:jpeg \
  gif:GIF:art/gif.c:gif bmp:BMP:art/bmp.c truetype:TRUETYPE:font/truetype%:freetype \
  ogg:OGG:sound/ogg%:ogg,vorbis mp3:MP3:sound/mp3%:miniaudio
comma := ,
field = $(word $1,$(subst :, ,$2))
fields_of = $(foreach entry,$2,$(subst $(comma), ,$(call field,$1,$(entry))))
$(foreach name,$(filter-out $(call fields_of,1,$(READERS)),$(WITHOUT)), \
  $(error WITHOUT takes some of: $(call fields_of,1,$(READERS)); not $(name)))
LEFT_OUT := $(filter $(WITHOUT:=:%),$(READERS))
HOSTED_SOURCES := $(filter-out $(addprefix core/formats/,$(call fields_of,3,$(LEFT_OUT))), \
  $(HOSTED_SOURCES))
$(BUILD)/obj/core/formats/%.o: FILE_FLAGS += $(patsubst %,-DKWR_WITH_%=0,$(call \
  fields_of,2,$(LEFT_OUT)))

# Each is a pin's name, and its licence file.
DEPENDENCIES := cjson:LICENSE expat:COPYING zlib:LICENSE zstd:LICENSE spng:LICENSE jpeg:LICENSE.md \
  gif:COPYING ogg:COPYING vorbis:COPYING freetype:docs/FTL.TXT miniaudio:LICENSE sdl2:LICENSE.txt \
  libretro:libretro.h
DEPENDENCIES += $(if $(filter 0,$(LUA)),,lua:src/lua.h)
DEPENDENCY_NAMES := $(filter-out $(call fields_of,4,$(LEFT_OUT)),$(call fields_of,1,$(DEPENDENCIES)))

# A folder has its version in its name, so that a new pin is fetched.
define dependency
SOURCE_$1 ?= $(SOURCES)/$1-$3
LICENCE_$1 = $$(SOURCE_$1)/$2
$(SOURCES)/$1-$3: | $(if $(filter cross-% player-for-% dist-for-% probes-%, \
  $(MAKECMDGOALS)),cross-packages,packages-present)
	@tools/source.sh mk/sources/$1.txt $$@
endef
$(foreach entry,$(DEPENDENCIES),$(foreach name,$(call field,1,$(entry)),$(eval $(call \
  dependency,$(name),$(call field,2,$(entry)),$(word 2,$(file <mk/sources/$(name).txt))))))
DEPENDENCY_FOLDERS = $(foreach name,$(DEPENDENCY_NAMES),$(SOURCE_$(name)))

# Those that a system may have, with their names for pkg-config. giflib has none.
SYSTEM_LIBRARIES := $(filter $(DEPENDENCY_NAMES:=:%),expat:expat cjson:libcjson zlib:zlib zstd:libzstd \
  spng:spng jpeg:libjpeg gif:)
is_on_system = $(if $(filter gif:,$1),$(call has_header,gif_lib.h),$(shell \
  $(PKG_CONFIG) --exists $(call fields_of,2,$1) 2>/dev/null && echo yes))
PRESENT := $(if $(filter 1,$(BUNDLED)),,$(foreach entry,$(SYSTEM_LIBRARIES),$(if \
  $(call is_on_system,$(entry)),$(entry))))
LACKING := $(strip $(call fields_of,1,$(filter-out $(PRESENT),$(SYSTEM_LIBRARIES))))
LIBRARY_PACKAGES := $(strip $(call fields_of,2,$(PRESENT)))
OTHER_LIBS := $(if $(filter gif:,$(PRESENT)),-lgif) -lm
# Lua has rules of its own, below, and SDL2 in mk/sdl.mk.
COMPILED_IN := $(filter freetype miniaudio ogg vorbis zlib $(LACKING),$(DEPENDENCY_NAMES))

# The file's name records which are lacking, so that no object keeps the headers of the other copy.
LACKING_MARK := $(BUILD)/lacking-$(firstword $(shell echo $(LACKING) | cksum)).chosen
$(call objects_of,$(filter core/formats/%,$(HOSTED_SOURCES))): $(LACKING_MARK)
$(LACKING_MARK):
	@mkdir -p $(@D) && rm -f $(BUILD)/lacking-*.chosen && touch $@

# Of libretro there is only a header.
SYSTEM_LIBRETRO := -isystem /usr/include/libretro-common
ifeq ($(origin LIBRETRO_CFLAGS),undefined)
ifeq ($(if $(filter 1,$(BUNDLED)),,$(call has_header,libretro.h,$(SYSTEM_LIBRETRO))),yes)
LIBRETRO_CFLAGS := $(SYSTEM_LIBRETRO)
else
LIBRETRO_CFLAGS := -isystem $(SOURCE_libretro)
$(call objects_of,$(call sources_in,libretro tests/libretro tests/frontend tests/platform/gl \
  tests/windows)): | $(SOURCE_libretro)
endif
endif

# Each one's sources and headers, from its folder. Expat's release archives are the expat/ folder of
# its repository.
EXPAT_LIB := $(if $(wildcard $(SOURCE_expat)/lib),lib,expat/lib)
FILES_cjson := cJSON
FILES_expat := $(addprefix $(EXPAT_LIB)/,xmlparse xmlrole xmltok \
  $(if $(EXE),random_rand_s,random_dev_urandom))
FILES_zlib := $(addprefix contrib/minizip/,ioapi unzip zip) $(if $(filter zlib,$(LACKING)),adler32 \
  compress crc32 deflate inffast inflate inftrees trees uncompr zutil)
FILES_zstd := $(addprefix lib/common/,debug entropy_common error_private fse_decompress xxhash \
  zstd_common) $(addprefix lib/decompress/,huf_decompress zstd_ddict zstd_decompress \
  zstd_decompress_block)
FILES_spng := spng/spng
JPEG_BY_DEPTH := jdapistd jdcolor jddiffct jdlossls jdmainct jdpostct jdsample jutils
FILES_jpeg := $(addprefix src/,jcomapi jdapimin jdatasrc jdhuff jdinput jdlhuff jdmarker jdmaster \
  jdphuff jerror jmemmgr jmemnobs $(JPEG_BY_DEPTH:%=wrapper/%-16) $(foreach depth,8 12,$(patsubst \
  %,wrapper/%-$(depth),$(JPEG_BY_DEPTH) jdcoefct jddctmgr jdmerge jidctflt jidctfst jidctint \
  jidctred jquant1 jquant2)))
FILES_gif := dgif_lib gif_err gifalloc openbsd-reallocarray
FILES_ogg := src/bitwise src/framing
FILES_vorbis := $(addprefix lib/,bitrate block codebook envelope floor0 floor1 info lpc lsp mapping0 \
  mdct psy registry res0 sharedbook smallft synthesis vorbisfile window)
FILES_freetype := $(addprefix src/,base/ftbase base/ftbitmap base/ftdebug base/ftinit base/ftsystem \
  cff/cff psaux/psaux pshinter/pshinter psnames/psnames raster/raster sfnt/sfnt smooth/smooth \
  truetype/truetype)
HEADERS_expat := $(EXPAT_LIB)
HEADERS_zlib := $(if $(filter zlib,$(LACKING)),.) contrib/minizip
HEADERS_zstd := lib
HEADERS_spng := spng
HEADERS_jpeg := src
$(foreach name,ogg vorbis freetype,$(eval HEADERS_$(name) := include))

# To keep the core small, what runs only while loading gets -Oz, and what has few loops -Os.
# gcc before version 12 has only the second.
OZ := $(if $(call compiler_takes,-Oz),-Oz,-Os)
# zig takes -Oz for -Os, unless it is passed straight on. That is slower, so only PCs get it.
OZ += $(if $(SMALLEST),$(if $(findstring zig cc,$(CC)),-Xclang -Oz))
FLAGS_cjson := $(OZ) -DENABLE_LOCALES
# With XML_MIN_SIZE, expat crashes on some UTF-16.
FLAGS_expat := $(OZ)
FLAGS_zlib := $(OZ) -DHAVE_UNISTD_H -DIOAPI_NO_64
FLAGS_zstd := $(OZ) -DZSTD_DISABLE_ASM -DZSTD_TRACE=0 -DZSTD_NO_INLINE -DDYNAMIC_BMI2=0
FLAGS_spng := $(OZ) -DSPNG_DISABLE_OPT
FLAGS_jpeg := $(OZ) -DNO_GETENV -DNO_PUTENV
FLAGS_gif := $(OZ)
FLAGS_ogg := -Os
FLAGS_vorbis := -Os -ffp-contract=off
# FreeType would export its functions, and they would take the place of the system's.
FLAGS_freetype := -Os -DFT2_BUILD_LIBRARY -D'visibility(x)=visibility("hidden")'

# Our own settings come first, in place of those that a configure script would write.
SOURCE_CFLAGS := -isystem tools/dist/config -D'FT_CONFIG_OPTIONS_H=<freetype_options.h>' \
  -D'FT_CONFIG_MODULES_H=<freetype_modules.h>' \
  $(if $(LACKING),-DSPNG_STATIC -DXML_STATIC -DCJSON_HIDE_SYMBOLS) \
  $(addprefix -isystem ,$(wildcard $(COMPILED_IN:%=tools/dist/config/%))) \
  $(foreach name,$(COMPILED_IN),$(addprefix -isystem $(SOURCE_$(name))/,$(or $(HEADERS_$(name)),.)))
SOURCE_USERS := $(filter core/formats/font/truetype% core/formats/sound/mp3% \
  core/formats/sound/ogg% core/formats/archive/zip%,$(HOSTED_SOURCES))
$(call objects_of,$(SOURCE_USERS)): FILE_FLAGS += $(SOURCE_CFLAGS) -ffp-contract=off
$(addprefix tidy/,$(SOURCE_USERS)): TIDY_FLAGS += $(SOURCE_CFLAGS)
$(call objects_of,$(SOURCE_USERS)) $(addprefix tidy/,$(SOURCE_USERS)): | \
  $(foreach name,$(COMPILED_IN),$(SOURCE_$(name)))

PRESENT_CFLAGS := $(call package_cflags,$(filter zlib,$(LIBRARY_PACKAGES)))

# Sanitizers check other people's code for bad addresses only: decoders shift and overflow signed
# numbers on purpose. The folder's checksum is in the object's name, so that naming another copy
# builds it again.
define bundled_file
BUNDLED_OBJECTS += $3
$3: $(wildcard $2 tools/dist/config/*.h tools/dist/config/$1/*.h) $(LACKING_MARK) | \
  $(foreach name,$(COMPILED_IN),$(SOURCE_$(name)))
	@mkdir -p $$(@D)
	$$(call quietly,CC) $$(CC) -w -fPIC -fvisibility=hidden $$(CFLAGS) $(SOURCE_CFLAGS) \
	  $(PRESENT_CFLAGS) $(FLAGS_$1) \
	  $(if $(findstring address,$(SANITIZE)),-fsanitize=address -g1 -O1) -c $2 -o $$@
endef
$(foreach name,$(COMPILED_IN),$(foreach mark,$(firstword $(shell echo '$(abspath \
  $(SOURCE_$(name)))' | cksum)),$(foreach file,$(FILES_$(name)),$(eval $(call \
  bundled_file,$(name),$(SOURCE_$(name))/$(file).c,$(BUILD)/bundled/$(name)-$(mark)/$(name)-$(notdir \
  $(file)).o)))))

ifeq ($(BUNDLED),1)
override PACKAGE_CFLAGS = $(SOURCE_CFLAGS) -isystem $(SOURCE_sdl2)/include

# The fuzzers keep the optimisation that they ask for.
ifeq ($(SANITIZE),)
$(addprefix $(BUILD)/obj/core/,game/%.o logic/%.o script/%.o): FILE_FLAGS += -Os
$(addprefix $(BUILD)/obj/,platform/gl/%.o platform/host/%.o libretro/%.o): FILE_FLAGS += -Os
$(addprefix $(BUILD)/obj/core/,formats/%.o $(SMALLEST)): FILE_FLAGS += $(OZ)
$(BUILD)/obj/core/formats/sound/mp3.o: FILE_FLAGS += -Os
# Thumb code is a quarter smaller than ARM's, and these run only when a file is read or written.
ifneq ($(findstring -mcpu=cortex_a7,$(CC)),)
$(addprefix $(BUILD)/obj/core/,game/saves/%.o formats/map/%.o): FILE_FLAGS += -mcpu=cortex_a7+thumb_mode
endif
endif

ifneq ($(filter arm-linux-gnu% aarch64-linux-gnu%,$(if $(findstring zig cc,$(CC)),$(CC))),)
BUNDLED_OBJECTS += $(call objects_of,tools/dist/use_libc.c)
endif
endif

# make check-lacking builds as on a system that has none of them.
.PHONY: check-lacking
check-lacking: $(BUILD)/kawara $(BUILD)/kawara_libretro.so $(BUILD)/tests/frontend
	@tools/packages.sh install outside
	@BUILD=$(BUILD) tests/outside/lacking.sh

.PHONY: dependencies
dependencies: $(BUNDLED_OBJECTS)
$(BUILD)/libkawara.a $(BUILD)/libkawara.so: $(BUNDLED_OBJECTS)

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
  $(if $(filter i%86,$(firstword $(subst -, ,$(MACHINE)))),-msse2 -mfpmath=sse)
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
SEPARATE_JUMPS := -fno-crossjumping -fno-gcse
$(call lua_objects,lvm): LUA_FLAGS += \
  $(if $(call compiler_takes,-Werror $(SEPARATE_JUMPS)),$(SEPARATE_JUMPS))
ifeq ($(BUNDLED),1)
$(call lua_objects,lbaselib lcode ldebug llex lparser lundump): LUA_FLAGS += $(OZ)
$(LUA_BUILD)/%.o: LUA_FLAGS += $(if $(SMALLEST),-Os)
endif

$(LUA_BUILD)/%.o: $(LUA_SYMBOLS) $(addprefix core/script/vm/,config.h hooks.h inside.h)
	$(call quietly,CC) $(CC) -w -fPIC -fvisibility=hidden -Icore $(LUA_INCLUDES) -DKWR_IN_$* \
	  $(if $(EXE),,-DLUA_USE_POSIX) -include core/script/vm/hooks.h $(CPPFLAGS) $(CFLAGS) \
	  $(SANITIZER_FLAGS) $(LUA_ARITHMETIC) $(LUA_FLAGS) -c $(SOURCE_lua)/src/$*.c -o $@

$(BUILD)/libkawara.a $(BUILD)/libkawara.so: $(call lua_objects,$(LUA_CORE) $(LUA_LIBRARIES))
endif
