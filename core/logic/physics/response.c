/* What the walls that a body met do to its velocity. The rules are Impact's. */
#include "logic/physics/world.h"

static int64_t divide_to_nearest(int64_t value, int64_t divisor) {
    return (value + (value < 0 ? -divisor : divisor) / 2) / divisor;
}

uint8_t kwr_side_against(const kwr_body_desc *body, int32_t dx, int32_t dy) {
    if ((!dy && dx > 0) || kwr_walkable(dx, dy, body->max_slope)) return KWR_SIDE_BOTTOM;
    return -dx >= kwr_abs64(dy) ? KWR_SIDE_TOP : kwr_side_towards(KWR_X, -dy);
}

/* The speed into a surface, times the length of its direction. */
static int64_t speed_into(const kwr_contact *contact, kwr_vec velocity) {
    return (int64_t)contact->dx * velocity.y - (int64_t)contact->dy * velocity.x;
}

/* Both give whether it bounced. */
static bool respond_to_stop(kwr_body_desc *body, const kwr_contact *contact) {
    kwr_fixed *speed = &KWR_ON(body->velocity, kwr_contact_axis(contact));
    bool bounces = body->bounciness > 0 && kwr_abs64(*speed) > body->min_bounce_speed;
    *speed = bounces ? kwr_rebound(body, *speed) : 0;
    return bounces;
}

static bool respond_to_slope(kwr_body_desc *body, const kwr_contact *contact, bool by_impact) {
    int64_t dx = contact->dx, dy = contact->dy, inwards = speed_into(contact, body->velocity);
    kwr_vec velocity = body->velocity;
    kwr_point into = {0, velocity.y};
    if (dy)
        into = (kwr_point){divide_to_nearest(-dy * inwards, dx * dx + dy * dy),
                           divide_to_nearest(dx * inwards, dx * dx + dy * dy)};

    /* Impact bounces off a slope however slowly, where a block has a least speed. */
    if (body->bounciness > 0 && (by_impact || kwr_polar_of(into).length > body->min_bounce_speed)) {
        body->velocity.x = kwr_speed_of((velocity.x - 2 * into.x) * body->bounciness / KWR_ONE);
        body->velocity.y = kwr_speed_of((velocity.y - 2 * into.y) * body->bounciness / KWR_ONE);
        return true;
    }
    body->velocity =
        (kwr_vec){kwr_speed_of(velocity.x - into.x), kwr_speed_of(velocity.y - into.y)};
    return false;
}

/* Grip lets a bouncy body come to rest on a slope, as it does on a block. */
static bool is_gripped(const kwr_body_desc *body) {
    return body->grip &&
           (!body->bounciness || kwr_abs64(body->velocity.y) <= body->min_bounce_speed);
}

/* Nothing is left of a velocity that leads into a corner. Slopes too steep to stand on still hold
 * up a body that is between two of them, so that it can jump out. */
static void respond_to_wedge(kwr_body_desc *body, const kwr_swept *swept, kwr_vec before) {
    bool left = false, right = false, below = false;
    for (const kwr_contact *at = swept->contacts; at < swept->contacts + swept->count; at++) {
        left |= at->dy > 0;
        right |= at->dy < 0;
        below |= at->dx > 0;
    }
    if (before.x && (before.x > 0 ? right : left))
        body->blocked |= kwr_side_towards(KWR_X, before.x);
    if (before.y > 0 && left && right && below) {
        body->blocked |= KWR_SIDE_BOTTOM;
        body->standing = true;
    }
    body->velocity = (kwr_vec){0, 0};
}

void kwr_body_respond(kwr_body_desc *body, const kwr_swept *swept, bool has_gravity) {
    kwr_vec before = body->velocity;
    bool bounced = false;
    for (const kwr_contact *at = swept->contacts; at < swept->contacts + swept->count; at++) {
        uint8_t side = kwr_side_against(body, at->dx, at->dy);
        bool bounces = false;
        body->blocked |= side;

        if (at->sloped && side == KWR_SIDE_BOTTOM && has_gravity && is_gripped(body))
            body->velocity.y = 0;
        else if (!swept->by_impact && speed_into(at, body->velocity) <= 0) bounces = bounced;
        else if (at->sloped) bounces = respond_to_slope(body, at, swept->by_impact);
        else bounces = respond_to_stop(body, at);

        body->standing |= side == KWR_SIDE_BOTTOM && !bounces;
        bounced |= bounces;
    }

    if (swept->wedged && !bounced) respond_to_wedge(body, swept, before);
    body->standing &= has_gravity;
}
