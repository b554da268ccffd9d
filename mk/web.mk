# The web: see docs/web.md.
#
# make web        the player that `kawara pack --target web` puts a game in, in $(BUILD)/web
# make site       the samples' site, in $(BUILD)/site
# make check-web  the same runs in WebAssembly, and the page and the site in Chromium
# make bench-web  the samples' speed in WebAssembly, against SSE2

CC_web ?= $(ZIG_CC) -target wasm32-wasi -msimd128 -mbulk-memory -mnontrapping-fptoint \
  -mexception-handling -fno-lto
WEB_BUILD := $(BUILD)/cross/web
# With -isystem, zig's own setjmp.h would win.
CFLAGS_web := -fno-PIC -mllvm -wasm-enable-sjlj -Iplatform/web/include -DKWR_NO_THREADS \
  -ULUA_USE_POSIX -D_WASI_EMULATED_SIGNAL -D_WASI_EMULATED_PROCESS_CLOCKS

SOURCE_lzma ?= $(SOURCES)/lzma-$(word 2,$(file <mk/sources/lzma.txt))
$(SOURCES)/lzma-%:
	@tools/source.sh mk/sources/lzma.txt $@

# The modules are built by a make of their own, like those for any other device.
web_make = tools/packages.sh install web && $(call cross_make,web) SYSTEM=platform/system/web GL=0 \
  THREADS= PAGES=$(BUILD)/web

.SECONDEXPANSION:
.PHONY: web web-samples web-probes site check-web check-web-runs check-web-pages bench-web
web web-samples web-probes bench-web: | $$(call cross_needs,web) $(SOURCE_lzma)
web:
	+@$(web_make) $(BUILD)/web/kawara-player.html
web-samples: web
	+@$(web_make) $(C_ROMS:%=$(BUILD)/web/%.html)
web-probes: web-samples
	+@$(web_make) $(WEB_BUILD)/probe.wasm $(C_ROMS:%=$(WEB_BUILD)/probe-%.wasm)

c_rom_objects = $(call objects_of,$(wildcard roms/$1/*.c))

$(BUILD)/still-%: $$(call c_rom_objects,$$*) $(call objects_of,tools/web/still.c) \
  $(BUILD)/libkawara-host.a $(BUILD)/libkawara.a
	$(call quietly,LD) $(LINK) $^ $(LIBRARY_LIBS) -o $@

site: web-samples
	@tools/packages.sh install site
	@$(MAKE) --no-print-directory $(if $(filter -j%,$(MAKEFLAGS)),,-j$(JOBS)) $(BUILD)/kawara \
	  $(C_ROMS:%=$(BUILD)/still-%)
	@$(PYTHON) -B tools/web/make_site.py $(BUILD)

check-web: check-web-runs check-web-pages
check-web-runs: web-probes $(BUILD)/probe $(C_ROMS:%=$(BUILD)/probe-%)
	@tools/packages.sh install node
	@BUILD=$(BUILD) tests/web/same-runs.sh
check-web-pages: site node_modules/.package-lock.json
	@tools/packages.sh install browser
	@BUILD=$(BUILD) node --test --test-reporter=spec tests/web/$(or $(WEB_TESTS),*).test.js

# The manual's picture of the page is made of the tests' screenshots.
.PHONY: figure-of-web
figure-of-web:
	@tools/packages.sh install outside
	convert $(BUILD)/test-web/page/desktop.png \( $(BUILD)/test-web/input/upright.png -resize x600 \) \
	  -background white -splice 8x0 +append -chop 8x0 +repage +dither -colors 255 -strip docs/images/web.png

$(BUILD)/speed: $(call objects_of,tools/web/speed.c) $(KINDS_OBJECT) $(BUILD)/libkawara-host.a \
  $(BUILD)/libkawara.a
	$(call quietly,LD) $(LINK) -pthread $^ $(LIBRARY_LIBS) -o $@

bench-web: $(BUILD)/speed
	+@$(web_make) $(WEB_BUILD)/speed.wasm
	@tools/packages.sh install node
	@BUILD=$(BUILD) tools/web/bench.sh

# The rest is for that inner make.
ifeq ($(SYSTEM),platform/system/web)
# A page is downloaded, so all but the renderer, the interpreter and sound is made small. zig takes
# -Oz for -Os, and only passes this on.
SHRUNK := $(addprefix obj/core/,formats/ game/ scene/map/ script/bindings/ script/state/ state/ \
  logic/paths/ logic/scenery/ logic/terrain/ logic/geometry/ logic/walls/ render/effects/plan) \
  obj/platform/ bundled/
$(SHRUNK:%=$(BUILD)/%%.o): override CFLAGS += -Xclang -Oz
$(addprefix $(BUILD)/obj/core/,base/%.o scene/%.o audio/%.o raster/scalar.o): FILE_FLAGS += -Os
$(addprefix $(BUILD)/obj/core/render/,effects/%.o filters/%.o shortcuts/%.o): FILE_FLAGS += -Os
$(LUA_BUILD)/%.o: LUA_FLAGS += $(if $(filter lvm ltable ldo lgc,$*),,-Os) \
  $(if $(filter lcode ldebug llex lparser lundump lauxlib,$*),-Xclang -Oz)

WEB_PARTS := $(call objects_of,platform/web/libc.c platform/web/watchdog.c \
  $(filter-out %/threads.c,$(HOST_SOURCES))) $(BUILD)/libkawara.a
WEB_MAIN := $(call objects_of,platform/web/main.c)
# Lua's deepest nesting of C calls takes more than 64 KB of stack, and less than 256.
link_web = $(call quietly,LD) $(CC) -O2 -s -Wl,--gc-sections -Wl,-z,stack-size=1048576 $^ -o $@

$(BUILD)/kawara-player.wasm: $(KINDS_OBJECT) $(WEB_MAIN) $(WEB_PARTS)
	$(link_web) -mexec-model=reactor
$(C_ROMS:%=$(BUILD)/%.wasm): $(BUILD)/%.wasm: $$(call c_rom_objects,$$*) $(WEB_MAIN) $(WEB_PARTS)
	$(link_web) -mexec-model=reactor

$(BUILD)/probe.wasm: $(KINDS_OBJECT) $(call objects_of,tools/devices/probe.c) $(WEB_PARTS)
	$(link_web)
$(BUILD)/probe-%.wasm: $$(call c_rom_objects,$$*) $(call objects_of,tools/devices/probe.c) $(WEB_PARTS)
	$(link_web)

$(BUILD)/speed.wasm: $(KINDS_OBJECT) $(call objects_of,tools/web/speed.c) $(WEB_PARTS)
	$(link_web)

$(BUILD)/unpack.wasm: platform/web/unpack.c
	@mkdir -p $(@D)
	$(link_web) -mexec-model=reactor -w -I. -I$(SOURCE_lzma)/C $(SOURCE_lzma)/C/LzmaDec.c

$(PAGES)/%.html: $(BUILD)/%.wasm $(BUILD)/unpack.wasm tools/web/assemble.sh \
  $(wildcard platform/web/page/*)
	@mkdir -p $(@D)
	$(call quietly,GEN) tools/web/assemble.sh $(filter %.wasm,$^) \
	  $(foreach name,$(filter-out sdl2 libretro,$(DEPENDENCY_NAMES)),$(name)=$(LICENCE_$(name))) >$@
endif

# clang-tidy reads the web's C as this machine's, in which imports and exports mean nothing.
tidy/platform/web/%: TIDY_FLAGS += -DKWR_NO_THREADS -isystem $(SOURCE_lzma)/C
tidy/platform/web/libc.c: TIDY_FLAGS += '-D__builtin_wasm_throw(tag, what)=((void)(what), __builtin_trap())'
tidy/platform/web/unpack.c: | $(SOURCE_lzma)
tidy/platform/web/% tidy/platform/system/web%: TIDY_FLAGS += -Wno-unknown-attributes
