// Shaders work in the coordinates of a kwr_gl_surface.
uniform ivec4 u_surface; // What takes those to its canvas, and that canvas's size.
uniform ivec4 u_clip;    // Left, top, right and bottom.

#ifdef VERTEX
const vec4 NOWHERE = vec4(2.0, 2.0, 0.0, 1.0);

// This vertex's corner of some pixels. Four vertices in a row make a rectangle.
vec4 corner_of(ivec4 bounds) {
    ivec2 corner = ivec2((gl_VertexID & 1) == 0 ? bounds.x : bounds.z,
                         (gl_VertexID & 2) == 0 ? bounds.y : bounds.w);
    corner = clamp(corner, u_clip.xy, u_clip.zw) + u_surface.xy;
    return vec4(vec2(2 * corner - u_surface.zw) / vec2(u_surface.zw), 0.0, 1.0);
}

// The pixels whose centres are in a parallelogram, or within `margin` of it.
ivec4 bounds_around(vec2 corner, vec2 across, vec2 down, float margin) {
    vec2 low = corner + min(across, 0.0) + min(down, 0.0) - margin;
    vec2 high = corner + max(across, 0.0) + max(down, 0.0) + margin;
    return ivec4(floor(clamp(vec4(low, high), -1e9, 1e9) + 0.5));
}

// For kwr_gl_draw_items. GPUs run large instances much better than ones of four vertices.
int item_number() { return gl_InstanceID * 256 + (gl_VertexID >> 2); }
#else
layout(location = 0) out vec4 o_color;

ivec2 this_pixel() { return ivec2(gl_FragCoord.xy) - u_surface.xy; }
#endif
