/* The link fails if the program, less its map, passes 128 KB, or if it needs more than 64 KB of
   RAM. There is no heap. The stack comes first, so that it cannot grow into anything. */
MEMORY {
    flash (rx) : ORIGIN = 0x00000000, LENGTH = 256K
    ram (rw) : ORIGIN = 0x20000000, LENGTH = 64K
}

ENTRY(reset)

SECTIONS {
    .text : { KEEP(*(.vectors)) *(.text*) } > flash
    .map : { *level.o(.rodata*) } > flash
    .rodata : { *(.rodata*) } > flash
    .ARM.exidx : { *(.ARM.exidx*) } > flash
    .stack (NOLOAD) : { stack_start = .; . += 8K; stack_end = .; } > ram
    .data : { data_start = .; *(.data*) data_end = .; } > ram AT > flash
    data_image = LOADADDR(.data);
    .bss (NOLOAD) : { bss_start = .; *(.bss*) bss_end = .; } > ram
}

ASSERT(SIZEOF(.text) + SIZEOF(.rodata) < 128K, "the program has passed 128 KB")
