#define FALLTHROUGH
#define HIDDEN
#define INLINE inline
#define SIZEOF_SIZE_T __SIZEOF_SIZE_T__
#define THREAD_LOCAL
