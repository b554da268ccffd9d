# The SDL2 of a build for another device. A handheld's programs use the firmware's own, which knows
# its screen. Those for Windows and the Linux player of one-file games have it built in, from the
# pinned source, so that a player has nothing to install.

ifeq ($(BUNDLED),1)
$(call objects_of,$(call sources_in,platform/sdl)): | $(SOURCE_sdl2)

# A library that has only SDL's names, to link against.
SDL_STAND_IN := $(BUILD)/bundled/libSDL2$(SO)
SDL_NAME_linux := -Wl,-soname,libSDL2-2.0.so.0
SDL_NAME_macos := -Wl,-install_name,@rpath/libSDL2-2.0.0.dylib
$(SDL_STAND_IN): | $(SOURCE_sdl2)
	@mkdir -p $(@D)
	@sed -n 's/^#define \(SDL_[A-Za-z0-9_]*\) .*_REAL$$/void \1(void) {}/p' \
	  $(SOURCE_sdl2)/src/dynapi/SDL_dynapi_overrides.h | sort -u >$@.c
	$(call quietly,LD) $(CC) -w $(CFLAGS) -s -fPIC -shared $(SDL_NAME_$(TARGET_OS)) $@.c -o $@

# The folders of SDL's src/ that are compiled. The source is there before this make starts.
SDL_FOLDERS := . atomic audio audio/dummy cpuinfo dynapi events file haptic hidapi joystick libm \
  locale misc power render render/opengl render/software sensor sensor/dummy stdlib thread timer \
  video video/dummy video/yuv2rgb
SDL_FOLDERS_windows := $(addprefix audio/,directsound disk wasapi winmm) joystick/hidapi \
  joystick/virtual $(addprefix render/,direct3d direct3d11 direct3d12 opengles2) $(addsuffix \
  /windows,core filesystem haptic joystick loadso locale misc power sensor thread timer video)
SDL_FOLDERS_linux := audio/alsa audio/pulseaudio core/unix haptic/dummy joystick/linux \
  joystick/steam loadso/dlopen thread/pthread video/x11 $(addsuffix /unix,filesystem locale misc timer)
SDL_FILES_windows := thread/generic/SDL_syscond.c
SDL_FILES_linux := $(patsubst %,core/linux/SDL_%.c,evdev evdev_capabilities evdev_kbd sandbox threadprio udev)

SDL_FLAGS_windows := -DHAVE_LIBC -DDECLSPEC=
# This machine's headers of X11 and the sound servers serve any CPU. Their libraries are not linked.
SDL_CONFIG_linux := tools/dist/config/sdl/linux.h
SDL_FLAGS_linux := -D_GNU_SOURCE -include $(SDL_CONFIG_linux) -idirafter /usr/include

SDL_BUILD := $(BUILD)/bundled/$(notdir $(SOURCE_sdl2))
SDL_OBJECTS := $(patsubst $(SOURCE_sdl2)/src/%.c,$(SDL_BUILD)/%.o,$(subst /./,/,$(wildcard \
  $(addprefix $(SOURCE_sdl2)/src/,$(SDL_FILES_$(TARGET_OS)) \
  $(addsuffix /*.c,$(SDL_FOLDERS) $(SDL_FOLDERS_$(TARGET_OS)))))))

$(SDL_BUILD)/%.o: $(SOURCE_sdl2)/src/%.c $(SDL_CONFIG_$(TARGET_OS))
	@mkdir -p $(@D)
	$(call quietly,CC) $(CC) -w $(CFLAGS) -Os -I$(SOURCE_sdl2)/include \
	  -I$(SOURCE_sdl2)/src/video/khronos $(SDL_FLAGS_$(TARGET_OS)) -c $< -o $@

SDL_ARCHIVE := $(BUILD)/bundled/libSDL2-inside.a
$(SDL_ARCHIVE): $(SDL_OBJECTS)
	@rm -f $@
	$(call quietly,AR) $(AR) qcs $@ $^

ifeq ($(TARGET_OS),windows)
SDL_PART := $(SDL_ARCHIVE)
override SDL_LIBS = $(SDL_PART) $(addprefix -l,user32 gdi32 winmm imm32 ole32 oleaut32 shell32 \
  setupapi version uuid)
else
SDL_PART := $(SDL_STAND_IN)
override SDL_LIBS = $(SDL_PART) $(if $(filter linux,$(TARGET_OS)),-Wl$(comma)-z$(comma)lazy)
endif
$(BUILD)/libkawara-player.a: | $(SDL_PART)

$(BUILD)/kawara-with-sdl: | $(SDL_ARCHIVE)
$(BUILD)/kawara-with-sdl: override SDL_LIBS = $(SDL_ARCHIVE)
endif
