/* Our additions to luaconf.h, which lua.h reads as LUA_USER_H. Numbers and their texts are ours, so
 * that neither the C library nor a frontend's locale decides what a game computes. */
#ifndef KWR_SCRIPT_VM_CONFIG_H
#define KWR_SCRIPT_VM_CONFIG_H

/* Made by mk/dependencies.mk. It gives every symbol of Lua's a prefix, so that a program can link
 * both Kawara and a Lua of its own. */
#include <lua_symbols.h>

#include <stddef.h>

/* As `pow`, and correctly rounded nearly always. */
double kwr_vm_power(double x, double y);
/* As `snprintf` and `strtod` in the C locale. Every NaN is written alike. */
int kwr_vm_format_float(char *text, size_t size, const char *format, double value);
double kwr_vm_read_float(const char *text, char **end);

#define luai_numpow(L, x, y) ((void)(L), (y) == 2 ? (x) * (x) : kwr_vm_power(x, y))

#undef l_sprintf
#define l_sprintf(text, size, format, value) \
    _Generic(value, double : kwr_vm_format_float, default : snprintf)(text, size, format, value)
#undef lua_str2number
#define lua_str2number(text, end) kwr_vm_read_float(text, end)
#undef lua_getlocaledecpoint
#define lua_getlocaledecpoint() '.'

/* `a <= b` falls back on `not (b < a)`, as in the interpreter that Lua's own makefile builds. */
#define LUA_COMPAT_LT_LE

#endif
