# BUNDLED=1 compiles the dependencies into the library, so that what links it needs only libc and
# libm. They come from Debian's source packages, unless SOURCE_NAME=DIR names another copy.

SOURCES ?= $(BUILD)/sources

# Each is a name, its source package, and its licence file.
DEPENDENCIES := cjson:cjson:LICENSE expat:expat:COPYING zlib:zlib:LICENSE zstd:libzstd:LICENSE \
  spng:libspng:LICENSE lua:lua5.4:src/lua.h stb:libstb:LICENSE sdl2:libsdl2:LICENSE.txt
field = $(word $1,$(subst :, ,$2))
DEPENDENCY_NAMES := $(foreach entry,$(DEPENDENCIES),$(call field,1,$(entry)))

define dependency
SOURCE_$1 ?= $(SOURCES)/$1
LICENCE_$1 = $$(SOURCE_$1)/$3
$(SOURCES)/$1:
	@tools/dist/fetch-source.sh $2 $$@
endef
$(foreach entry,$(DEPENDENCIES),$(eval $(call dependency,$(call field,1,$(entry)),$(call \
  field,2,$(entry)),$(call field,3,$(entry)))))
DEPENDENCY_FOLDERS = $(foreach name,$(DEPENDENCY_NAMES),$(SOURCE_$(name)))

ifeq ($(BUNDLED),1)
# The list of files is known only once they are there, so make fetches them and starts again.
include $(BUILD)/bundled/fetched.mk
$(BUILD)/bundled/fetched.mk: | $(DEPENDENCY_FOLDERS)
	@mkdir -p $(@D) && touch $@

# Expat's release archives are the expat/ folder of its repository.
EXPAT_FOLDER := $(firstword $(wildcard $(SOURCE_expat)/expat/lib) $(SOURCE_expat)/lib)
MINIZIP_FOLDER := $(SOURCE_zlib)/contrib/minizip
LUA_LEFT_OUT := lua luac linit liolib loslib loadlib

FILES_cjson := $(SOURCE_cjson)/cJSON.c
FILES_expat := $(patsubst %,$(EXPAT_FOLDER)/%.c,xmlparse xmlrole xmltok)
FILES_zlib := $(filter-out $(SOURCE_zlib)/gz%,$(wildcard $(SOURCE_zlib)/*.c)) \
  $(patsubst %,$(MINIZIP_FOLDER)/%.c,ioapi unzip zip)
FILES_zstd := $(wildcard $(SOURCE_zstd)/lib/common/*.c $(SOURCE_zstd)/lib/decompress/*.c)
FILES_spng := $(SOURCE_spng)/spng/spng.c
FILES_lua := $(filter-out $(LUA_LEFT_OUT:%=$(SOURCE_lua)/src/%.c),$(wildcard $(SOURCE_lua)/src/*.c))
FILES_stb := $(SOURCE_stb)/stb_image.h $(SOURCE_stb)/stb_vorbis.c

# To keep the core small, what runs only while loading gets -Oz, and what has few loops -Os.
# gcc before version 12 has only the second.
OZ := $(shell $(CC) -Oz -E -x c /dev/null >/dev/null 2>&1 && echo -Oz || echo -Os)
FLAGS_cjson := $(OZ)
FLAGS_expat := $(OZ) -DXML_MIN_SIZE
FLAGS_zlib := $(OZ) -DHAVE_UNISTD_H -DIOAPI_NO_64
FLAGS_zstd := $(OZ) -DZSTD_DISABLE_ASM -DZSTD_TRACE=0 -DZSTD_NO_INLINE -DDYNAMIC_BMI2=0
FLAGS_spng := $(OZ) -DSPNG_DISABLE_OPT
FLAGS_lua := $(if $(SMALLEST),-Os) -ffp-contract=off -DLUA_USE_POSIX -D'luai_makeseed(L)=0'
FLAGS_stb_image.h := $(OZ) -DSTB_IMAGE_IMPLEMENTATION -DSTBI_NO_STDIO -DSTBI_NO_THREAD_LOCALS \
  -DSTBI_NO_LINEAR -DSTBI_ONLY_JPEG -DSTBI_ONLY_BMP -DSTBI_ONLY_GIF
FLAGS_stb_vorbis.c := $(if $(SMALLEST),-Os) -DSTB_VORBIS_NO_STDIO -DSTB_VORBIS_NO_PUSHDATA_API -ffp-contract=off
$(foreach name,baselib code debug lex parser,$(eval FLAGS_l$(name).c := $(OZ)))
$(addprefix $(BUILD)/obj/core/,game/%.o logic/%.o script/%.o): FILE_FLAGS += -Os
$(addprefix $(BUILD)/obj/,platform/gl/%.o platform/host/%.o libretro/%.o): FILE_FLAGS += -Os
$(addprefix $(BUILD)/obj/core/,formats/%.o $(SMALLEST)): FILE_FLAGS += $(OZ)

BUNDLED_CFLAGS := -DSPNG_STATIC $(addprefix -isystem ,tools/dist/config $(SOURCE_cjson) \
  $(EXPAT_FOLDER) $(SOURCE_zlib) $(MINIZIP_FOLDER) $(SOURCE_zstd)/lib $(SOURCE_spng)/spng \
  $(SOURCE_lua)/src $(SOURCE_stb) $(SOURCE_sdl2)/include)
override PACKAGE_CFLAGS = $(BUNDLED_CFLAGS)
override LIBRARY_LIBS = -lm

# The folder's checksum is in the object's name, so that naming another copy builds it again.
define bundled_file
BUNDLED_OBJECTS += $3
$3: $2
	@mkdir -p $$(@D)
	$$(call quietly,CC) $$(CC) -w -fPIC -fvisibility=hidden $$(CFLAGS) $(BUNDLED_CFLAGS) \
	  $(FLAGS_$1) $(FLAGS_$(notdir $2)) -c -x c $$< -o $$@
endef
$(foreach name,$(DEPENDENCY_NAMES),$(foreach mark,$(firstword $(shell echo '$(abspath \
  $(SOURCE_$(name)))' | cksum)),$(foreach file,$(FILES_$(name)),$(eval $(call \
  bundled_file,$(name),$(file),$(BUILD)/bundled/$(name)-$(mark)/$(name)-$(notdir $(file)).o)))))

ifneq ($(filter arm-linux-gnu% aarch64-linux-gnu%,$(if $(findstring zig cc,$(CC)),$(CC))),)
BUNDLED_OBJECTS += $(call objects_of,tools/dist/use_libc.c)
endif

.PHONY: dependencies
dependencies: $(BUNDLED_OBJECTS)
$(BUILD)/libkawara.a $(BUILD)/libkawara.so: $(BUNDLED_OBJECTS)

# Programs use the device's own SDL2. They link against a library that has only its names.
SDL_STAND_IN := $(BUILD)/bundled/libSDL2.so
$(SDL_STAND_IN): $(SOURCE_sdl2)/src/dynapi/SDL_dynapi_overrides.h
	@sed -n 's/^#define \(SDL_[A-Za-z0-9_]*\) .*_REAL$$/void \1(void) {}/p' $< | sort -u >$@.c
	$(call quietly,LD) $(CC) -w -fPIC -shared -Wl,-soname,libSDL2-2.0.so.0 $@.c -o $@
endif
