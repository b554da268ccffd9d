#!/usr/bin/env bash
# The engine against the reference data in ../shared. Each topic says so if its data is absent.
set -euo pipefail

make -s -j"$(nproc)" STRICT=1 conformance
