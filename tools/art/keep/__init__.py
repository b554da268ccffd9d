"""The art, maps and sounds of roms/keep."""
