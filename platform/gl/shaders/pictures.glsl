// Quads of a display list or, with FROM_CANVAS, of an earlier result.
#ifndef VERTEX
uniform sampler2D u_canvas;

void main() {
    uvec4 at = quad_coordinates();
    ivec2 size = halves(v_shape.z);
    if (!is_inside(ivec2(at.yw), size)) discard;
#ifdef FROM_CANVAS
    o_color = texelFetch(u_canvas, ivec2(at.yw), 0);
#else
    uvec4 tint = unpack(v_colors.x);
    if ((v_shape.w & TINT_BY_CORNERS) != 0u)
        tint = mix_corners(v_colors, (vec2(at.yw) + vec2(at.xz >> 16) / 65536.0) / vec2(size));
    o_color = as_output(
        tinted(picture_texel(v_picture, ivec2(at.yw)), tint, v_shape.w & TINT_MODE_BITS));
#endif
}
#endif
