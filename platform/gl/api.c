#include "platform/gl/api.h"

#include "base/text.h"

#include <stdlib.h>

static bool check_version(kwr_gl_api *api, kwr_gl_reason *why) {
    static const char es[] = "OpenGL ES ";
    const char *version = api->GetString ? api->GetString(GL_VERSION) : NULL;
    if (!version) {
        kwr_format_text(why->text, sizeof why->text, "there is no OpenGL context");
        return false;
    }

    api->is_es = strncmp(version, es, sizeof es - 1) == 0;
    char *dot = NULL;
    long major = strtol(version + (api->is_es ? sizeof es - 1 : 0), &dot, 10);
    long minor = *dot == '.' ? strtol(dot + 1, NULL, 10) : 0;
    if (major > 3 || (major == 3 && (api->is_es || minor >= 3))) return true;
    kwr_format_text(why->text, sizeof why->text,
                    "it needs OpenGL 3.3 or OpenGL ES 3.0, and the driver has %s", version);
    return false;
}

bool kwr_gl_api_load(kwr_gl_api *api, kwr_gl_loader load, kwr_gl_reason *why) {
    const char *missing = NULL;
#define LOAD(result, name, parameters) \
    api->name = (result(KWR_GL_CALL *) parameters)load("gl" #name); \
    if (!api->name) missing = "gl" #name;
    KWR_GL_FUNCTIONS(LOAD)
#undef LOAD
    if (!check_version(api, why)) return false;
    if (missing) kwr_format_text(why->text, sizeof why->text, "the driver lacks %s", missing);
    return !missing;
}
