# make check-headers compiles all of core/'s headers together. It leaves out the parts of each
# instruction set's kernels, and the insides of Lua.

APART := $(addprefix core/raster/,simd/% neon% avx2% sse2% instances.h) core/script/vm/%

.PHONY: check-headers
check-headers: $(BUILD)/libkawara.a
	@printf '#include "%s"\n' $(filter-out $(APART),$(sort $(shell find core -name '*.h'))) | \
	  $(CC) $(PREPROCESS) $(SOURCE_CFLAGS) $(WARNINGS) -Werror -fsyntax-only -xc -
