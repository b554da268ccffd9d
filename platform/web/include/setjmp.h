/* In place of zig's header for WASI, which declares neither function. LLVM turns both into
 * WebAssembly's exceptions, with the help of libc.c. */
#ifndef KWR_WEB_SETJMP_H
#define KWR_WEB_SETJMP_H

typedef unsigned long jmp_buf[8];

int setjmp(jmp_buf place) __attribute__((returns_twice));
_Noreturn void longjmp(jmp_buf place, int value);

#endif
