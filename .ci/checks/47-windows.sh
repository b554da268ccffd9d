#!/usr/bin/env bash
set -euo pipefail

make -s check-windows
