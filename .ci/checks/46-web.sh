#!/usr/bin/env bash
set -euo pipefail

make -s -j"$(nproc)" check-web-runs
make -s check-web-pages
