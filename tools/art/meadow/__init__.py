"""The pictures and maps of roms/starter and roms/platform-maker, which share a meadow."""
