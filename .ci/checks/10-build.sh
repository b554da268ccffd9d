#!/usr/bin/env bash
# The plain build, with warnings as errors, and the public headers one by one as C and as C++.
set -euo pipefail

make packages
tools/packages.sh install lint
make -s -j"$(nproc)" STRICT=1
for header in core/include/kawara/*.h; do
    cc -std=c99 -Wall -Wextra -Wpedantic -Werror -fsyntax-only -x c "$header"
    c++ -Wall -Wextra -Wpedantic -Werror -fsyntax-only -x c++ "$header"
done
