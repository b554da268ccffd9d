#!/usr/bin/env bash
set -euo pipefail

make -s test BUILD=build/sanitized SANITIZE=address,undefined CFLAGS=-O1
