#include "libretro/frontend.h"

#include <stdio.h>

kwr_frontend_callbacks kwr_frontend;

bool kwr_frontend_ask(unsigned command, const void *data) {
    return kwr_frontend.environment && kwr_frontend.environment(command, (void *)(uintptr_t)data);
}

bool kwr_frontend_flag(unsigned command) {
    bool flag = false;
    return kwr_frontend_ask(command, &flag) && flag;
}

static bool ask_for_vfs(unsigned version) {
    struct retro_vfs_interface_info info = {version, NULL};
    if (!kwr_frontend_ask(RETRO_ENVIRONMENT_GET_VFS_INTERFACE, &info) || !info.iface) return false;
    kwr_frontend.vfs = info.iface;
    kwr_frontend.vfs_version = version;
    return true;
}

void kwr_frontend_connect(retro_environment_t environment) {
    kwr_frontend.environment = environment;
    struct retro_log_callback logging = {NULL};
    if (kwr_frontend_ask(RETRO_ENVIRONMENT_GET_LOG_INTERFACE, &logging))
        kwr_frontend.log = logging.log;
    if (!ask_for_vfs(3)) ask_for_vfs(1);
}

void kwr_frontend_show(const char *message) {
    const struct retro_message shown = {message, 5 * KWR_STEPS_PER_SECOND};
    kwr_frontend_ask(RETRO_ENVIRONMENT_SET_MESSAGE, &shown);
}

void kwr_frontend_log(void *user, kwr_log_level level, const char *message) {
    (void)user;
    static const enum retro_log_level levels[] = {RETRO_LOG_INFO, RETRO_LOG_WARN, RETRO_LOG_ERROR};
    if (kwr_frontend.log) kwr_frontend.log(levels[level], "[Kawara] %s\n", message);
    else fprintf(stderr, "[Kawara] %s\n", message);
    if (level != KWR_LOG_ERROR) return;
    snprintf(kwr_frontend.last_error, sizeof kwr_frontend.last_error, "%s", message);
    kwr_frontend_show(message);
}
