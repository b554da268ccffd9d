// One light for each quad, from its table: see core/raster/lights/lights.h, and lights.c. The quad's
// picture has the addresses of the table's parts, and its colours the table's numbers.
#ifndef VERTEX
int number_at(uint address, int index) {
    return int(word_at(address + uint(index >> 1)) >> (index & 1) * 16 & 0xffffu);
}

void main() {
    ivec2 at = ivec2(quad_coordinates().yw);
    uint shadow = word_at(v_picture.x + uint(at.y) * v_picture.y + uint(at.x >> 5));
    int nearness = number_at(v_picture.w, 3 * at.y) - number_at(v_picture.z, at.x);
    if (nearness <= 0 || (shadow >> (at.x & 31) & 1u) != 0u) discard;

    ivec4 numbers = ivec4(halves(v_colors.x), halves(v_colors.y)); // Red, green, blue and gain.
    ivec2 levels = signed_halves(v_colors.z);                      // Scale and steps.
    int t = min(nearness << numbers.w, 32767);
    int bias = number_at(v_colors.w, (at.y & 3) * 8 + (at.x & 7));
    int shine = (((t * levels.x >> 15) * t >> 15) + bias) & levels.y;
    o_color = as_output(uvec4(min(shine * numbers.rgb >> 15, 255), 0));
}
#endif
