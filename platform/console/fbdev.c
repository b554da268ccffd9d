/* Draws on the page that is showing, in the mode that is set, so there is no mode to put back. */
#include "platform/console/display.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/fb.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <unistd.h>

typedef struct fbdev {
    kwr_display display;
    int fd;
    struct fb_var_screeninfo mode;
    uint8_t *memory;
    size_t size;
    kwr_page page;
    bool can_wait, can_pan;
} fbdev;

static bool is_field(struct fb_bitfield field, uint32_t offset, uint32_t length) {
    return field.offset == offset && field.length == length;
}

static bool read_layout(const struct fb_var_screeninfo *mode, kwr_panel *out) {
    *out = (kwr_panel){.width = (int32_t)mode->xres, .height = (int32_t)mode->yres};
    if (mode->bits_per_pixel == 16) {
        out->format = KWR_RGB565;
        return is_field(mode->red, 11, 5) && is_field(mode->green, 5, 6);
    }
    out->format = KWR_XRGB8888;
    out->blue_first = is_field(mode->blue, 16, 8);
    return mode->bits_per_pixel == 32 && is_field(mode->green, 8, 8) &&
           (out->blue_first || is_field(mode->red, 16, 8));
}

static void clear(const fbdev *device) {
    size_t row_bytes = (size_t)device->mode.xres * device->mode.bits_per_pixel / 8;
    for (int32_t y = 0; y < device->display.panel.height; y++)
        memset(device->page.pixels + y * device->page.pitch, 0, row_bytes);
}

static kwr_page begin(kwr_display *display) {
    fbdev *device = (fbdev *)display;
    uint32_t screen = 0;
    if (device->can_wait && ioctl(device->fd, FBIO_WAITFORVSYNC, &screen) != 0)
        device->can_wait = errno == EINTR;
    return device->page;
}

/* Panning to where it already is makes the drivers that copy to their panel do so. */
static bool present(kwr_display *display) {
    fbdev *device = (fbdev *)display;
    struct fb_var_screeninfo mode = device->mode;
    /* One that has waited already would wait again in the pan, and halve the frame rate. */
    if (device->can_pan && !device->can_wait)
        device->can_pan = ioctl(device->fd, FBIOPAN_DISPLAY, &mode) == 0;
    return true;
}

static void close_device(kwr_display *display) {
    fbdev *device = (fbdev *)display;
    if (device->memory) {
        clear(device);
        munmap(device->memory, device->size);
    }
    if (device->fd >= 0) close(device->fd);
    free(device);
}

static const char *start(fbdev *device, const char *path) {
    struct fb_fix_screeninfo fixed;
    const struct fb_var_screeninfo *mode = &device->mode;
    device->fd = open(path, O_RDWR | O_CLOEXEC | O_NOCTTY);
    if (device->fd < 0) return strerror(errno);
    if (ioctl(device->fd, FBIOGET_VSCREENINFO, &device->mode) != 0 ||
        ioctl(device->fd, FBIOGET_FSCREENINFO, &fixed) != 0)
        return "it is not a display";
    if (!read_layout(mode, &device->display.panel))
        return "its pixels are neither RGB565 nor 32-bit; try fbset -depth 32";
    uint64_t first = (uint64_t)mode->yoffset * fixed.line_length;
    uint64_t left = (uint64_t)mode->xoffset * mode->bits_per_pixel / 8;
    uint64_t end = first + (uint64_t)mode->yres * fixed.line_length;
    if (!mode->xres || !mode->yres || end > fixed.smem_len ||
        left + (uint64_t)mode->xres * mode->bits_per_pixel / 8 > fixed.line_length)
        return "its picture does not fit in its memory";
    /* The mapping starts at the beginning of a page of memory, and the pixels may not. */
    size_t lead = fixed.smem_start % (size_t)sysconf(_SC_PAGESIZE);
    device->size = lead + fixed.smem_len;
    void *memory = mmap(NULL, device->size, PROT_READ | PROT_WRITE, MAP_SHARED, device->fd, 0);
    if (memory == MAP_FAILED) return strerror(errno);
    device->memory = memory;
    device->page = (kwr_page){device->memory + lead + first + left, (ptrdiff_t)fixed.line_length};
    device->can_wait = device->can_pan = true;
    return NULL;
}

kwr_display *kwr_fbdev_open(const char *path, const char **why) {
    fbdev *device = calloc(1, sizeof *device);
    *why = "out of memory";
    if (!device) return NULL;
    device->display = (kwr_display){.begin = begin, .present = present, .close = close_device};
    *why = start(device, path);
    if (!*why) return &device->display;
    close_device(&device->display);
    return NULL;
}
