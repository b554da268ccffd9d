/* Run inside console.sh's machine: plugs in a gamepad, pushes its hat up, presses its top button,
 * and then holds Select and Start. */
#include <fcntl.h>
#include <linux/uinput.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <unistd.h>

static int pad;

static void send(int type, int code, int value) {
    const struct input_event events[] = {{.type = type, .code = code, .value = value},
                                         {.type = EV_SYN, .code = SYN_REPORT}};
    if (write(pad, events, sizeof events) != sizeof events) exit(1);
}

int main(void) {
    static const int buttons[] = {BTN_SOUTH, BTN_NORTH, BTN_SELECT, BTN_START};
    pad = open("/dev/uinput", O_WRONLY);
    ioctl(pad, UI_SET_EVBIT, EV_KEY);
    ioctl(pad, UI_SET_EVBIT, EV_ABS);
    for (size_t i = 0; i < sizeof buttons / sizeof *buttons; i++)
        ioctl(pad, UI_SET_KEYBIT, buttons[i]);
    ioctl(pad, UI_ABS_SETUP, &(struct uinput_abs_setup){ABS_HAT0Y, {.minimum = -1, .maximum = 1}});
    ioctl(pad, UI_DEV_SETUP, &(struct uinput_setup){.name = "test pad"});
    if (ioctl(pad, UI_DEV_CREATE) != 0) return 1;
    send(EV_ABS, ABS_HAT0Y, -1);
    send(EV_KEY, BTN_NORTH, 1);
    sleep(3);
    send(EV_KEY, BTN_SELECT, 1);
    send(EV_KEY, BTN_START, 1);
    pause();
}
