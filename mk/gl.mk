# What links the GL renderer, and its checks.

SHADERS := $(sort $(wildcard platform/gl/shaders/*.glsl))
$(BUILD)/shaders.c: tools/embed.sh $(SHADERS)
	@mkdir -p $(@D)
	$(call quietly,GEN) tools/embed.sh platform/gl/programs.h kwr_gl_shader_files \
	  $(foreach file,$(SHADERS),$(basename $(notdir $(file)))=$(file)) >$@

$(BUILD)/libkawara-host.a $(BUILD)/libkawara-player.a $(BUILD)/libkawara-libretro.a: $(GL_OBJECTS)

$(BUILD)/tests/gl: $(GL_OBJECTS) $(GL_HEADLESS) $(call objects_of,tests/render/plan.c \
  $(addprefix tests/sprites/,crowd.c picture.c random_effects.c))
$(BUILD)/tests/gl: TEST_LIBS += -ldl
