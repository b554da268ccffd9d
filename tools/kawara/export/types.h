/* The C types that exported constants are made of, described so that one walk can write them all.
 */
#ifndef KWR_TOOLS_EXPORT_TYPES_H
#define KWR_TOOLS_EXPORT_TYPES_H

#include "base/object.h"

typedef enum c_form {
    C_SIGNED,
    C_UNSIGNED,
    C_ID,
    C_TEXT,
    C_OWN_SIZE, /* A descriptor's first field, which differs from CPU to CPU. */
    C_STRUCT,
    C_POINTER
} c_form;

typedef struct c_type c_type;

typedef struct c_field {
    const char *name;
    size_t offset, size;
    c_form form;
    const c_type *type; /* Of a struct, or of what a pointer points to. */
    size_t length;      /* Of an array within the struct. */
    ptrdiff_t count_at; /* Where the uint32_t count of a pointer's items is. Negative for one. */
    size_t times_at;    /* Of a second count, which multiplies that. Zero for none. */
} c_field;

/* One that is no struct has a single field, with no name. */
struct c_type {
    const char *name;
    size_t size;
    const c_field *fields;
    size_t field_count;
};

/* Of the constant that an object of that kind becomes. */
const c_type *exported_type_of(kwr_kind_code kind);

#endif
