#!/usr/bin/env bash
# Prints the web's player: platform/web/page/page.html with its style, scripts, licences and engine.
# Usage: tools/web/assemble.sh ENGINE.wasm UNPACKER.wasm NAME=LICENCE...
set -euo pipefail

engine=$1 unpacker=$2 licences=(kawara=LICENSE "${@:3}")
page=platform/web/page
part_letters=131072

# Prints a module after those that it imports, as plain script and without its lines of comment.
declare -A joined
join_module() {
    local needed
    [[ -z ${joined[$1]:-} ]] || return 0
    joined[$1]=yes
    while read -r needed; do join_module "$needed"; done \
        < <(sed -n "s|^import .* from '\./\(.*\)';$|\1|p" "$page/$1")
    sed -E '/^import /d; s/^export //; s/^ +//; \#^(//|/\*\*$|/\*\* [^*]*\*/$|\* |\*/?$)#d' "$page/$1"
}

print_licences() {
    local entry first
    for entry in "${licences[@]}"; do
        # Lua has its licence at the end of a header.
        [[ $entry == *.h ]] && first='/^\* Copyright (C)/' || first=1
        printf '\n== %s ==\n\n' "${entry%%=*}"
        sed -n "$first,\$p" "${entry#*=}" | sed 's/&/\&amp;/g; s/</\&lt;/g'
    done
}

# WebAssembly has no alignment, which is what pb=0 says.
parts=$(xz --format=lzma --lzma1=preset=9e,dict=4MiB,lc=4,lp=0,pb=0 <"$engine" | base64 -w "$part_letters")

while IFS= read -r line; do
    case $line in
    @STYLE@)
        echo "<meta name=\"kawara-engine-parts\" content=\"$(wc -l <<<"$parts")\">"
        echo "<meta name=\"kawara-engine-bytes\" content=\"$(wc -c <"$engine")\">"
        printf '<style>\n%s\n</style>\n' "$(<"$page/page.css")"
        ;;
    @SCRIPT@)
        echo "<script>(() => { 'use strict';"
        join_module main.js
        echo '})();</script>'
        ;;
    @LICENCES@) print_licences ;;
    @ENGINE@)
        echo "<script type=\"text/plain\" id=\"unpacker\">$(base64 -w 0 "$unpacker")</script>"
        while read -r part; do
            echo "<script type=\"text/plain\" data-part=\"engine\">$part</script>"
        done <<<"$parts"
        ;;
    *) echo "$line" ;;
    esac
done <"$page/page.html"
