# make lint checks every file; FILES="a.c b.sh" picks some. make format rewrites the C.

FILES ?= $(shell git ls-files --cached --others --exclude-standard)
LINTED = $(wildcard $(FILES))
LINTED_C = $(filter %.c %.h,$(LINTED))
LINTED_SHELL = $(filter %.sh .ci/run,$(LINTED))
LINTED_LUA = $(filter %.lua,$(LINTED))

.PHONY: lint format
lint:
	@tools/packages.sh install build test lint $(PACKAGE_GROUPS)
	@$(if $(LINTED_C),clang-format --dry-run --Werror $(LINTED_C))
	@$(if $(LINTED_SHELL),shellcheck -x $(LINTED_SHELL))
	@$(if $(LINTED_LUA),luacheck --quiet $(LINTED_LUA))
	@$(if $(filter %.c,$(LINTED)),$(MAKE) --no-print-directory -k -j$(JOBS) \
	  $(addprefix tidy/,$(filter %.c,$(LINTED))))

format:
	@$(if $(LINTED_C),clang-format -i $(LINTED_C))

# A file that needs flags of its own to parse sets TIDY_FLAGS for its tidy/ target.
tidy/tests/%: TIDY_FLAGS += $(TEST_FLAGS)
tidy/%:
	@report=$$(clang-tidy --quiet $* -- $(PREPROCESS) $(TIDY_FLAGS) 2>&1) || \
	  { echo "$$report"; exit 1; }
