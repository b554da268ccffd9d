#include "logic/geometry/box.h"

#include "base/sort.h"
#include "logic/geometry/vertex.h"

static const kwr_corners *box_at(const void *boxes, size_t stride, uint32_t index) {
    return (const kwr_corners *)((const char *)boxes + index * stride);
}

/* Along a Z-order curve of the boxes' middles, so that a branch holds neighbours. */
static void order_boxes(const void *boxes, size_t stride, uint32_t count, kwr_keyed *order) {
    kwr_corners all = *box_at(boxes, stride, 0);
    for (uint32_t i = 1; i < count; i++) all = kwr_corners_unite(all, *box_at(boxes, stride, i));
    uint64_t span = (uint64_t)((all.high.x - all.low.x) | (all.high.y - all.low.y) | 1);
    int shift = kwr_max(kwr_highest_bit(span) - 15, 0);

    for (uint32_t i = 0; i < count; i++) {
        kwr_point at = kwr_point_minus(kwr_corners_middle(*box_at(boxes, stride, i)), all.low);
        kwr_vertex coarse = {(int32_t)(at.x >> shift), (int32_t)(at.y >> shift)};
        order[i] = (kwr_keyed){kwr_vertex_order(coarse), i};
    }
    kwr_sort_keyed(order, order + count, count);
}

kwr_status kwr_box_tree_build(kwr_engine *engine, kwr_box_tree *tree, const void *boxes,
                              size_t stride, uint32_t count) {
    kwr_box_tree_free(engine, tree);
    if (!count) return KWR_OK;
    uint32_t leaves = 1;
    while (leaves < count) leaves *= 2;
    kwr_keyed *order = kwr_alloc(engine, count, 2 * sizeof *order);
    tree->nodes = kwr_alloc(engine, leaves, 2 * sizeof *tree->nodes);
    tree->items = kwr_alloc(engine, count, sizeof *tree->items);

    if (order && tree->nodes && tree->items) {
        const kwr_corners nothing = {{INT64_MAX, INT64_MAX}, {INT64_MIN, INT64_MIN}};
        order_boxes(boxes, stride, count, order);
        for (uint32_t i = 0; i < count; i++) tree->items[i] = order[i].index;
        for (uint32_t i = 0; i < leaves; i++)
            tree->nodes[leaves + i] = i < count ? *box_at(boxes, stride, order[i].index) : nothing;
        for (uint32_t node = leaves - 1; node; node--)
            tree->nodes[node] = kwr_corners_unite(tree->nodes[2 * node], tree->nodes[2 * node + 1]);
        tree->leaves = leaves;
    }
    kwr_free(engine, order);
    return tree->leaves ? KWR_OK : KWR_ERR_MEMORY;
}

void kwr_box_tree_free(kwr_engine *engine, kwr_box_tree *tree) {
    kwr_free(engine, tree->nodes);
    kwr_free(engine, tree->items);
    *tree = (kwr_box_tree){0};
}

bool kwr_box_tree_next(const kwr_box_tree *tree, const kwr_corners *area, uint32_t *cursor,
                       uint32_t *item) {
    for (uint32_t node = tree->leaves ? *cursor : 0; node;) {
        bool touches = kwr_corners_touch(&tree->nodes[node], area);
        if (touches && node < tree->leaves) {
            node *= 2;
            continue;
        }

        /* On to the next branch to the right, or to 0 after the last. */
        uint32_t leaf = node - tree->leaves;
        node >>= kwr_lowest_bit(~(uint64_t)node);
        node += node != 0;
        if (!touches) continue;
        *cursor = node;
        *item = tree->items[leaf];
        return true;
    }
    return false;
}
