#!/bin/sh
cd /mnt/SDCARD/RetroArch || exit
HOME=/mnt/SDCARD/RetroArch ./retroarch -v -L .retroarch/cores/kawara_libretro.so "$1"
