#include "platform/gl/headless.h"

#include "base/text.h"

#include <dlfcn.h>

enum {
    EGL_OPENGL_CORE_PROFILE_BIT = 1,
    EGL_NONE = 0x3038,
    EGL_CONTEXT_MAJOR_VERSION = 0x3098,
    EGL_OPENGL_ES_API = 0x30a0,
    EGL_OPENGL_API = 0x30a2,
    EGL_CONTEXT_MINOR_VERSION = 0x30fb,
    EGL_CONTEXT_OPENGL_PROFILE_MASK = 0x30fd,
    EGL_PLATFORM_DEVICE = 0x313f,
    EGL_PLATFORM_SURFACELESS = 0x31dd
};

#define EGL_FUNCTIONS(X) \
    X(unsigned, BindAPI, (unsigned)) \
    X(void *, CreateContext, (void *, void *, void *, const int32_t *)) \
    X(unsigned, DestroyContext, (void *, void *)) \
    X(void *, GetPlatformDisplayEXT, (unsigned, void *, const int32_t *)) \
    X(unsigned, Initialize, (void *, int32_t *, int32_t *)) \
    X(unsigned, MakeCurrent, (void *, void *, void *, void *)) \
    X(unsigned, QueryDevicesEXT, (int32_t, void **, int32_t *)) \
    X(unsigned, Terminate, (void *))

typedef struct egl_api {
#define FIELD(result, name, parameters) result(*name) parameters;
    EGL_FUNCTIONS(FIELD)
#undef FIELD
} egl_api;

static egl_api load_egl(kwr_gl_loader load) {
#define LOAD(result, name, parameters) .name = (result(*) parameters)load("egl" #name),
    return (egl_api){EGL_FUNCTIONS(LOAD)};
#undef LOAD
}

static bool refuse(kwr_gl_reason *why, const char *text, const char *detail) {
    kwr_format_text(why->text, sizeof why->text, "%s%s", text, detail);
    return false;
}

/* Mesa has a platform for this. Other drivers offer their devices. */
static void *open_display(const egl_api *egl) {
    if (!egl->GetPlatformDisplayEXT) return NULL;
    void *display = egl->GetPlatformDisplayEXT(EGL_PLATFORM_SURFACELESS, NULL, NULL),
         *device = NULL;
    if (display && egl->Initialize(display, NULL, NULL)) return display;
    int32_t count = 0;
    if (!egl->QueryDevicesEXT || !egl->QueryDevicesEXT(1, &device, &count) || !count) return NULL;
    display = egl->GetPlatformDisplayEXT(EGL_PLATFORM_DEVICE, device, NULL);
    return display && egl->Initialize(display, NULL, NULL) ? display : NULL;
}

static void *create_context(const egl_api *egl, void *display, bool es) {
    static const int32_t for_es[] = {EGL_CONTEXT_MAJOR_VERSION, 3, EGL_NONE};
    static const int32_t for_core[] = {EGL_CONTEXT_MAJOR_VERSION,
                                       3,
                                       EGL_CONTEXT_MINOR_VERSION,
                                       3,
                                       EGL_CONTEXT_OPENGL_PROFILE_MASK,
                                       EGL_OPENGL_CORE_PROFILE_BIT,
                                       EGL_NONE};
    if (!egl->BindAPI(es ? EGL_OPENGL_ES_API : EGL_OPENGL_API)) return NULL;
    return egl->CreateContext(display, NULL, NULL, es ? for_es : for_core);
}

static bool open_context(kwr_headless *headless, kwr_gl_flavor flavor, kwr_gl_reason *why) {
    /* It stays loaded, as drivers leave handlers behind that run at exit. */
    void *library = dlopen("libEGL.so.1", RTLD_NOW);
    void *symbol = library ? dlsym(library, "eglGetProcAddress") : NULL;
    if (!symbol) return refuse(why, "EGL cannot be loaded: ", dlerror());
    memcpy(&headless->load, &symbol, sizeof symbol);
    const egl_api egl = load_egl(headless->load);
    headless->display = open_display(&egl);
    if (!headless->display) return refuse(why, "EGL has no driver that works without a window", "");
    if (flavor != KWR_GL_CORE) headless->context = create_context(&egl, headless->display, true);
    if (flavor != KWR_GL_ES && !headless->context)
        headless->context = create_context(&egl, headless->display, false);
    if (headless->context && egl.MakeCurrent(headless->display, NULL, NULL, headless->context))
        return true;
    return refuse(why, "the driver has neither OpenGL ES 3.0 nor OpenGL 3.3", "");
}

bool kwr_headless_open(kwr_headless *headless, kwr_gl_flavor flavor, kwr_gl_reason *why) {
    *headless = (kwr_headless){0};
    if (kwr_gl_is_built(why) && open_context(headless, flavor, why))
        headless->gl = kwr_gl_open(headless->load, why);
    if (!headless->gl) kwr_headless_close(headless);
    return headless->gl;
}

void kwr_headless_close(kwr_headless *headless) {
    kwr_gl_close(headless->gl);
    if (headless->display) {
        const egl_api egl = load_egl(headless->load);
        egl.MakeCurrent(headless->display, NULL, NULL, NULL);
        if (headless->context) egl.DestroyContext(headless->display, headless->context);
        egl.Terminate(headless->display);
    }
    *headless = (kwr_headless){0};
}
