#include "field.h"

kwr_tile_layer_desc shape_number(int number, int columns, int rows) {
    kwr_tile_layer_desc grid = KWR_TILE_LAYER_DESC;
    static const kwr_orientation plain[] = {KWR_ORTHOGONAL, KWR_ISOMETRIC, KWR_OBLIQUE};
    grid.orientation = number < 3 ? plain[number] : number < 7 ? KWR_STAGGERED : KWR_HEXAGONAL;
    grid.stagger_x = number >= 3 && number & 1;
    grid.stagger_even = number >= 3 && number & 2;
    grid.hex_side = number < 7 ? 0 : 6;
    grid.skew_x = number == 2 ? -5 : 0;
    grid.columns = columns;
    grid.rows = rows;
    grid.cell_width = 16;
    grid.cell_height = 12;
    grid.dynamic = true;
    return grid;
}

field new_field(kwr_tile_layer_desc grid) {
    field made;
    OK(kwr_scene_create(engine, NULL, &made.scene));
    OK(kwr_tile_layer_create(engine, made.scene, &grid, &made.layer));
    return made;
}

field draw_field(const char *picture) {
    int columns = strcspn(picture, " "), rows = (strlen(picture) + 1) / (columns + 1);
    kwr_tile_layer_desc grid = shape_number(0, columns, rows);
    grid.cell_height = 16;
    field made = new_field(grid);
    for (int i = 0; i < columns * rows; i++) {
        char mark = picture[i + i / columns];
        OK(kwr_tiles_put(engine, made.layer, (kwr_place){i % columns, i / columns},
                         mark == '#'   ? 1
                         : mark == '.' ? 0
                                       : mark - '0'));
    }
    return made;
}

kwr_cell cell_at(field on, int column, int row) {
    kwr_cell cell;
    OK(kwr_tiles_get(engine, on.layer, (kwr_place){column, row}, &cell));
    return cell;
}

kwr_map load_test_map(void) {
    static const char text[] =
        "<map orientation='orthogonal' width='4' height='2' tilewidth='32' tileheight='32'>"
        "<tileset firstgid='1' name='land' tilewidth='32' tileheight='32' tilecount='3' "
        "columns='3'>"
        "<tile id='0'><properties><property name='solid' type='bool' "
        "value='true'/></properties></tile>"
        "<tile id='1'><properties><property name='cost' type='float' value='2.5'/>"
        "<property name='word' value='mud'/></properties></tile>"
        "<tile id='2'><properties><property name='solid' type='bool' "
        "value='false'/></properties></tile>"
        "</tileset>"
        "<layer name='ground' width='4' height='2'><data "
        "encoding='csv'>3,2,3,0,3,3,3,1</data></layer>"
        "<objectgroup name='things'><object id='1' x='32' y='0' width='8' height='40'/>"
        "<object id='2' x='70' y='64'><polyline points='0,0 0,-40'/></object>"
        "<object id='3' x='36' y='50'><point/></object></objectgroup>"
        "<objectgroup name='knots'><object id='9' x='0' y='0'>"
        "<polygon points='0,0 10,10 10,0 0,10'/></object></objectgroup></map>";
    static const kwr_memory_file file = {"land.tmx", text, sizeof text - 1};
    kwr_map map;
    OK(kwr_files_set_memory(engine, &file, 1));
    OK(kwr_map_load(engine, "land.tmx", &map));
    return map;
}
