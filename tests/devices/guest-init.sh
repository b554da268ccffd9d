#!/bin/busybox sh
# shellcheck shell=dash
# The first process of console.sh's machine. The kernel passes it `modules`, `options` and `ending`.
# shellcheck disable=SC2154,SC2046
/bin/busybox --install -s /bin
mount -t devtmpfs none /dev
mount -t proc none /proc
for module in $(echo "$modules" | tr , ' '); do insmod "/modules/$module.ko"; done
printf '\033[?25l\033cThe console is back.' >/dev/tty0
printf '\033[?25l' >/dev/tty0
stty -g -F /dev/tty0 >/settings
echo 'guest: console'
read -r _

/kawara-console /starter.kawara --mute --saves /saves --record /played --show-input \
    $(echo "$options" | tr , ' ') &
game=$!
read -r _
case $ending in
keyboard) ;;
gamepad) /pad & ;;
*) kill "-$ending" $game ;;
esac
wait $game
echo "guest: exit $?"
stty -g -F /dev/tty0 | cmp - /settings && echo 'guest: same settings'
[ ! -e /played ] || sed 's/^/played: /' /played
echo 'guest: done'
read -r _
poweroff -f
