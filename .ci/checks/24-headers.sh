#!/usr/bin/env bash
# All headers of the library compile in one file, so no name has two meanings.
set -euo pipefail

make -s -j"$(nproc)" STRICT=1 check-headers
