"""The art, map and sounds of roms/fences."""
