/* This and the two beside it are in place of what libjpeg-turbo's build writes: plain C, and no
 * arithmetic coding. */
#define JPEG_LIB_VERSION 62
#define MEM_SRCDST_SUPPORTED 1
#ifndef BITS_IN_JSAMPLE
#define BITS_IN_JSAMPLE 8
#endif
