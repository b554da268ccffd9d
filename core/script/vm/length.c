/* `#` on a table, the same in every run.
 *
 * Lua's manual allows any border: an index whose item is there while the next is nil. Lua's own
 * choice rests on how the table is laid out, which a restore does not bring back. Ours rests on the
 * contents and on one number that states hold, `kwr_border`: the last answer, or at first the count
 * of items in the constructor. The search starts there, so pushing and popping take one step. */
#include "script/vm/inside.h"

static inline bool has_item(Table *table, lua_Unsigned index) {
    if (index - 1 < table->alimit) return !isempty(&table->array[index - 1]);
    return !isdummy(table) && !isempty(luaH_getint(table, (lua_Integer)index));
}

/* `present` is zero or has an item, and `absent` has none. */
static lua_Unsigned border_between(Table *table, lua_Unsigned present, lua_Unsigned absent) {
    while (absent - present > 1) {
        lua_Unsigned middle = present + (absent - present) / 2;
        if (has_item(table, middle)) present = middle;
        else absent = middle;
    }
    return present;
}

static lua_Unsigned border_above(Table *table, lua_Unsigned present) {
    for (; present <= LUA_MAXINTEGER / 2; present *= 2)
        if (!has_item(table, present * 2)) return border_between(table, present, present * 2);
    return has_item(table, LUA_MAXINTEGER) ? LUA_MAXINTEGER
                                           : border_between(table, present, LUA_MAXINTEGER);
}

lua_Unsigned kwr_vm_find_border(Table *table) {
    lua_Unsigned last = table->kwr_border;
    if (last && !has_item(table, last))
        return has_item(table, last - 1) ? last - 1 : border_between(table, 0, last);
    if (!has_item(table, last + 1)) return last;
    return has_item(table, last + 2) ? border_above(table, last + 2) : last + 1;
}

lua_Unsigned kwr_vm_length(Table *table) {
    lua_Unsigned border = kwr_vm_find_border(table);
    if (border <= UINT32_MAX) table->kwr_border = (uint32_t)border;
    return border;
}
