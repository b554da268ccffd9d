# shellcheck shell=bash
# Sourced. Usage: llvm TOOL ARGUMENT...; runs one of LLVM's tools, not all of which Debian puts on
# the PATH.
llvm() {
    local tool
    tool=$(command -v "llvm-$1" || compgen -G "/usr/lib/llvm-*/bin/llvm-$1" | tail -n 1)
    "${tool:-llvm-$1}" "${@:2}"
}
