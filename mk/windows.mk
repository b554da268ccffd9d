# make check-windows runs the build for Windows under Wine: the command, the core and a packed game,
# and then each sample's recorded run against this machine's. ROMS='a b' picks samples.

# zig builds its C library anew, which takes minutes, for links that do not strip.
LINK += $(if $(EXE),-s)

# clang-tidy has no headers for these, so the compiler is as strict with them as with the rest.
WINDOWS_ONLY := $(wildcard platform/system/windows*.c) tests/windows/ask.c
$(addprefix tidy/,$(WINDOWS_ONLY)):
	@:
$(call objects_of,$(filter platform/%,$(WINDOWS_ONLY))): FILE_FLAGS += -Wextra -Wconversion -Wshadow \
  $(if $(STRICT),-Werror)

$(call objects_of,tests/windows/frontend.c): FILE_FLAGS += $(LIBRETRO_CFLAGS)
tidy/tests/windows/frontend.c: TIDY_FLAGS += $(LIBRETRO_CFLAGS)

$(BUILD)/tests/frontend$(EXE) $(BUILD)/tests/ask$(EXE): $(BUILD)/tests/%$(EXE): \
  $(BUILD)/obj/tests/windows/%.o
	@mkdir -p $(@D)
	$(call quietly,LD) $(LINK) $^ $(if $(EXE),-lgdi32 -lversion,-ldl) -o $@

.PHONY: check-windows windows-test-programs
windows-test-programs: probes $(BUILD)/tests/frontend$(EXE) $(BUILD)/kawara_libretro$(SO) \
  $(if $(EXE),$(BUILD)/tests/ask.exe,$(BUILD)/kawara)
	@:

check-windows:
	@tools/packages.sh install build wine $(PACKAGE_GROUPS)
	@$(MAKE) --no-print-directory player-for-windows
	@$(MAKE) --no-print-directory cross-windows GOALS=windows-test-programs
	@$(MAKE) --no-print-directory $(if $(filter -j%,$(MAKEFLAGS)),,-j$(JOBS)) windows-test-programs
	@tools/dist/check-core.sh '' $(BUILD)/cross/windows/kawara_libretro.dll
	@BUILD=$(BUILD) tests/windows/wine.sh tests/windows/command.sh
	@BUILD=$(BUILD) REFERENCE=native CPUS=windows tests/windows/wine.sh tests/devices/same-runs.sh
