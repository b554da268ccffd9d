#!/usr/bin/env bash
# The initialisers give no warning in C or C++.
set -euo pipefail

tools/packages.sh install initialisers
tests/outside/initialisers.sh
