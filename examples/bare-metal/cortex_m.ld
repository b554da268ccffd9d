/* The link fails if the program needs more than 64 KB of RAM. There is no heap. The stack comes
   first, so that one which overflows leaves the RAM, and faults. */
MEMORY {
    flash (rx) : ORIGIN = 0x00000000, LENGTH = 1M
    ram (rw) : ORIGIN = 0x20000000, LENGTH = DEFINED(ram_bytes) ? ram_bytes : 64K
}

ENTRY(reset)

SECTIONS {
    .text : { KEEP(*(.vectors)) *(.text*) } > flash
    .assets : { *exported/*.o(.rodata*) } > flash /* Apart only to be measured. */
    .rodata : { *(.rodata*) } > flash
    .ARM.exidx : { *(.ARM.exidx*) } > flash
    .stack (NOLOAD) : { stack_start = .; . += 8K; stack_end = .; } > ram
    .data : { data_start = .; *(.data*) data_end = .; } > ram AT > flash
    data_image = LOADADDR(.data);
    .bss (NOLOAD) : { bss_start = .; *(.bss*) bss_end = .; } > ram
}
