/* Debian's Lua wants this for a search path that Kawara never uses. */
#define DEB_HOST_MULTIARCH ""
