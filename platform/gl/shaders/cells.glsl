// Tiles on any orientation, which may overlap: a rectangle for each cell, from back to front.
// Positions are in half pixels of the layer, from the origin of its kwr_plane.
flat VARYING uvec4 v_picture;
flat VARYING ivec4 v_shape; // The position, the size and the tint.
// Of a tile that is turned in its hexagon, and else zeros: from pixels to its texels, and its corner.
flat VARYING vec4 v_steps;
flat VARYING vec2 v_corner;

#ifdef VERTEX
// Cells lie in lines. Each of these four is a place, then a foot.
uniform ivec4 u_even_line, u_odd_line, u_two_lines_on, u_one_cell_on;
uniform ivec4 u_counts; // Of cells in a line, and in all.
uniform ivec4 u_paint;  // The layer's colour and palette.
// In floats: where the origin is on the surface, and a step across the layer there. Then the origin
// for the bounds of plain tiles, and their margin.
uniform ivec4 u_view, u_bounds;


mat2 turning(vec2 across) { return mat2(across.x, across.y, -across.y, across.x); }

// On a hexagonal layer, the flips that do not count are turns.
uint sixths_of(uint cell) {
    return (uint(u_layer.w) & FLIP_DIAGONAL) != 0u
               ? 0u
               : uint((cell & FLIP_DIAGONAL) != 0u) + 2u * uint((cell & TURN_120) != 0u);
}

// As add_reshaped of core/render/tiles.c.
void place_turned(Tile tile, vec2 foot, uint sixths, vec4 view) {
    const vec2 turns[4] = vec2[](vec2(1.0, 0.0), vec2(0.5, 0.8660254), vec2(-0.5, 0.8660254),
                                 vec2(-1.0, 0.0));
    vec2 middle = foot + vec2(tile.box) * vec2(0.5, -0.5) + vec2(tile.offset);
    mat2 sides = turning(view.zw) * turning(turns[sixths]), steps = inverse(sides);
    v_corner = view.xy + turning(view.zw) * middle + sides * (vec2(tile.trim) - vec2(tile.box) / 2.0);
    v_steps = vec4(steps[0], steps[1]);
    gl_Position = corner_of(bounds_around(v_corner, sides[0] * float(tile.size.x),
                                          sides[1] * float(tile.size.y), 0.5));
}

void main() {
    gl_Position = NOWHERE;
    int number = item_number(), line = number / u_counts.x;
    if (number >= u_counts.y) return;
    ivec4 place = ((line & 1) == 0 ? u_even_line : u_odd_line) + (line >> 1) * u_two_lines_on +
                  (number - line * u_counts.x) * u_one_cell_on;
    Tile tile;
    uvec4 tint;
    uint cell = find_cell(place.xy, uint(u_paint.y), tile, tint), sixths = sixths_of(cell);
    if (cell == 0u) return;
    v_picture = tile.picture;
    v_shape = ivec4(place.zw + 2 * from_foot(tile), tile.size.x | tile.size.y << 16,
                    int(pack(tint_factors(mul255(tint, unpack(uint(u_paint.x)))))));
    vec4 view = intBitsToFloat(u_view), bounds = intBitsToFloat(u_bounds);
    if (sixths != 0u) {
        place_turned(tile, vec2(place.zw) / 2.0, sixths, view);
        return;
    }
    mat2 sides = turning(view.zw);
    v_steps = vec4(0.0);
    gl_Position = corner_of(bounds_around(bounds.xy + sides * (vec2(v_shape.xy) / 2.0),
                                          sides[0] * float(tile.size.x),
                                          sides[1] * float(tile.size.y), bounds.z));
}
#else
uniform ivec4 u_start, u_across, u_down; // The plane's gradients, from the clip's corner.

ivec2 plane_texel() {
    ivec2 pixel = this_pixel() - u_clip.xy;
    uvec4 at = gradients_at(uvec4(u_start), uvec4(u_across), uvec4(u_down), pixel);
    return (ivec2(at.yw << 1 | at.xz >> 31) - v_shape.xy) >> 1;
}

// A little less, so that a tie goes to the lower texel whichever way the floats round.
ivec2 turned_texel() {
    vec2 from_corner = vec2(this_pixel()) + 0.5 - v_corner;
    return ivec2(floor(mat2(v_steps.xy, v_steps.zw) * from_corner - 1.0 / 2048.0));
}

void main() {
    ivec2 texel = v_steps == vec4(0.0) ? plane_texel() : turned_texel();
    if (!is_inside(texel, halves(uint(v_shape.z)))) discard;
    o_color = as_output(mul255(picture_texel(v_picture, texel), unpack(uint(v_shape.w))));
}
#endif
