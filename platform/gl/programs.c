#include "platform/gl/renderer.h"

#include "base/ease.h"
#include "base/text.h"
#include "scene/enums.h"

enum { SHARED_FILES = 4, MOST_OWN_FILES = 3, LOG_SIZE = 400 };

/* Both stages are compiled from the same files. */
static const char *const shared_files[SHARED_FILES] = {"number", "color", "art", "surface"};

static const struct recipe {
    const char *definition, *files[MOST_OWN_FILES];
} recipes[KWR_GL_PROGRAM_COUNT] = {
    [KWR_GL_PICTURES] = {"PICTURES", {"quad", "pictures"}},
    [KWR_GL_CANVAS] = {"FROM_CANVAS", {"quad", "pictures"}},
    [KWR_GL_STRIPS] = {"STRIPS", {"quad", "layer", "strips"}},
    [KWR_GL_CELLS] = {"CELLS", {"layer", "cells"}},
    [KWR_GL_MEMBERS] = {"MEMBERS", {"motion", "members"}},
    [KWR_GL_WHITE] = {"WHITE", {"filters"}},
    [KWR_GL_BOX] = {"BOX", {"filters"}},
    [KWR_GL_RECOLOR] = {"RECOLOR", {"filters"}},
    [KWR_GL_SHADOW] = {"SHADOW", {"filters"}},
    [KWR_GL_DISPLACEMENT] = {"DISPLACEMENT", {"filters"}},
    [KWR_GL_MASK] = {"MASK", {"filters"}},
    [KWR_GL_VIGNETTE] = {"VIGNETTE", {"filters"}},
    [KWR_GL_WIPE] = {"WIPE", {"filters"}},
    [KWR_GL_LIGHTS] = {"LIGHTS", {"quad", "lights"}},
};

static const char *source_of(const char *name) {
    const kwr_memory_file *file = kwr_gl_shader_files;
    while (file->path && strcmp(file->path, name) != 0) file++;
    return file->bytes;
}

static kwr_status refuse(kwr_gl *gl, const struct recipe *recipe, char *log) {
    KWR_TRY(kwr_gl_check(gl));
    for (char *end = log; (end = strchr(end, '\n')) != NULL;) *end = ' ';
    return kwr_fail(gl->engine, KWR_ERR_REFUSED, "the GL driver refused the shader %s: %s",
                    recipe->definition, log);
}

/* The engine's constants that shaders use, as macros of the same names without KWR_. */
#define AS_UINT(constant, ...) {#constant, constant, "u"},
#define AS_INT(constant, ...) {#constant, constant, ""},
/* clang-format off */
static const struct constant {
    const char *name;
    uint32_t value;
    const char *suffix;
} constants[] = {
    KWR_TINT_MODES(AS_UINT)
    KWR_EASES(AS_INT)
    AS_UINT(KWR_FLIP_X, )
    AS_UINT(KWR_FLIP_Y, )
    AS_UINT(KWR_FLIP_DIAGONAL, )
    AS_UINT(KWR_TURN_120, )
};
/* clang-format on */

enum { CONSTANT_LINE = 64 };

static void define_constants(char *text) {
    for (const struct constant *at = constants; at < constants + KWR_COUNT(constants); at++)
        text += kwr_format_text(text, CONSTANT_LINE, "#define %s %u%s\n", at->name + strlen("KWR_"),
                                (unsigned)at->value, at->suffix);
}

static kwr_status attach(kwr_gl *gl, GLuint program, const struct recipe *recipe, GLenum stage) {
    enum { HEADINGS = 6 };
    char definitions[KWR_COUNT(constants) * CONSTANT_LINE];
    define_constants(definitions);

    const kwr_gl_api *api = &gl->api;
    const char *parts[HEADINGS + SHARED_FILES + MOST_OWN_FILES] = {
        api->is_es ? "#version 300 es\nprecision highp float;\nprecision highp int;\n"
                     "precision highp sampler2D;\nprecision highp usampler2DArray;\n"
                   : "#version 330 core\n",
        stage == GL_VERTEX_SHADER ? "#define VERTEX\n#define VARYING out\n"
                                  : "#define VARYING in\n",
        "#define ",
        recipe->definition,
        "\n",
        definitions};
    GLint count = HEADINGS, compiled = 0;
    for (int i = 0; i < SHARED_FILES; i++) parts[count++] = source_of(shared_files[i]);
    for (int i = 0; i < MOST_OWN_FILES && recipe->files[i]; i++)
        parts[count++] = source_of(recipe->files[i]);

    char log[LOG_SIZE] = "";
    GLuint shader = api->CreateShader(stage);
    api->ShaderSource(shader, count, parts, NULL);
    api->CompileShader(shader);
    api->GetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    if (compiled) api->AttachShader(program, shader);
    else api->GetShaderInfoLog(shader, sizeof log, NULL, log);
    api->DeleteShader(shader);
    return compiled ? KWR_OK : refuse(gl, recipe, log);
}

static kwr_status link_program(kwr_gl *gl, GLuint program, const struct recipe *recipe) {
    static const char *const samplers[KWR_GL_UNIT_COUNT] = {"u_pixels", "u_words", "u_records",
                                                            "u_canvas", "u_second_canvas"};
    const kwr_gl_api *api = &gl->api;
    KWR_TRY(attach(gl, program, recipe, GL_VERTEX_SHADER));
    KWR_TRY(attach(gl, program, recipe, GL_FRAGMENT_SHADER));
    GLint linked = 0;
    api->LinkProgram(program);
    api->GetProgramiv(program, GL_LINK_STATUS, &linked);
    if (!linked) {
        char log[LOG_SIZE] = "";
        api->GetProgramInfoLog(program, sizeof log, NULL, log);
        return refuse(gl, recipe, log);
    }

    api->UseProgram(program);
    for (GLint unit = 0; unit < KWR_GL_UNIT_COUNT; unit++)
        api->Uniform1i(api->GetUniformLocation(program, samplers[unit]), unit);
    return KWR_OK;
}

kwr_status kwr_gl_use(kwr_gl *gl, kwr_gl_program_name name) {
    kwr_gl_program *program = gl->program = &gl->programs[name];
    if (program->id) {
        gl->api.UseProgram(program->id);
        return KWR_OK;
    }

    program->id = gl->api.CreateProgram();
    kwr_status status = link_program(gl, program->id, &recipes[name]);
    gl->broken |= status != KWR_OK;
    return status;
}

static GLint locate(kwr_gl *gl, const char *name) {
    kwr_gl_program *program = gl->program;
    for (uint32_t i = 0; i < program->uniform_count; i++)
        if (program->uniforms[i].name == name) return program->uniforms[i].location;
    GLint location = gl->api.GetUniformLocation(program->id, name);
    if (program->uniform_count < KWR_COUNT(program->uniforms)) {
        program->uniforms[program->uniform_count].name = name;
        program->uniforms[program->uniform_count++].location = location;
    }
    return location;
}

void kwr_gl_set_array(kwr_gl *gl, const char *name, const void *words, int32_t vectors) {
    gl->api.Uniform4iv(locate(gl, name), vectors, words);
}
