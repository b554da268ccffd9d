#!/usr/bin/env bash
# The README's commands, and an install, on a Debian that has none of the packages but make.
# Usage, as root: tests/outside/fresh.sh FOLDER. A FOLDER that exists is taken as a new system.
set -euo pipefail
# shellcheck source=tools/dist/debian.sh
source tools/dist/debian.sh

root=$1
[[ -d $root ]] || debootstrap --variant=minbase bookworm "$root" "$(debian_mirror)"
git clone -q "file://$PWD" "$root/kawara"
cp /etc/hosts "$root/etc"

cat >"$root/check.sh" <<'END'
set -eux
apt-get update -qq
apt-get install -y -qq --no-install-recommends make >/dev/null
cd /kawara
make run
test -s build/run.png
make test
make install
ldconfig
awk '/^```/ { if (inside) exit; inside = $0 == "```c"; next } inside' docs/c.md >/tmp/frame.c
mv /kawara /elsewhere
cd /tmp
SDL_VIDEODRIVER=dummy kawara caves --frames 30 --mute
kawara new game
cc frame.c $(pkg-config --cflags --libs kawara) -o frame
(cd game && ../frame && test -s frame.png)
make -C /elsewhere uninstall
test -z "$(find /usr/local -name '*kawara*')"
END

# The mounts end with their namespace.
# shellcheck disable=SC2016
unshare --mount sh -ec 'mount -t proc proc "$1/proc"; mount --rbind /dev "$1/dev"
    exec env -i HOME=/root PATH=/usr/local/bin:/usr/bin:/usr/sbin chroot "$1" sh /check.sh' sh "$root"
echo 'ok: make run, make test and make install on a new system'
