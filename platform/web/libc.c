/* What zig 0.13's C library for WASI lacks.
 *
 * Most of it is what LLVM 18 calls to make setjmp and longjmp out of exceptions. A function that
 * calls setjmp has a table, ended by a zero, of the places that it has set. When an exception
 * passes through, it looks there for the id that the jmp_buf holds. */
#include <stdint.h>
#include <stdlib.h>
#include <time.h>

typedef struct place {
    uintptr_t id;
    uint32_t label;
} place;

// NOLINTBEGIN(bugprone-reserved-identifier)
uint32_t getTempRet0(void);
void setTempRet0(uint32_t value);
place *saveSetjmp(uintptr_t *buffer, uint32_t label, place *table, uint32_t size);
uint32_t testSetjmp(uintptr_t id, const place *table, uint32_t size);
void __wasm_longjmp(void *buffer, int value);
int getpid(void);

static uint32_t second_result;

uint32_t getTempRet0(void) { return second_result; }
void setTempRet0(uint32_t value) { second_result = value; }

place *saveSetjmp(uintptr_t *buffer, uint32_t label, place *table, uint32_t size) {
    static uintptr_t last_id;
    if (!++last_id) last_id++;

    uint32_t count = 0;
    while (count < size && table[count].id) count++;
    if (count == size) {
        size *= 2;
        place *larger = realloc(table, (size + 1) * sizeof *table);
        if (!larger) abort();
        table = larger;
    }

    *buffer = last_id;
    table[count] = (place){last_id, label};
    table[count + 1].id = 0;
    second_result = size;
    return table;
}

uint32_t testSetjmp(uintptr_t id, const place *table, uint32_t size) {
    for (uint32_t i = 0; i < size && table[i].id; i++)
        if (table[i].id == id) return table[i].label;
    return 0;
}

void __wasm_longjmp(void *buffer, int value) {
    enum { LONGJMP_TAG = 1 };
    static struct {
        void *buffer;
        int value;
    } thrown;
    thrown.buffer = buffer;
    thrown.value = value;
    __builtin_wasm_throw(LONGJMP_TAG, &thrown);
}
// NOLINTEND(bugprone-reserved-identifier)

/* Expat mixes the first into a salt. The second is for Lua's own table.sort, which is linked and
 * never called. */
int getpid(void) { return 1; }
clock_t clock(void) { return 0; }
