#include "tests/logic/physics/rig.h"

kwr_scene scene;
kwr_layer ground;
kwr_physics world;
kwr_event events[MOST_EVENTS];
int event_count;
void (*on_event)(const kwr_event *event);

static void note_event(void *user, kwr_engine *which, const kwr_event *event) {
    (void)user, (void)which;
    if (event->type == KWR_EVENT_REMOVED) return;
    if (event_count < MOST_EVENTS) events[event_count++] = *event;
    if (on_event) on_event(event);
}

void listen_to_events(void) {
    event_count = 0;
    kwr_listen(engine, note_event, NULL);
}

static void make_ground(const char *picture) {
    static const char letters[] = ".#/\\ab-~";
    static const kwr_cell ids[] = {0, 1, 2, 24, 3, 4, 12, 46};
    kwr_cell cells[1024];
    kwr_tile_layer_desc grid = KWR_TILE_LAYER_DESC;
    int count = 0;
    for (const char *at = picture; *at; at++)
        if (*at == '|') grid.rows++;
        else cells[count++] = ids[strchr(letters, *at) - letters];
    grid.columns = (int32_t)strcspn(picture, "|");
    CHECK_EQ(count, grid.columns * grid.rows);
    grid.cell_width = grid.cell_height = 16;
    grid.dynamic = true;
    grid.cells = cells;
    OK(kwr_tile_layer_create(engine, scene, &grid, &ground));
}

void make_world(const char *picture, double gravity) {
    OK(kwr_scene_create(engine, NULL, &scene));
    ground.id = 0;
    if (picture) make_ground(picture);
    kwr_physics_desc desc = KWR_PHYSICS_DESC;
    desc.layer = ground;
    desc.gravity = fixed(gravity);
    OK(kwr_physics_create(engine, scene, &desc, &world));
    listen_to_events();
}

kwr_body_desc body_at(double x, double y) {
    kwr_body_desc desc = KWR_BODY_DESC;
    desc.position = point(x, y);
    desc.extent = vec(8, 8);
    desc.max_velocity = vec(30000, 30000);
    return desc;
}

kwr_body add(kwr_body_desc desc) {
    kwr_body body;
    OK(kwr_body_create(engine, world, &desc, &body));
    return body;
}

kwr_body_desc get(kwr_body body) {
    kwr_body_desc desc = KWR_BODY_DESC;
    OK(kwr_body_get(engine, body, &desc));
    return desc;
}

void run(int steps) {
    while (steps--) OK(kwr_step(engine));
}
