"""The pictures, world and sounds of roms/grove, and of roms/starter-top-down, which borrows some."""
