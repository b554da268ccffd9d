# Writes the LuaLS definitions of the field tables, from what the preprocessor makes of tables.in.

BEGIN {
    type_of["BOOL"] = "boolean"; type_of["TEXT"] = "string"; type_of["EASE"] = "kawara.Ease"
    type_of["INT"] = type_of["UINT"] = "integer"
    type_of["COLOR"] = type_of["RGB"] = "kawara.Color"
    type_of["VEC"] = type_of["POINT"] = "kawara.Pair"
    type_of["RECT"] = type_of["BOX"] = "kawara.Box"
    takes_a_path["image"] = takes_a_path["tileset"] = takes_a_path["font"] = 1
    takes_a_path["sound"] = takes_a_path["map"] = 1
    print "---@meta\n-- Made from the engine's field tables."
}

function union_of(names) {
    gsub(/" "/, "", names)
    sub(/,$/, "", names)
    gsub(/, */, "|", names)
    return names
}

# From the name of a class in C: tile_layer is kawara.TileLayer.
function class_of(name,    words, count, i, result) {
    count = split(name, words, "_")
    for (i = 1; i <= count; i++) result = result toupper(substr(words[i], 1, 1)) substr(words[i], 2)
    return "kawara." result (name in takes_a_path ? "|string" : "") (of_options ? "|false" : "")
}

function put(name, optional, type, words) {
    print "---@field " name (optional || of_options ? "? " : " ") type (words ? " " words : "")
}

function field(name, kind, values, form, first, second, words,    type) {
    gsub(/^"|"$/, "", words)
    gsub(/" "/, "", words)
    gsub(/\\"/, "\"", words)
    type = kind in type_of ? type_of[kind] : "number"
    if (kind == "HANDLE") type = class_of(values)
    if (kind == "ENUM") type = values in alias_of ? alias_of[values] : union_of(values)

    if (form == "CONSTANT") words = words (words ? " " : "") "Read only."
    if (form == "RENAMED") name = first
    if (form == "WITH_AXES") { first = name "_x"; second = name "_y" }

    if (form != "SPLIT") put(name, kind == "HANDLE", type, words)
    if (form == "SPLIT" || form == "WITH_AXES") {
        put(first, 0, "number", form == "SPLIT" ? words : "")
        put(second, 0, "number", "")
    }
}

/^ *ROW / {
    count = split($0, rows, / *ROW +/)
    for (i = 2; i <= count; i++) {
        sub(/ +$/, "", rows[i])
        split(rows[i], cell, / *TAB */)
        if (cell[1] == "enum" && cell[2]) {
            alias_of[cell[3]] = "kawara." cell[2]
            print "\n---@alias kawara." cell[2] " " union_of(cell[3])
        }
        if (cell[1] == "class") {
            class = cell[2]
            of_options = class ~ /(Options|Member)$/
            if (class) print "\n---@class kawara." class
        }
        if (cell[1] == "field" && class && cell[5] != "HIDDEN")
            field(cell[2], cell[3], cell[4], cell[5], cell[6], cell[7], cell[8])
    }
}
