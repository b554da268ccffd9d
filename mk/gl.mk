# What links the GL renderer, and its checks.

SHADERS := $(sort $(wildcard platform/gl/shaders/*.glsl))
$(BUILD)/shaders.c: tools/embed.sh $(SHADERS)
	@mkdir -p $(@D)
	$(call quietly,GEN) tools/embed.sh platform/gl/programs.h kwr_gl_shader_files \
	  $(foreach file,$(SHADERS),$(basename $(notdir $(file)))=$(file)) >$@

$(BUILD)/libkawara-player.a $(BUILD)/libkawara-libretro.a: $(GL_OBJECTS)

$(BUILD)/tests/platform-host: $(GL_OBJECTS) $(call objects_of,platform/sdl/gpu.c)
$(BUILD)/tests/platform-gl: $(GL_OBJECTS) $(GL_HEADLESS) $(call objects_of,tests/render/plan.c \
  $(addprefix tests/render/sprites/,crowd.c picture.c random_effects.c))
$(BUILD)/tests/platform-gl: $(call objects_of,$(addprefix libretro/,frontend.c hardware.c video.c) \
  platform/kinds.c platform/sdl/gpu.c platform/sdl/window.c $(call sources_in,platform/host) $(SYSTEM).c)
$(BUILD)/tests/platform-gl: TEST_LIBS += -ldl -pthread $(SDL_LIBS)
$(BUILD)/obj/tests/platform/gl/%.o: FILE_FLAGS += $(LIBRETRO_CFLAGS)
tidy/tests/platform/gl/%: TIDY_FLAGS += $(LIBRETRO_CFLAGS)

# The checks need Mesa, so they are not part of `make test`. It is told to offer no more than we ask
# for. The scenes are drawn with OpenGL ES; a window and RetroArch have the core profile.
SHADER_CACHE = MESA_SHADER_CACHE_DIR=$(abspath $(BUILD))/shader-cache
test_gl = MESA_GLES_VERSION_OVERRIDE=3.0 MESA_GL_VERSION_OVERRIDE=3.3 $(SHADER_CACHE) \
  $(MAKE) --no-print-directory test FOLDERS=platform/gl

.PHONY: check-gl check-gl-scenes check-gl-hosts conformance-gl gl-packages
gl-packages:
	@tools/packages.sh install gl outside

check-gl: check-gl-scenes check-gl-hosts

check-gl-scenes: gl-packages all
	+@$(test_gl)

check-gl-hosts: gl-packages all
	@BUILD=$(BUILD) $(SHADER_CACHE) tests/outside/gl.sh

ifneq ($(GL),0)
conformance: conformance-gl
endif
conformance-gl: gl-packages $(BUILD)/conformance
	@for scene in $(SPRITE_REFERENCE)/[0-9]*.json; do \
	  $(SHADER_CACHE) $(BUILD)/conformance compare_sprites "$$scene" --renderer gl || exit; done
	+@if [ ! -f $(SHARED_MAPS)/INDEX.tsv ]; then \
	  echo 'gl: maps not compared, as there is no $(SHARED_MAPS)'; test "$$CI" != true; exit; fi; \
	MAPS=$$(awk -F '\t' '$$5 == "exact" { print "$(SHARED_MAPS)/" $$1 }' $(SHARED_MAPS)/INDEX.tsv) \
	  $(test_gl) FILTER='content/maps*'
