# The freestanding part as one object, built with only the compiler's own headers and with no
# floating-point or vector registers (so with the scalar kernels alone).

BARE_OBJECTS := $(patsubst %.c,$(BUILD)/obj/bare/%.o,$(FREESTANDING_SOURCES))

$(BUILD)/obj/bare/%.o: %.c
	@mkdir -p $(@D)
	@$(CC) -std=c11 -Icore/include -Icore $(WARNINGS) -O1 -ffreestanding -nostdinc \
	  -isystem "$$($(CC) -print-file-name=include)" -mgeneral-regs-only -fno-pic \
	  -fno-stack-protector -MMD -MP -c $< -o $@

$(BUILD)/bare.o: $(BARE_OBJECTS)
	@$(CC) -r -nostdlib $^ -o $@

.PHONY: check-freestanding
check-freestanding: $(BUILD)/bare.o
	@! nm -u $< | grep -vE ' mem(cpy|move|set|cmp)$$' || { echo 'needs the symbols above'; false; }
	@! nm $< | grep -E ' [bBdDC] ' || { echo 'has the variables above'; false; }
