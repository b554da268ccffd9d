// A kwr_gl_quad for each instance. The fragment shader is another file's.
flat VARYING uvec4 v_start, v_across, v_down, v_shape, v_picture, v_colors;

#ifdef VERTEX
layout(location = 0) in uvec4 a_start;
layout(location = 1) in uvec4 a_across;
layout(location = 2) in uvec4 a_down;
layout(location = 3) in uvec4 a_shape;
layout(location = 4) in uvec4 a_picture;
layout(location = 5) in uvec4 a_colors;

void main() {
    gl_Position = corner_of(ivec4(signed_halves(a_shape.x), signed_halves(a_shape.y)));
    v_start = a_start;
    v_across = a_across;
    v_down = a_down;
    v_shape = a_shape;
    v_picture = a_picture;
    v_colors = a_colors;
}
#else
// Its y and w are the texel, and its x and z the fractions.
uvec4 quad_coordinates() {
    return gradients_at(v_start, v_across, v_down, this_pixel() - signed_halves(v_shape.x));
}
#endif
