#!/usr/bin/env bash
set -euo pipefail

make -s check-retroarch check-window check-sample check-install
