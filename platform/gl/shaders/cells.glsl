// Tiles on any orientation, which may overlap: a rectangle for each cell, from back to front.
// Positions are in half pixels of the layer, from the origin of its kwr_plane.
flat VARYING uvec4 v_picture;
flat VARYING ivec4 v_shape; // The position, the size and the tint.

#ifdef VERTEX
// Cells lie in lines. Each of these four is a place, then a foot.
uniform ivec4 u_even_line, u_odd_line, u_two_lines_on, u_one_cell_on;
uniform ivec4 u_counts; // Of cells in a line, and in all.
uniform ivec4 u_paint;  // The layer's colour and palette.
// In floats: where the origin is on the surface, and a step across the layer there; the margin.
uniform ivec4 u_view, u_margin;

void main() {
    gl_Position = NOWHERE;
    int number = item_number(), line = number / u_counts.x;
    ivec4 cell = ((line & 1) == 0 ? u_even_line : u_odd_line) + (line >> 1) * u_two_lines_on +
                 (number - line * u_counts.x) * u_one_cell_on;
    Tile tile;
    uvec4 tint;
    if (number >= u_counts.y || !find_cell(cell.xy, uint(u_paint.y), tile, tint)) return;
    ivec2 at = cell.zw + 2 * tile.offset;
    vec4 view = intBitsToFloat(u_view);
    mat2 to_surface = mat2(view.z, view.w, -view.w, view.z);
    gl_Position = corner_of(bounds_around(
        view.xy + to_surface * (vec2(at) * 0.5), to_surface[0] * float(tile.size.x),
        to_surface[1] * float(tile.size.y), intBitsToFloat(u_margin.x)));
    v_picture = tile.picture;
    v_shape = ivec4(at, tile.size.x | tile.size.y << 16,
                    int(pack(tint_factors(mul255(tint, unpack(uint(u_paint.x)))))));
}
#else
uniform ivec4 u_start, u_across, u_down; // The plane's gradients, from the clip's corner.

void main() {
    uvec4 at = gradients_at(uvec4(u_start), uvec4(u_across), uvec4(u_down), this_pixel() - u_clip.xy);
    ivec2 texel = (ivec2(at.yw << 1 | at.xz >> 31) - v_shape.xy) >> 1;
    if (!is_inside(texel, halves(uint(v_shape.z)))) discard;
    o_color = as_output(mul255(picture_texel(v_picture, texel), unpack(uint(v_shape.w))));
}
#endif
