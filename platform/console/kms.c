/* The kernel's own interface, so that the device needs no libdrm. */
#include "platform/console/display.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <unistd.h>

#if __has_include(<drm/drm.h>)
#include <drm/drm.h>
#else
#include <libdrm/drm.h>
#endif

enum { MOST_OBJECTS = 64, MOST_MODES = 256, CONNECTED = 1, FLIP_PATIENCE_MS = 200 };

typedef struct dumb_buffer {
    kwr_page page;
    size_t size;
    uint32_t framebuffer;
} dumb_buffer;

typedef struct kms {
    kwr_display display;
    int fd;
    uint32_t connector;
    struct drm_mode_modeinfo mode;
    struct drm_mode_crtc before;
    dumb_buffer buffers[2];
    int back;
    bool shown, flipping;
} kms;

static bool ask(const kms *card, unsigned long request, void *argument) {
    while (ioctl(card->fd, request, argument) != 0)
        if (errno != EINTR && errno != EAGAIN) return false;
    return true;
}

static uint64_t address_of(const void *array) { return (uintptr_t)array; }

static int turns_of(const kms *card, const uint32_t *properties, const uint64_t *values,
                    uint32_t count) {
    /* Normal, upside down, left side up, right side up. */
    static const int turns[] = {0, 2, 3, 1};
    for (uint32_t i = 0; i < count; i++) {
        struct drm_mode_get_property property = {.prop_id = properties[i]};
        if (ask(card, DRM_IOCTL_MODE_GETPROPERTY, &property) &&
            strcmp(property.name, "panel orientation") == 0 && values[i] < KWR_COUNT(turns))
            return turns[values[i]];
    }
    return 0;
}

/* The one that already drives the connector, else the first that can. Zero if there is none. */
static uint32_t crtc_for(const kms *card, const struct drm_mode_get_connector *connector,
                         const uint32_t *encoders, const uint32_t *crtcs, uint32_t crtc_count) {
    struct drm_mode_get_encoder encoder = {.encoder_id = connector->encoder_id};
    if (ask(card, DRM_IOCTL_MODE_GETENCODER, &encoder) && encoder.crtc_id) return encoder.crtc_id;
    for (uint32_t i = 0; i < connector->count_encoders; i++) {
        encoder = (struct drm_mode_get_encoder){.encoder_id = encoders[i]};
        if (!ask(card, DRM_IOCTL_MODE_GETENCODER, &encoder)) continue;
        for (uint32_t crtc = 0; crtc < crtc_count && crtc < 32; crtc++)
            if (encoder.possible_crtcs >> crtc & 1) return crtcs[crtc];
    }
    return 0;
}

static bool use_connector(kms *card, uint32_t id, const uint32_t *crtcs, uint32_t crtc_count) {
    /* Asking with no room makes the kernel look for a screen. */
    struct drm_mode_get_connector connector = {.connector_id = id};
    if (!ask(card, DRM_IOCTL_MODE_GETCONNECTOR, &connector)) return false;
    struct drm_mode_modeinfo modes[MOST_MODES] = {0};
    uint32_t encoders[MOST_OBJECTS] = {0}, properties[MOST_OBJECTS] = {0};
    uint64_t values[MOST_OBJECTS] = {0};
    connector = (struct drm_mode_get_connector){.connector_id = id,
                                                .modes_ptr = address_of(modes),
                                                .count_modes = MOST_MODES,
                                                .encoders_ptr = address_of(encoders),
                                                .count_encoders = MOST_OBJECTS,
                                                .props_ptr = address_of(properties),
                                                .prop_values_ptr = address_of(values),
                                                .count_props = MOST_OBJECTS};
    if (!ask(card, DRM_IOCTL_MODE_GETCONNECTOR, &connector) || connector.connection != CONNECTED ||
        !connector.count_modes || connector.count_modes > MOST_MODES ||
        connector.count_encoders > MOST_OBJECTS || connector.count_props > MOST_OBJECTS)
        return false;
    uint32_t crtc = crtc_for(card, &connector, encoders, crtcs, crtc_count);
    card->before = (struct drm_mode_crtc){.crtc_id = crtc};
    if (!crtc || !ask(card, DRM_IOCTL_MODE_GETCRTC, &card->before)) return false;
    card->connector = id;
    /* The kernel lists the preferred mode first. */
    card->mode = card->before.mode_valid ? card->before.mode : modes[0];
    card->display.panel =
        (kwr_panel){.width = card->mode.hdisplay,
                    .height = card->mode.vdisplay,
                    .quarter_turns = turns_of(card, properties, values, connector.count_props)};
    return true;
}

static const char *find_screen(kms *card) {
    uint32_t connectors[MOST_OBJECTS] = {0}, crtcs[MOST_OBJECTS] = {0};
    struct drm_mode_card_res resources = {.connector_id_ptr = address_of(connectors),
                                          .count_connectors = MOST_OBJECTS,
                                          .crtc_id_ptr = address_of(crtcs),
                                          .count_crtcs = MOST_OBJECTS};
    if (!ask(card, DRM_IOCTL_MODE_GETRESOURCES, &resources)) return "it is not a display";
    for (uint32_t i = 0; i < resources.count_connectors && i < MOST_OBJECTS; i++)
        if (use_connector(card, connectors[i], crtcs, resources.count_crtcs)) return NULL;
    return "no screen is connected";
}

static bool make_buffer(const kms *card, dumb_buffer *buffer) {
    const kwr_panel *panel = &card->display.panel;
    bool narrow = panel->format == KWR_RGB565;
    struct drm_mode_create_dumb dumb = {.width = (uint32_t)panel->width,
                                        .height = (uint32_t)panel->height,
                                        .bpp = narrow ? 16 : 32};
    if (!ask(card, DRM_IOCTL_MODE_CREATE_DUMB, &dumb)) return false;
    struct drm_mode_fb_cmd framebuffer = {.width = dumb.width,
                                          .height = dumb.height,
                                          .pitch = dumb.pitch,
                                          .bpp = dumb.bpp,
                                          .depth = narrow ? 16 : 24,
                                          .handle = dumb.handle};
    struct drm_mode_map_dumb map = {.handle = dumb.handle};
    if (!ask(card, DRM_IOCTL_MODE_ADDFB, &framebuffer) || !ask(card, DRM_IOCTL_MODE_MAP_DUMB, &map))
        return false;
    size_t size = (size_t)dumb.size;
    void *pixels =
        mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED, card->fd, (off_t)map.offset);
    if (pixels == MAP_FAILED) return false;
    *buffer =
        (dumb_buffer){{memset(pixels, 0, size), (ptrdiff_t)dumb.pitch}, size, framebuffer.fb_id};
    return true;
}

static bool set_crtc(const kms *card, struct drm_mode_crtc crtc) {
    crtc.set_connectors_ptr = address_of(&card->connector);
    crtc.count_connectors = crtc.mode_valid ? 1 : 0;
    return ask(card, DRM_IOCTL_MODE_SETCRTC, &crtc);
}

static bool show_buffer(const kms *card, int which) {
    return set_crtc(card, (struct drm_mode_crtc){.crtc_id = card->before.crtc_id,
                                                 .fb_id = card->buffers[which].framebuffer,
                                                 .mode_valid = 1,
                                                 .mode = card->mode});
}

static void unmap_buffers(kms *card) {
    for (int i = 0; i < 2; i++) {
        if (card->buffers[i].size) munmap(card->buffers[i].page.pixels, card->buffers[i].size);
        card->buffers[i] = (dumb_buffer){0};
    }
}

static bool light_up(kms *card, kwr_format format) {
    unmap_buffers(card);
    card->display.panel.format = format;
    card->shown = make_buffer(card, &card->buffers[0]) && make_buffer(card, &card->buffers[1]) &&
                  show_buffer(card, 1);
    return card->shown;
}

/* A blanked screen may never answer, which must not stop the game. */
static void await_flip(kms *card) {
    struct pollfd events = {.fd = card->fd, .events = POLLIN};
    char drained[1024];
    if (card->flipping && poll(&events, 1, FLIP_PATIENCE_MS) > 0)
        card->flipping = read(card->fd, drained, sizeof drained) <= 0;
}

static kwr_page begin(kwr_display *display) {
    kms *card = (kms *)display;
    await_flip(card);
    return card->buffers[card->back].page;
}

static bool present(kwr_display *display) {
    kms *card = (kms *)display;
    struct drm_mode_crtc_page_flip flip = {.crtc_id = card->before.crtc_id,
                                           .fb_id = card->buffers[card->back].framebuffer,
                                           .flags = DRM_MODE_PAGE_FLIP_EVENT};
    card->flipping = ask(card, DRM_IOCTL_MODE_PAGE_FLIP, &flip);
    /* Some drivers cannot flip, and none can while the screen is off. */
    if (!card->flipping && !show_buffer(card, card->back)) return false;
    card->back ^= 1;
    return true;
}

/* Closing the card frees the buffers. */
static void close_card(kwr_display *display) {
    kms *card = (kms *)display;
    await_flip(card);
    if (card->shown) set_crtc(card, card->before);
    unmap_buffers(card);
    if (card->fd >= 0) close(card->fd);
    free(card);
}

static const char *start(kms *card, const char *path, kwr_format format) {
    card->fd = open(path, O_RDWR | O_CLOEXEC | O_NOCTTY);
    if (card->fd < 0) return strerror(errno);
    const char *why = find_screen(card);
    if (why) return why;
    if (light_up(card, format) || light_up(card, format == KWR_RGB565 ? KWR_XRGB8888 : KWR_RGB565))
        return NULL;
    return errno == EACCES ? "another program has the screen" : strerror(errno);
}

kwr_display *kwr_kms_open(const char *path, kwr_format format, const char **why) {
    kms *card = calloc(1, sizeof *card);
    *why = "out of memory";
    if (!card) return NULL;
    card->display = (kwr_display){.begin = begin, .present = present, .close = close_card};
    *why = start(card, path, format);
    if (!*why) return &card->display;
    close_card(&card->display);
    return NULL;
}
