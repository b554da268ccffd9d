#!/usr/bin/env bash
# Every initialiser of the public headers compiles with no warning, in C and in C++, for a static
# object, an automatic one and an assignment. Under g++ this fails if one leaves out a field.
set -euo pipefail
cd "$(dirname "$0")/../.."

headers=$(printf '#include "%s"\n' core/include/kawara/*.h)

# An initialiser's type is the one whose size it takes. A channel has no size.
uses() {
    {
        cc -E -dM -xc - <<<"$headers" |
            sed -nE 's/^#define (KWR_\w+) \{ \.size = sizeof\((\w+)\).*/\1 \2/p'
        echo 'KWR_CHANNEL(1) kwr_channel'
    } | awk '{
        printf "static const %s kept_%d = %s;\n", $2, NR, $1
        printf "%s use_%d(int which);\n%s use_%d(int which) {\n", $2, NR, $2, NR
        printf "    %s local = %s;\n", $2, $1
        printf "    if (which > 1) local = LITERAL(%s) %s;\n", $2, $1
        printf "    return which ? local : kept_%d;\n}\n", NR
    }'
}
source="$headers"$'\n'$(uses)
count=$(grep -c '^static' <<<"$source")
((count > 50)) || { echo "only $count initialisers were found" >&2 && exit 1; }

compile() { "$@" -Wall -Wextra -Werror -fsyntax-only - <<<"$source"; }
for compiler in gcc clang; do
    for standard in c99 c11; do
        compile "$compiler" -xc -std=$standard -Wpedantic '-DLITERAL(type)=(type)'
    done
done
for compiler in g++ clang++; do
    compile "$compiler" -xc++ -std=c++11 '-DLITERAL(type)=type'
    compile "$compiler" -xc++ -std=c++20 -Wpedantic '-DLITERAL(type)=type'
done
echo "ok: $count initialisers, in C and in C++"
