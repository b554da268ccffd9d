/* One order for the keys of tables, the same in every run: integers, other numbers, strings by
 * byte, false, true, built-in functions, and then objects from the oldest. `next` gives the first
 * key after the one that it is given, so it depends on nothing but what the table holds.
 *
 * A table's array part is in that order already. For its hash part, a table that is being walked
 * keeps a sorted list of keys. New keys are added at its end and put in their place by the next
 * walk. Removed ones stay until the collector visits the table, which it does before it can free
 * them. A list that was not used between two such visits is dropped. */
#include "script/script.h"
#include "script/vm/inside.h"

typedef struct kwr_vm_order {
    uint32_t first, sorted, end; /* `keys` from the first to the second of these are in order. */
    uint32_t capacity;
    uint32_t cursor;     /* Of the key that was given last. Only a guess. */
    uint32_t array_size; /* When this changes, keys have moved between the table's two parts. */
    bool was_used;
    TValue keys[];
} order;

enum { RANK_INTEGER, RANK_FLOAT, RANK_STRING, RANK_BOOLEAN, RANK_NATIVE, RANK_OBJECT };
enum { FEW_KEYS = 12 };

#define COMPARE(a, b) (((a) > (b)) - ((a) < (b)))

static int rank_of(const TValue *key) {
    if (ttisnumber(key)) return ttisinteger(key) ? RANK_INTEGER : RANK_FLOAT;
    if (ttisstring(key)) return RANK_STRING;
    if (ttisboolean(key)) return RANK_BOOLEAN;
    return ttislcf(key) ? RANK_NATIVE : RANK_OBJECT;
}

uint64_t kwr_lua_identity(lua_State *L, const TValue *value) {
    if (ttislcf(value)) {
        const kwr_lua_native *native = kwr_lua_native_of(kwr_script_of(L), fvalue(value));
        return native ? native->code : 0;
    }
    return iscollectable(value) && !ttisstring(value) ? *kwr_lua_birth(gcvalue(value)) : 0;
}

static inline int compare_texts(const TString *a, const TString *b) {
    uint8_t a_initial = (uint8_t)getstr(a)[0], b_initial = (uint8_t)getstr(b)[0];
    if (a_initial != b_initial) return a_initial - b_initial;

    size_t a_length = tsslen(a), b_length = tsslen(b);
    int bytes = memcmp(getstr(a), getstr(b), a_length < b_length ? a_length : b_length);
    return bytes ? bytes : COMPARE(a_length, b_length);
}

static int compare_others(lua_State *L, const TValue *a, const TValue *b) {
    int rank = rank_of(a);
    if (rank != rank_of(b)) return rank - rank_of(b);
    if (rank == RANK_FLOAT) return COMPARE(fltvalue(a), fltvalue(b));
    if (rank == RANK_BOOLEAN) return ttistrue(a) - ttistrue(b);

    /* Only a forged state has twins, which must still be told apart. */
    uint64_t a_birth = kwr_lua_identity(L, a), b_birth = kwr_lua_identity(L, b);
    if (a_birth != b_birth) return COMPARE(a_birth, b_birth);
    return COMPARE((uintptr_t)val_(a).p, (uintptr_t)val_(b).p);
}

static inline int compare(lua_State *L, const TValue *a, const TValue *b) {
    if (ttisstring(a) && ttisstring(b)) return compare_texts(tsvalue(a), tsvalue(b));
    if (ttisinteger(a) && ttisinteger(b)) return COMPARE(ivalue(a), ivalue(b));
    return compare_others(L, a, b);
}

int kwr_vm_compare_texts(const TString *a, const TString *b) { return compare_texts(a, b); }

static inline const TValue *look_up(Table *table, const TValue *key) {
    return ttisshrstring(key) ? luaH_getshortstr(table, tsvalue(key)) : luaH_get(table, key);
}

/* Memory that is not the collector's to count, and whose allocation does not start it. */
static void *allocate(lua_State *L, size_t size) {
    void *block = G(L)->frealloc(G(L)->ud, NULL, 0, size);
    if (!block) luaM_error(L);
    return block;
}

static size_t size_for(uint32_t capacity) { return sizeof(order) + capacity * sizeof(TValue); }

void kwr_vm_drop_order(global_State *lua, Table *table) {
    lua->frealloc(lua->ud, table->kwr_order, size_for(table->kwr_order->capacity), 0);
    table->kwr_order = NULL;
}

void kwr_vm_expect_keys(lua_State *L, Table *table, uint32_t count) {
    uint32_t capacity = count + count / 2 + 1;
    order *list = allocate(L, size_for(capacity));
    *list = (order){.capacity = capacity, .array_size = table->alimit, .was_used = true};
    table->kwr_order = list;
}

static void forget_removed_keys(Table *table) {
    order *list = table->kwr_order;
    uint32_t kept = 0, sorted = 0;
    for (uint32_t i = list->first; i < list->end; i++) {
        if (isempty(look_up(table, &list->keys[i]))) continue;
        list->keys[kept++] = list->keys[i];
        if (i < list->sorted) sorted = kept;
    }
    list->first = 0;
    list->sorted = sorted;
    list->end = kept;
}

void kwr_vm_tidy_order(global_State *lua, Table *table) {
    if (table->kwr_order->was_used) {
        table->kwr_order->was_used = false;
        forget_removed_keys(table);
    } else {
        kwr_vm_drop_order(lua, table);
    }
}

/* A table takes 2.0 for the key 2. */
static inline void normalise(TValue *key) {
    lua_Integer whole = 0;
    if (ttisfloat(key) && luaV_flttointeger(fltvalue(key), &whole, F2Ieq)) setivalue(key, whole);
}

static inline bool is_in_array(const Table *table, const TValue *key) {
    return ttisinteger(key) && (lua_Unsigned)ivalue(key) - 1 < table->alimit;
}

void kwr_vm_note_key(lua_State *L, Table *table, const TValue *key) {
    order *list = table->kwr_order;
    TValue added = *key;
    normalise(&added);

    /* A list that is still nearly full without its removed keys is made again, and larger. */
    bool is_crowded = false;
    if (list->end == list->capacity) {
        forget_removed_keys(table);
        is_crowded = list->end + list->capacity / 8 >= list->capacity;
    }
    if (is_crowded || list->array_size != table->alimit) kwr_vm_drop_order(G(L), table);
    else if (!is_in_array(table, &added)) list->keys[list->end++] = added;
}

/* The place of the first sorted key that comes after `key`. */
static uint32_t place_after(lua_State *L, const order *list, const TValue *key) {
    uint32_t low = list->first, high = list->sorted;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (compare(L, &list->keys[middle], key) <= 0) low = middle + 1;
        else high = middle;
    }
    return low;
}

/* A key that was removed and then added again is in the list twice, until it gets here. */
static void insert_new_keys(lua_State *L, order *list) {
    TValue *keys = list->keys;
    for (uint32_t i = list->sorted; i < list->end; i++) {
        TValue key = keys[i];
        uint32_t place = place_after(L, list, &key);
        if (place > list->first && luaV_rawequalobj(&keys[place - 1], &key)) continue;

        /* A work list is emptied from its front, which leaves room there. */
        if (list->first && place - list->first < list->sorted - place) {
            memmove(&keys[list->first - 1], &keys[list->first], (place - list->first) * sizeof key);
            list->first--;
            keys[place - 1] = key;
        } else {
            memmove(&keys[place + 1], &keys[place], (list->sorted - place) * sizeof key);
            list->sorted++;
            keys[place] = key;
        }
    }
    list->end = list->sorted;
}

/* `spare` has room for half of the keys. */
static void merge_sort(lua_State *L, TValue *keys, TValue *spare, uint32_t count) {
    if (count <= FEW_KEYS) {
        for (uint32_t i = 1, at = 1; i < count; at = ++i) {
            TValue key = keys[i];
            for (; at && compare(L, &keys[at - 1], &key) > 0; at--) keys[at] = keys[at - 1];
            keys[at] = key;
        }
        return;
    }

    uint32_t half = count / 2, left = 0, right = half;
    merge_sort(L, keys, spare, half);
    merge_sort(L, keys + half, spare, count - half);
    if (compare(L, &keys[half - 1], &keys[half]) <= 0) return;

    memcpy(spare, keys, half * sizeof *keys);
    for (uint32_t out = 0; left < half; out++) {
        bool take_right = right < count && compare(L, &keys[right], &spare[left]) < 0;
        keys[out] = take_right ? keys[right++] : spare[left++];
    }
}

static void sort_all(lua_State *L, order *list) {
    uint32_t count = list->end - list->first;
    size_t spare_size = count / 2 * sizeof(TValue);
    TValue *spare = count > FEW_KEYS ? allocate(L, spare_size) : NULL;
    merge_sort(L, list->keys + list->first, spare, count);
    if (spare) G(L)->frealloc(G(L)->ud, spare, spare_size, 0);
    list->sorted = list->end;
}

static void forget_twins(order *list) {
    uint32_t kept = list->first + 1;
    for (uint32_t i = kept; i < list->end; i++)
        if (!luaV_rawequalobj(&list->keys[kept - 1], &list->keys[i]))
            list->keys[kept++] = list->keys[i];
    list->sorted = list->end = kept;
}

static order *list_keys(lua_State *L, Table *table) {
    const Node *end = gnode(table, sizenode(table));
    uint32_t count = 0;
    for (const Node *node = table->node; node < end; node++) count += !isempty(gval(node));
    kwr_vm_expect_keys(L, table, count);

    order *list = table->kwr_order;
    for (const Node *node = table->node; node < end; node++)
        if (!isempty(gval(node))) getnodekey(L, &list->keys[list->end++], node);
    sort_all(L, list);
    return list;
}

static order *bring_up_to_date(lua_State *L, Table *table) {
    if (table->kwr_order && table->kwr_order->array_size != table->alimit)
        kwr_vm_drop_order(G(L), table);
    order *list = table->kwr_order;
    if (!list) return list_keys(L, table);

    if (list->end - list->sorted <= FEW_KEYS) {
        insert_new_keys(L, list);
    } else {
        sort_all(L, list);
        forget_twins(list);
    }
    return list;
}

static inline const TValue *next_in_array(Table *table, uint32_t after, TValue *key) {
    for (uint32_t i = after; i < table->alimit; i++) {
        if (isempty(&table->array[i])) continue;
        setivalue(key, (lua_Integer)i + 1);
        return &table->array[i];
    }
    return NULL;
}

static inline bool is_at_cursor(const order *list, const TValue *key) {
    if (list->cursor < list->first || list->cursor >= list->end) return false;
    const TValue *last = &list->keys[list->cursor];
    if (rawtt(last) != rawtt(key)) return false;
    return ttisinteger(key) ? ivalue(key) == ivalue(last)
                            : iscollectable(key) && gcvalue(key) == gcvalue(last);
}

static inline bool precedes_array(const TValue *key) {
    return ttisnil(key) || (ttisinteger(key) && ivalue(key) < 1);
}

const TValue *kwr_vm_next(lua_State *L, Table *table, TValue *key) {
    const TValue *value = NULL;
    normalise(key);
    if (is_in_array(table, key) && (value = next_in_array(table, (uint32_t)ivalue(key), key)))
        return value;
    if (isdummy(table)) return precedes_array(key) ? next_in_array(table, 0, key) : NULL;

    order *list = table->kwr_order;
    if (!list || list->sorted != list->end || list->array_size != table->alimit)
        list = bring_up_to_date(L, table);
    list->was_used = true;

    uint32_t place = ttisnil(key)              ? list->first
                     : is_at_cursor(list, key) ? list->cursor + 1
                                               : place_after(L, list, key);
    while (place < list->end && isempty(value = look_up(table, &list->keys[place]))) place++;
    if (ttisnil(key)) list->first = place;

    /* The array part lies between the listed keys below 1 and all the others. */
    bool found = place < list->end;
    if (precedes_array(key) && !(found && precedes_array(&list->keys[place]))) {
        const TValue *item = next_in_array(table, 0, key);
        if (item) return item;
    }
    if (!found) return NULL;

    list->cursor = place;
    setobj(L, key, &list->keys[place]);
    return value;
}

uint32_t kwr_lua_push_keys(lua_State *L, int table) {
    Table *walked = hvalue(kwr_vm_value(L, table));
    uint32_t count = 0;
    TValue key;
    setnilvalue(&key);
    lua_newtable(L);
    while (kwr_vm_next(L, walked, &key)) {
        kwr_vm_push(L, &key);
        lua_rawseti(L, -2, ++count);
    }
    return count;
}
