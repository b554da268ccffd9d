"""The pictures, levels and sounds of roms/caves."""
