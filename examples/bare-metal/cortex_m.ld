/* The link fails if the program and its map pass 128 KB of flash, or it needs more than 64 KB of
   RAM. There is no heap. The stack comes first, so that it cannot grow into anything. */
MEMORY {
    flash (rx) : ORIGIN = 0x00000000, LENGTH = 128K
    ram (rw) : ORIGIN = 0x20000000, LENGTH = 64K
}

ENTRY(reset)

SECTIONS {
    .text : { KEEP(*(.vectors)) *(.text*) } > flash
    .rodata : { *(.rodata*) } > flash
    .ARM.exidx : { *(.ARM.exidx*) } > flash
    .stack (NOLOAD) : { stack_start = .; . += 8K; stack_end = .; } > ram
    .data : { data_start = .; *(.data*) data_end = .; } > ram AT > flash
    data_image = LOADADDR(.data);
    .bss (NOLOAD) : { bss_start = .; *(.bss*) bss_end = .; } > ram
}
