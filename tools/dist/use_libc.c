/* On ARM, linking zig's division routines brings along its plain memcpy and the like, which would
 * take the place of glibc's tuned ones. These take it back. */
#ifdef __aarch64__
#define VERSION "GLIBC_2.17"
#else
#define VERSION "GLIBC_2.4"
#endif

#define FORWARD(name) \
    __asm__(".symver glibc_" #name ", " #name "@" VERSION "\n" \
            ".text\n.p2align 2\n.globl " #name "\n.hidden " #name "\n.type " #name \
            ", %function\n" #name ": b glibc_" #name)

FORWARD(memcpy);
FORWARD(memmove);
FORWARD(memset);
FORWARD(memcmp);
FORWARD(bcmp);
