#include "platform/console/evdev.h"

#include "platform/host/arguments.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/inotify.h>
#include <sys/ioctl.h>
#include <unistd.h>

#define FOLDER "/dev/input"
enum { MOST_NUMBERS = 64, PROPERTY_ACCELEROMETER = 6, VENDOR_OF_XBOX_PADS = 0x045e };

static kwr_code_set ask_set(int fd, unsigned long request) {
    kwr_code_set set = {0};
    ioctl(fd, request, &set);
    return set;
}

/* At the start, and after the kernel dropped events. */
static void read_state(int fd, kwr_controller *controller) {
    kwr_code_set axes = ask_set(fd, EVIOCGBIT(EV_ABS, sizeof axes));
    controller->held = ask_set(fd, EVIOCGKEY(sizeof controller->held));
    for (unsigned code = 0; code < ABS_CNT; code++)
        if (kwr_code_in(&axes, code)) ioctl(fd, EVIOCGABS(code), &controller->axes[code]);
}

/* KWR_PADS if all are taken. */
static int free_pad(const kwr_evdev *devices) {
    unsigned taken = 0;
    for (int i = 0; i < devices->count; i++)
        if (devices->files[i].is_gamepad) taken |= 1U << devices->controllers[i].pad;
    return kwr_lowest_bit(~taken);
}

static void open_device(kwr_evdev *devices, int number) {
    char path[32], name[128] = "";
    snprintf(path, sizeof path, FOLDER "/event%d", number);
    /* Only rumble needs writing, and not every system allows it. */
    int fd = open(path, O_RDWR | O_NONBLOCK | O_CLOEXEC);
    if (fd < 0) fd = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    if (fd < 0) return;
    kwr_code_set keys = ask_set(fd, EVIOCGBIT(EV_KEY, sizeof keys));
    kwr_code_set properties = ask_set(fd, EVIOCGPROP(sizeof properties));
    bool is_gamepad = kwr_code_in(&keys, BTN_GAMEPAD) || kwr_code_in(&keys, BTN_JOYSTICK);
    /* The axes of these are no sticks. */
    bool points = kwr_code_in(&keys, BTN_TOUCH) || kwr_code_in(&keys, BTN_MOUSE) ||
                  kwr_code_in(&properties, INPUT_PROP_DIRECT) ||
                  kwr_code_in(&properties, PROPERTY_ACCELEROMETER);
    int pad = is_gamepad ? free_pad(devices) : 0;
    if (pad == KWR_PADS || (points && !is_gamepad && !kwr_code_in(&keys, KEY_ENTER))) {
        close(fd);
        return;
    }
    kwr_code_set effects = ask_set(fd, EVIOCGBIT(EV_FF, sizeof effects));
    devices->files[devices->count] = (kwr_evdev_file){
        fd, number, is_gamepad, .can_rumble = kwr_code_in(&effects, FF_RUMBLE), .effect = -1};
    struct input_id id = {0};
    ioctl(fd, EVIOCGID, &id);
    devices->controllers[devices->count] =
        (kwr_controller){.pad = pad, .x_is_north = id.vendor == VENDOR_OF_XBOX_PADS};
    read_state(fd, &devices->controllers[devices->count++]);
    if (!devices->verbose) return;
    ioctl(fd, EVIOCGNAME(sizeof name - 1), name);
    printf("event%d: \"%s\", for pad %d\n", number, name, pad + 1);
}

static void scan(kwr_evdev *devices) {
    uint64_t known = 0;
    for (int i = 0; i < devices->count; i++) known |= (uint64_t)1 << devices->files[i].number;
    for (int number = 0; number < MOST_NUMBERS && devices->count < KWR_EVDEV_MAX; number++)
        if (!(known >> number & 1)) open_device(devices, number);
}

void kwr_evdev_open(kwr_evdev *devices, bool verbose) {
    devices->verbose = verbose;
    devices->count = 0;
    devices->watch = inotify_init1(IN_NONBLOCK | IN_CLOEXEC);
    /* A new device becomes readable only when its permissions are set. */
    inotify_add_watch(devices->watch, FOLDER, IN_CREATE | IN_ATTRIB);
    scan(devices);
    if (!devices->count)
        kwr_complain("warning: no keys or pads can be read in " FOLDER
                     "; is this user in the group 'input'?");
}

/* False once it is unplugged. */
static bool read_events(kwr_evdev *devices, int index) {
    const kwr_evdev_file *file = &devices->files[index];
    kwr_controller *controller = &devices->controllers[index];
    struct input_event events[64];
    bool dropped = false;
    ssize_t size = 0;
    while ((size = read(file->fd, events, sizeof events)) > 0) {
        for (const struct input_event *event = events; (size -= (ssize_t)sizeof *event) >= 0;
             event++) {
            dropped |= event->type == EV_SYN && event->code == SYN_DROPPED;
            kwr_controller_note(controller, event);
            if (devices->verbose && event->type == EV_ABS)
                printf("event%d: axis %d is at %d\n", file->number, event->code, event->value);
            if (devices->verbose && event->type == EV_KEY && event->value == 1)
                printf("event%d: key %d\n", file->number, event->code);
        }
    }
    bool present = size == 0 || errno != ENODEV;
    if (dropped) read_state(file->fd, controller);
    return present;
}

void kwr_evdev_poll(kwr_evdev *devices) {
    char notices[1024];
    bool changed = false;
    while (read(devices->watch, notices, sizeof notices) > 0) changed = true;
    for (int i = devices->count - 1; i >= 0; i--) {
        if (read_events(devices, i)) continue;
        close(devices->files[i].fd);
        devices->files[i] = devices->files[--devices->count];
        devices->controllers[i] = devices->controllers[devices->count];
        changed = true;
    }
    if (changed) scan(devices);
    if (devices->verbose) fflush(stdout);
}

/* An effect with no length plays until it is stopped. */
static bool set_rumble(kwr_evdev_file *file, kwr_rumble rumble) {
    struct ff_effect effect = {
        .type = FF_RUMBLE, .id = file->effect, .u.rumble = {rumble.heavy, rumble.light}};
    const bool plays = rumble.heavy || rumble.light;
    if (plays && ioctl(file->fd, EVIOCSFF, &effect) != 0) return false;
    file->effect = effect.id;
    file->rumble = rumble;

    const struct input_event event = {.type = EV_FF, .code = (uint16_t)effect.id, .value = plays};
    return write(file->fd, &event, sizeof event) == sizeof event;
}

void kwr_evdev_rumble(kwr_evdev *devices, const kwr_rumble rumble[KWR_PADS]) {
    for (int i = 0; i < devices->count; i++) {
        kwr_evdev_file *file = &devices->files[i];
        const kwr_rumble wanted = rumble[devices->controllers[i].pad];
        if (file->can_rumble &&
            (wanted.heavy != file->rumble.heavy || wanted.light != file->rumble.light))
            file->can_rumble = set_rumble(file, wanted);
    }
}

void kwr_evdev_close(kwr_evdev *devices) {
    while (devices->count) close(devices->files[--devices->count].fd);
    if (devices->watch >= 0) close(devices->watch);
}
