#include "platform/sdl/devices.h"

/* SDL names the face buttons as on an Xbox pad, and we go by their places. */
static const uint16_t pad_buttons[] = {
    [SDL_CONTROLLER_BUTTON_A] = KWR_BUTTON_B,
    [SDL_CONTROLLER_BUTTON_B] = KWR_BUTTON_A,
    [SDL_CONTROLLER_BUTTON_X] = KWR_BUTTON_Y,
    [SDL_CONTROLLER_BUTTON_Y] = KWR_BUTTON_X,
    [SDL_CONTROLLER_BUTTON_BACK] = KWR_BUTTON_SELECT,
    [SDL_CONTROLLER_BUTTON_START] = KWR_BUTTON_START,
    [SDL_CONTROLLER_BUTTON_LEFTSTICK] = KWR_BUTTON_L3,
    [SDL_CONTROLLER_BUTTON_RIGHTSTICK] = KWR_BUTTON_R3,
    [SDL_CONTROLLER_BUTTON_LEFTSHOULDER] = KWR_BUTTON_L,
    [SDL_CONTROLLER_BUTTON_RIGHTSHOULDER] = KWR_BUTTON_R,
    [SDL_CONTROLLER_BUTTON_DPAD_UP] = KWR_BUTTON_UP,
    [SDL_CONTROLLER_BUTTON_DPAD_DOWN] = KWR_BUTTON_DOWN,
    [SDL_CONTROLLER_BUTTON_DPAD_LEFT] = KWR_BUTTON_LEFT,
    [SDL_CONTROLLER_BUTTON_DPAD_RIGHT] = KWR_BUTTON_RIGHT,
};

/* Gives -1 if there is none. NULL finds a free slot. */
static int slot_of(const kwr_devices *devices, const SDL_GameController *pad) {
    for (int slot = 0; slot < KWR_PADS; slot++)
        if (devices->pads[slot] == pad) return slot;
    return -1;
}

static int slot_of_id(const kwr_devices *devices, SDL_JoystickID id) {
    const SDL_GameController *pad = SDL_GameControllerFromInstanceID(id);
    return pad ? slot_of(devices, pad) : -1;
}

/* Pads keep their slots, and a free slot goes to the first pad that has none. */
static void seat_pads(kwr_devices *devices) {
    for (int index = 0; index < SDL_NumJoysticks(); index++) {
        int slot = slot_of(devices, NULL);
        if (slot < 0) return;
        if (slot_of_id(devices, SDL_JoystickGetDeviceInstanceID(index)) >= 0) continue;
        devices->pads[slot] = SDL_IsGameController(index) ? SDL_GameControllerOpen(index) : NULL;
        devices->held.pads[slot].connected = devices->pads[slot];
    }
}

static void unseat_pad(kwr_devices *devices, int slot) {
    if (slot < 0 || !devices->pads[slot]) return;
    SDL_GameControllerClose(devices->pads[slot]);
    devices->pads[slot] = NULL;
    devices->held.pads[slot] = devices->tapped.pads[slot] = (kwr_pad){0};
}

static void set_pad_button(kwr_devices *devices, int slot, uint16_t button, bool down) {
    uint16_t *held = &devices->held.pads[slot].buttons;
    *held = (uint16_t)(down ? *held | button : *held & ~button);
    if (down) devices->tapped.pads[slot].buttons |= button;
}

static void handle_pad_button(kwr_devices *devices, const SDL_ControllerButtonEvent *event) {
    int slot = slot_of_id(devices, event->which);
    if (slot < 0 || event->button >= SDL_arraysize(pad_buttons)) return;
    /* A and B are SDL's first two, and X and Y the next. */
    bool swapped = devices->a_on_right && event->button <= SDL_CONTROLLER_BUTTON_Y;
    set_pad_button(devices, slot, pad_buttons[event->button ^ swapped],
                   event->state == SDL_PRESSED);
}

static void handle_axis(kwr_devices *devices, const SDL_ControllerAxisEvent *event) {
    int slot = slot_of_id(devices, event->which);
    if (slot < 0) return;
    kwr_pad *pad = &devices->held.pads[slot];
    bool pulled = event->value > KWR_STICK_MAX / 2;
    switch (event->axis) {
    case SDL_CONTROLLER_AXIS_LEFTX: pad->left.x = event->value; break;
    case SDL_CONTROLLER_AXIS_LEFTY: pad->left.y = event->value; break;
    case SDL_CONTROLLER_AXIS_RIGHTX: pad->right.x = event->value; break;
    case SDL_CONTROLLER_AXIS_RIGHTY: pad->right.y = event->value; break;
    case SDL_CONTROLLER_AXIS_TRIGGERLEFT:
        set_pad_button(devices, slot, KWR_BUTTON_L2, pulled);
        break;
    case SDL_CONTROLLER_AXIS_TRIGGERRIGHT:
        set_pad_button(devices, slot, KWR_BUTTON_R2, pulled);
        break;
    default: break;
    }
}

static void handle_key(kwr_devices *devices, const SDL_KeyboardEvent *event) {
    if (event->repeat) return;
    kwr_key key = (kwr_key)event->keysym.scancode;
    kwr_input_set_key(&devices->held, key, event->state == SDL_PRESSED);
    if (event->state == SDL_PRESSED) kwr_input_set_key(&devices->tapped, key, true);
}

static void add_text(kwr_devices *devices, const char *text) {
    size_t length = SDL_strlen(devices->typed);
    SDL_utf8strlcpy(devices->typed + length, text, sizeof devices->typed - length);
}

static void move_mouse(kwr_devices *devices, const kwr_window *window, int x, int y) {
    int width = 1, height = 1;
    SDL_GetWindowSize(window->window, &width, &height);
    SDL_Point at = kwr_window_to_screen(window, ((float)x + 0.5F) / (float)width,
                                        ((float)y + 0.5F) / (float)height);
    devices->held.mouse.x = (int16_t)at.x;
    devices->held.mouse.y = (int16_t)at.y;
}

static void handle_click(kwr_devices *devices, const SDL_MouseButtonEvent *event) {
    uint8_t button = event->button == SDL_BUTTON_LEFT     ? KWR_MOUSE_LEFT
                     : event->button == SDL_BUTTON_RIGHT  ? KWR_MOUSE_RIGHT
                     : event->button == SDL_BUTTON_MIDDLE ? KWR_MOUSE_MIDDLE
                                                          : 0;
    uint8_t *held = &devices->held.mouse.buttons;
    *held = (uint8_t)(event->state == SDL_PRESSED ? *held | button : *held & ~button);
    if (event->state == SDL_PRESSED) devices->tapped.mouse.buttons |= button;
}

static int slot_of_finger(const kwr_devices *devices, const SDL_TouchFingerEvent *event) {
    bool lands = event->type == SDL_FINGERDOWN;
    for (int slot = 0; slot < KWR_TOUCHES; slot++) {
        bool down = devices->held.touches[slot].down;
        if (lands ? !down : down && devices->fingers[slot] == event->fingerId) return slot;
    }
    return -1;
}

static void handle_finger(kwr_devices *devices, const kwr_window *window,
                          const SDL_TouchFingerEvent *event) {
    int slot = slot_of_finger(devices, event);
    /* A trackpad's fingers are not on the screen. */
    if (slot < 0 || SDL_GetTouchDeviceType(event->touchId) > SDL_TOUCH_DEVICE_DIRECT) return;
    SDL_Point at = kwr_window_to_screen(window, event->x, event->y);
    kwr_touch_point touch = {(int16_t)at.x, (int16_t)at.y, event->type != SDL_FINGERUP};
    devices->fingers[slot] = event->fingerId;
    devices->held.touches[slot] = touch;
    if (event->type == SDL_FINGERDOWN) devices->tapped.touches[slot] = touch;
}

void kwr_devices_handle(kwr_devices *devices, const kwr_window *window, const SDL_Event *event) {
    switch (event->type) {
    case SDL_KEYDOWN:
    case SDL_KEYUP: handle_key(devices, &event->key); break;
    case SDL_TEXTINPUT: add_text(devices, event->text.text); break;
    case SDL_WINDOWEVENT:
        if (event->window.event == SDL_WINDOWEVENT_FOCUS_LOST) devices->held.host = KWR_HOST_AWAY;
        if (event->window.event == SDL_WINDOWEVENT_FOCUS_GAINED) devices->held.host = 0;
        break;
    case SDL_MOUSEMOTION:
        devices->has_mouse |= event->motion.xrel || event->motion.yrel;
        move_mouse(devices, window, event->motion.x, event->motion.y);
        break;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        move_mouse(devices, window, event->button.x, event->button.y);
        handle_click(devices, &event->button);
        break;
    case SDL_MOUSEWHEEL:
        devices->tapped.mouse.wheel =
            (int16_t)SDL_max(SDL_min(devices->tapped.mouse.wheel + event->wheel.y, 1000), -1000);
        break;
    case SDL_FINGERDOWN:
    case SDL_FINGERMOTION:
    case SDL_FINGERUP: handle_finger(devices, window, &event->tfinger); break;
    case SDL_CONTROLLERBUTTONDOWN:
    case SDL_CONTROLLERBUTTONUP: handle_pad_button(devices, &event->cbutton); break;
    case SDL_CONTROLLERAXISMOTION: handle_axis(devices, &event->caxis); break;
    case SDL_CONTROLLERDEVICEREMOVED:
        unseat_pad(devices, slot_of_id(devices, event->cdevice.which));
        seat_pads(devices);
        break;
    case SDL_CONTROLLERDEVICEADDED: seat_pads(devices); break;
    default: break;
    }
}

kwr_input kwr_devices_take(kwr_devices *devices) {
    kwr_input input = devices->held;
    const kwr_input *tapped = &devices->tapped;
    input.size = sizeof input;
    for (int i = 0; i < KWR_PADS; i++) input.pads[i].buttons |= tapped->pads[i].buttons;
    for (size_t i = 0; i < sizeof input.keys; i++) input.keys[i] |= tapped->keys[i];
    for (int i = 0; i < KWR_TOUCHES; i++)
        if (!input.touches[i].down) input.touches[i] = tapped->touches[i];
    input.mouse.buttons |= tapped->mouse.buttons;
    input.mouse.wheel = tapped->mouse.wheel;
    devices->tapped = (kwr_input){0};

    const char *rest = devices->typed + kwr_input_add_text(&input, devices->typed);
    SDL_memmove(devices->typed, rest, SDL_strlen(rest) + 1);
    return input;
}

void kwr_devices_follow(kwr_devices *devices, const kwr_requests *requests) {
    /* An input method would swallow the keys that a game is played with, so it is off until needed.
     */
    if (requests->takes_text && !SDL_IsTextInputActive()) SDL_StartTextInput();
    if (!requests->takes_text && SDL_IsTextInputActive()) SDL_StopTextInput();

    /* Each is short and is asked for again, so that a game that hangs leaves no pad shaking. */
    enum { MILLISECONDS_A_RUMBLE = 250 };
    for (int slot = 0; slot < KWR_PADS; slot++) {
        const kwr_rumble rumble = requests->rumble[slot];
        const bool rumbles = rumble.heavy || rumble.light;
        if (devices->pads[slot] && (rumbles || devices->rumbles[slot]))
            SDL_GameControllerRumble(devices->pads[slot], rumble.heavy, rumble.light,
                                     MILLISECONDS_A_RUMBLE);
        devices->rumbles[slot] = rumbles;
    }
}

/* With no desktop, SDL draws a cursor whether or not there is a mouse. */
bool kwr_devices_may_point(const kwr_devices *devices, const char *driver) {
    return devices->has_mouse || SDL_strcasecmp(driver, "KMSDRM") != 0;
}

void kwr_devices_close(kwr_devices *devices) {
    for (int slot = 0; slot < KWR_PADS; slot++) unseat_pad(devices, slot);
}
