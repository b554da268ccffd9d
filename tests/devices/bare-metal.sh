#!/usr/bin/env bash
# The example draws the same frames on an emulated Cortex-M3 as on this machine.
# Usage: tests/devices/bare-metal.sh FIRMWARE.elf DESKTOP_PROGRAM
set -euo pipefail

if arm-none-eabi-nm "$1" | grep -E ' (_?malloc(_r)?|_sbrk|__aeabi_[fd][a-z0-9]+)$'; then
    echo "bare metal: the firmware uses a heap or floating point" >&2
    exit 1
fi
arm-none-eabi-size -A "$1" | awk '
    $1 ~ /^\.(text|rodata)$/ { code += $2 }
    $1 == ".map" { map = $2 }
    $1 ~ /^\.(stack|data|bss)$/ { ram += $2 }
    END { printf "bare metal: %d bytes of code and its tables, %d of map, %d of RAM\n", code, map, ram }'

desktop=$("$2")
board=$(timeout 300 qemu-system-arm -M mps2-an385 -nic none -display none -monitor none \
    -serial none -semihosting -kernel "$1" 2>&1 | grep -v '^qemu-system-arm: warning') || {
    echo "bare metal: the firmware failed: $board" >&2
    exit 1
}
echo "bare metal: Cortex-M3: ${board//$'\n'/, }; desktop: ${desktop%%$'\n'*}"
[[ $board == hash* && ${board%%$'\n'*} == "${desktop%%$'\n'*}" ]]
