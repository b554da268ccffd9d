/* The records of tables, which are most of a state.
 *
 * A table is its "list", the items from 1 up to the first nil wherever Lua keeps them, and its
 * other entries in the order of `pairs`. Where those all have names for keys, as in a game's
 * entities and cells, the names are a shape that is written once, and sorted and hashed once. */
#include "script/state/graph.h"

typedef kwr_graph_writer writer;
typedef kwr_graph_reader reader;

/* A shorter run of equal items is as small when it is written out. */
enum { SHORTEST_REPEAT = 3 };

/* Writing. */

static inline const TValue *item_of(Table *table, uint32_t index) {
    return index - 1 < table->alimit ? &table->array[index - 1] : luaH_getint(table, index);
}

static inline bool is_in_list(const TValue *key, uint32_t length) {
    return ttisinteger(key) && (lua_Unsigned)ivalue(key) - 1 < length;
}

static inline bool repeats(const TValue *item, const TValue *last) {
    if (rawtt(item) != rawtt(last)) return false;
    return ttisinteger(item) ? ivalue(item) == ivalue(last) : ttisboolean(item);
}

static void put_list(writer *out, Table *table, uint32_t length) {
    for (uint32_t index = 1; index <= length; index++) {
        const TValue *item = item_of(table, index);
        kwr_graph_put_value(out, item);

        uint32_t more = 0;
        while (index + more < length && repeats(item_of(table, index + more + 1), item)) more++;
        if (more < SHORTEST_REPEAT) continue;
        kwr_graph_put_count(out, KWR_GRAPH_REPEAT_BYTE);
        kwr_graph_put_count(out, more);
        index += more;
    }
}

/* Of the entries that are not in a table's list. */
typedef struct census {
    uint32_t count, names; /* Names are keys that are short strings. */
    uint32_t hash;         /* Of the names, in any order. */
} census;

static census count_entries(const Table *table, uint32_t length) {
    census found = {0};
    for (uint32_t i = length; i < table->alimit; i++) found.count += !isempty(&table->array[i]);

    const Node *end = table->node + allocsizenode(table);
    for (const Node *node = table->node; node < end; node++) {
        if (isempty(gval(node))) continue;
        if (keyisshrstr(node)) {
            found.names++;
            found.hash += keystrval(node)->hash;
        } else if (!keyisinteger(node) || (lua_Unsigned)keyival(node) - 1 >= length) {
            found.count++;
        }
    }
    found.count += found.names;
    return found;
}

/* Gives false unless the table has every name of the shape. */
static bool fetch_values(const writer *out, Table *table, kwr_graph_shape shape,
                         const TValue **values) {
    TString **names = out->shape_names.items + shape.first_name;
    for (uint32_t i = 0; i < shape.count; i++) {
        values[i] = luaH_getshortstr(table, names[i]);
        if (isempty(values[i])) return false;
    }
    return true;
}

static void put_new_shape(writer *out, Table *table, uint64_t key) {
    lua_State *L = out->L;
    KWR_GRAPH_RESERVE(L, out->shapes, 1);
    KWR_GRAPH_RESERVE(L, out->shape_names, KWR_GRAPH_SHAPE_NAMES);
    kwr_lua_allocated(L, kwr_table_reserve(kwr_script_of(L)->engine, &out->shapes_by_hash, 1));

    kwr_graph_shape shape = {out->shape_names.count, 0};
    TString **names = out->shape_names.items + shape.first_name;
    for (const Node *node = table->node; node < table->node + sizenode(table); node++) {
        if (isempty(gval(node)) || !keyisshrstr(node)) continue;
        uint32_t at = shape.count++;
        for (; at && kwr_vm_compare_texts(names[at - 1], keystrval(node)) > 0; at--)
            names[at] = names[at - 1];
        names[at] = keystrval(node);
    }
    out->shape_names.count += shape.count;
    out->shapes.items[out->shapes.count++] = shape;
    kwr_table_put(&out->shapes_by_hash, key, (void *)(uintptr_t)out->shapes.count);

    kwr_graph_put_count(out, KWR_GRAPH_NEW_SHAPE);
    kwr_graph_put_count(out, shape.count);
    for (uint32_t i = 0; i < shape.count; i++) kwr_graph_put_thing(out, obj2gco(names[i]));
    for (uint32_t i = 0; i < shape.count; i++)
        kwr_graph_put_value(out, luaH_getshortstr(table, names[i]));
}

static void put_by_shape(writer *out, Table *table, census entries) {
    const TValue *values[KWR_GRAPH_SHAPE_NAMES];

    /* Shapes with one hash and count take the keys after it. */
    uint64_t key = (uint64_t)entries.count << 48 | (uint64_t)entries.hash << 16;
    for (uintptr_t known = 0; (known = (uintptr_t)kwr_table_get(&out->shapes_by_hash, key));
         key++) {
        kwr_graph_shape shape = out->shapes.items[known - 1];
        if (shape.count != entries.count || !fetch_values(out, table, shape, values)) continue;
        kwr_graph_put_count(out, KWR_GRAPH_FIRST_SHAPE + known - 1);
        for (uint32_t i = 0; i < shape.count; i++) kwr_graph_put_value(out, values[i]);
        return;
    }
    put_new_shape(out, table, key);
}

static void put_entries(writer *out, Table *table, uint32_t length, uint32_t count) {
    kwr_graph_put_count(out, KWR_GRAPH_ENTRIES);
    kwr_graph_put_count(out, count);

    bool had_order = table->kwr_order != NULL;
    lua_Unsigned last_integer = 0;
    TValue key;
    setnilvalue(&key);
    for (const TValue *value = NULL; (value = kwr_vm_next(out->L, table, &key));) {
        if (is_in_list(&key, length)) {
            setivalue(&key, length);
            continue;
        }
        if (ttisinteger(&key)) {
            TValue difference;
            setivalue(&difference, (lua_Integer)((lua_Unsigned)ivalue(&key) - last_integer));
            kwr_graph_put_value(out, &difference);
            last_integer = (lua_Unsigned)ivalue(&key);
        } else {
            kwr_graph_put_value(out, &key);
        }
        kwr_graph_put_value(out, value);
    }

    /* The image is written once, so the sorted keys will not be wanted again. */
    if (out->is_imaging && table->kwr_order && !had_order) kwr_vm_drop_order(G(out->L), table);
}

void kwr_graph_put_table(writer *out, Table *table) {
    uint32_t length = 0;
    while (!isempty(item_of(table, length + 1))) length++;

    bool has_border = table->kwr_border != length;
    kwr_graph_put_count(out, (uint64_t)length << KWR_GRAPH_LENGTH_SHIFT |
                                 (has_border ? KWR_GRAPH_HAS_BORDER : 0) |
                                 (table->metatable ? KWR_GRAPH_HAS_METATABLE : 0));
    if (has_border) kwr_graph_put_count(out, kwr_graph_fold((uint64_t)table->kwr_border - length));
    if (table->metatable) kwr_graph_put_thing(out, obj2gco(table->metatable));

    census entries = count_entries(table, length);
    if (!entries.count) kwr_graph_put_count(out, KWR_GRAPH_NO_ENTRIES);
    else if (entries.names == entries.count && entries.count <= KWR_GRAPH_SHAPE_NAMES &&
             !out->is_imaging)
        put_by_shape(out, table, entries);
    else put_entries(out, table, length, entries.count);
    put_list(out, table, length);
}

/* Reading. */

static void take_present(reader *work, TValue *value) {
    kwr_graph_take_value(work, value);
    kwr_expect(&work->in, !ttisnil(value));
}

static void take_list(reader *work, Table *table, uint32_t length) {
    kwr_lua_reader *in = &work->in;
    for (uint32_t i = 0; i < length;) {
        if (!i || in->at == in->end || *in->at != KWR_GRAPH_REPEAT_BYTE) {
            take_present(work, &table->array[i++]);
            continue;
        }
        in->at++;
        uint64_t more = kwr_take_count(in);
        kwr_expect(in, more <= length - i);
        for (; more; more--, i++) table->array[i] = table->array[i - 1];
    }
}

/* The table has room for them all, so its parts keep their sizes. */
static void take_entries(reader *work, Table *table, uint32_t count) {
    lua_State *L = work->in.L;

    /* They come sorted, which saves the next save or walk from sorting them. */
    if (count > KWR_GRAPH_SHAPE_NAMES) kwr_vm_expect_keys(L, table, count);

    lua_Unsigned last_integer = 0;
    for (; count; count--) {
        TValue key, value;
        take_present(work, &key);
        if (ttisinteger(&key))
            setivalue(&key, (lua_Integer)(last_integer += (lua_Unsigned)ivalue(&key)));
        kwr_expect(&work->in, !ttisfloat(&key) || !isnan(fltvalue(&key)));
        take_present(work, &value);

        luaH_set(L, table, &key, &value);
        if (table->kwr_order) kwr_vm_note_key(L, table, &key);
    }
}

static void take_new_shape(reader *work, Table *table, uint32_t count) {
    lua_State *L = work->in.L;
    kwr_expect(&work->in, count >= 1 && count <= KWR_GRAPH_SHAPE_NAMES);
    TValue names[KWR_GRAPH_SHAPE_NAMES];
    for (uint32_t i = 0; i < count; i++) {
        kwr_graph_take_value(work, &names[i]);
        kwr_expect(&work->in, ttisshrstring(&names[i]));
        luaH_set(L, table, &names[i], &names[i]);
    }

    /* Only now have the names stopped moving from node to node. */
    KWR_GRAPH_RESERVE(L, work->shapes, 1);
    KWR_GRAPH_RESERVE(L, work->shape_nodes, count);
    work->shapes.items[work->shapes.count++] =
        (kwr_graph_pattern){table, work->shape_nodes.count, count};
    for (uint32_t i = 0; i < count; i++) {
        const Node *node = (const Node *)luaH_getshortstr(table, tsvalue(&names[i]));
        work->shape_nodes.items[work->shape_nodes.count++] = (uint8_t)(node - table->node);
    }
}

/* Nodes are linked by distances, so a copy of them is a table with the same names. */
static void take_by_shape(reader *work, Table *table, kwr_graph_pattern shape) {
    if (table != shape.table) {
        memcpy(table->node, shape.table->node, (size_t)sizenode(table) * sizeof(Node));
        table->lastfree = table->node + (shape.table->lastfree - shape.table->node);
    }
    for (uint32_t i = 0; i < shape.count; i++)
        take_present(work, gval(gnode(table, work->shape_nodes.items[shape.first_node + i])));
}

void kwr_graph_take_table(reader *work, Table *table) {
    kwr_lua_reader *in = &work->in;
    uint64_t start = kwr_take_count(in), length = start >> KWR_GRAPH_LENGTH_SHIFT;
    kwr_expect(in, length <= kwr_script_of(in->L)->memory_limit / 4);

    uint64_t border = length;
    if (start & KWR_GRAPH_HAS_BORDER) border += kwr_graph_unfold(kwr_take_count(in));
    table->kwr_border = (uint32_t)border;
    if (start & KWR_GRAPH_HAS_METATABLE) {
        TValue metatable;
        kwr_graph_take_value(work, &metatable);
        kwr_expect(in, ttistable(&metatable));
        table->metatable = hvalue(&metatable);
    }
    table->flags = 0; /* A new table has noted that it holds no metamethods. */

    uint64_t form = kwr_take_count(in), shape = form - KWR_GRAPH_FIRST_SHAPE;
    uint32_t count = 0;
    if (form >= KWR_GRAPH_FIRST_SHAPE) {
        kwr_expect(in, shape < work->shapes.count);
        count = work->shapes.items[shape].count;
    } else if (form != KWR_GRAPH_NO_ENTRIES) {
        count = kwr_take_length(in);
    }
    if (length || count) luaH_resize(in->L, table, (unsigned)length, count);

    if (form == KWR_GRAPH_NEW_SHAPE) {
        shape = work->shapes.count;
        take_new_shape(work, table, count);
    }
    if (form == KWR_GRAPH_ENTRIES) take_entries(work, table, count);
    else if (form != KWR_GRAPH_NO_ENTRIES) take_by_shape(work, table, work->shapes.items[shape]);
    kwr_expect(in, table->alimit == length);
    take_list(work, table, (uint32_t)length);
}
