// Tiles that stay in their cells: each pixel looks up its own. A quad's picture holds the cell that
// its texels count from, and its palette.
#ifndef VERTEX
void main() {
    ivec2 texel = ivec2(quad_coordinates().yw), cells = texel / u_grid.xy;
    Tile tile;
    uvec4 tint;
    if (find_cell(ivec2(v_picture.xy) + cells, v_picture.w, tile, tint) == 0u) discard;
    texel -= cells * u_grid.xy + ivec2(0, u_grid.y) + from_foot(tile);
    if (!is_inside(texel, tile.size)) discard;
    uvec4 color = picture_texel(tile.picture, texel);
    if (v_shape.w == TINT_PREMULTIPLIED)
        color = mul255(mul255(color, premultiply(tint)), unpack(v_colors.x));
    else color = tinted(color, mul255(tint, unpack(v_colors.x)), TINT_MULTIPLY);
    o_color = as_output(color);
}
#endif
