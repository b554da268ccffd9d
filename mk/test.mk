# One Criterion program for each folder of tests/ that has test_*.c files. A folder's other sources
# are its helpers, and tests/support serves all. FILTER='suite/*' picks tests by name.

FOLDERS ?= $(filter-out $(SKIPPED_TEST_FOLDERS), \
  $(sort $(patsubst tests/%/,%,$(dir $(wildcard tests/*/test_*.c tests/*/*/test_*.c)))))
TEST_PROGRAMS := $(addprefix $(BUILD)/tests/,$(subst /,-,$(FOLDERS)))
TEST_SUPPORT := $(call objects_of,$(wildcard tests/support/*.c))
JOBS ?= $(shell nproc)

# Tests may use POSIX and floats, and mix integer types freely. They compile faster unoptimised.
TEST_FLAGS := -D_DEFAULT_SOURCE -DBUILD_DIR='"$(BUILD)"'
$(BUILD)/obj/tests/%.o: FILE_FLAGS += $(TEST_FLAGS) -Og -Wno-conversion -Wno-sign-conversion \
  -Wno-double-promotion -Wno-pedantic -Wno-missing-prototypes -Wno-cast-qual -Wno-format-nonliteral

# Another mk file can give a program more objects as prerequisites, other files as order-only ones,
# and TEST_LIBS.
define test_program
$(BUILD)/tests/$(subst /,-,$1): $(call objects_of,$(wildcard tests/$1/*.c)) $(TEST_SUPPORT) \
  $(BUILD)/libkawara.a
	@mkdir -p $$(@D)
	$$(call quietly,LD) $$(LINK) $$(filter %.o,$$^) $(BUILD)/libkawara.a $$(TEST_LIBS) \
	  $$(call package_libs,criterion) $$(LIBRARY_LIBS) -o $$@
endef
$(foreach folder,$(FOLDERS),$(eval $(call test_program,$(folder))))

.PHONY: test test-programs
test:
	@tools/packages.sh install build test $(PACKAGE_GROUPS)
	@$(MAKE) --no-print-directory $(if $(filter -j%,$(MAKEFLAGS)),,-j$(JOBS)) test-programs
	@FILTER='$(FILTER)' tests/run.sh $(TEST_PROGRAMS)

test-programs: $(TEST_PROGRAMS)
	@:
