"""The art and sounds of roms/sled."""
