# The GL renderer, which needs no package to build. GL=0 leaves it out.

GL ?= 1
SKIPPED_TEST_FOLDERS += platform/gl
GL_HEADLESS := $(call objects_of,platform/gl/headless.c)

ifeq ($(GL),0)
GL_SOURCES := platform/gl/absent.c
else
GL_SOURCES := $(filter-out %/absent.c %/headless.c,$(call sources_in,platform/gl)) $(BUILD)/shaders.c
endif

# The file's name records the choice, so that changing it links everything again.
GL_OBJECTS := $(call objects_of,$(GL_SOURCES))
$(GL_OBJECTS): $(BUILD)/gl-$(GL).chosen
$(BUILD)/gl-%.chosen:
	@mkdir -p $(@D) && rm -f $(BUILD)/gl-*.chosen && touch $@
