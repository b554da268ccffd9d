"""The art, maps and sounds of roms/drawing."""
