# Reads all the LuaLS definitions, and writes out what each line such as
#     ---@field [string] any Any field of a Sprite.
# stands for: the fields of that class and of its bases that are not read only, all optional. An
# editor can then complete `scene:sprite{`. A type in place of `any` replaces those of the fields.

$1 == "---@class" {
    class = $2
    if (sub(/:$/, "", class)) base_of[class] = $3
}

$1 == "---@field" && $2 == "[string]" {
    if (!match($0, /Any field of an? [A-Za-z]+/)) next
    count = split(substr($0, RSTART, RLENGTH), words, " ")
    takers[++taker_count] = class
    source_of[taker_count] = "kawara." words[count]
    type_of[taker_count] = $3
    next
}

$1 == "---@field" {
    name = $2
    sub(/\?$/, "", name)
    has[class, name] = 1
    if ($0 ~ /Read only\./) next
    at = ++field_count[class]
    names[class, at] = name
    types[class, at] = $3
    rests[class, at] = substr($0, length($1 $2 $3) + 3)
}

END {
    print "---@meta\n-- Made from the other definitions: the fields that options tables take."
    for (i = 1; i <= taker_count; i++) {
        print "\n---@class " takers[i]
        for (class = source_of[i]; class; class = base_of[class]) {
            for (at = 1; at <= field_count[class]; at++) {
                name = names[class, at]
                type = type_of[i] == "any" ? types[class, at] : type_of[i]
                if (!has[takers[i], name]++) print "---@field " name "? " type rests[class, at]
            }
        }
    }
}
