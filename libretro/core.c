/* The libretro entry points: a host for whatever kwr_game_kind_for gives. */
#include "libretro/frontend.h"
#include "libretro/hardware.h"
#include "libretro/no_game.h"
#include "libretro/ports.h"
#include "libretro/progress.h"
#include "libretro/typing.h"
#include "libretro/vfs.h"
#include "platform/host/threads.h"
#include "platform/system/system.h"

#include <stdio.h>
#include <string.h>

enum { VIDEO_WANTED = 1, AUDIO_WANTED = 2, FAST_STATES_WANTED = 4, MOST_RUN_AHEAD = 16 };

/* All zero while no content is loaded. */
static struct content {
    kwr_machine *machine;
    kwr_host_threads *threads;
    kwr_settings settings;
    kwr_video video;
    kwr_progress progress;
    uint32_t unsure_runs; /* For so many more, a frame may be one that is taken back. */
    uint32_t runs_since_quit;
    bool has_ended; /* The game quit, and has been told so. */
    bool explained_hotkeys, explained_typing;
    bool listens, is_netplay;
} content;

static kwr_ports ports;

unsigned retro_api_version(void) { return RETRO_API_VERSION; }

void retro_set_environment(retro_environment_t environment) {
    kwr_frontend_connect(environment);
    const bool has_own_game = kwr_game_kind_for(NULL);
    kwr_frontend_ask(RETRO_ENVIRONMENT_SET_SUPPORT_NO_GAME, &has_own_game);
    kwr_settings_declare();
}

void retro_set_video_refresh(retro_video_refresh_t video) { kwr_frontend.video = video; }
void retro_set_audio_sample(retro_audio_sample_t audio) { (void)audio; }
void retro_set_audio_sample_batch(retro_audio_sample_batch_t audio) { kwr_frontend.audio = audio; }
void retro_set_input_poll(retro_input_poll_t poll) { kwr_frontend.poll = poll; }
void retro_set_input_state(retro_input_state_t input) { kwr_frontend.input = input; }

void retro_init(void) { kwr_frontend_connect(kwr_frontend.environment); }

void retro_deinit(void) {
    retro_unload_game();
    ports = (kwr_ports){0};
    kwr_frontend.log = NULL;
    kwr_frontend.vfs = NULL;
}

void retro_get_system_info(struct retro_system_info *info) {
    const kwr_game_kind *own_game = kwr_game_kind_for(NULL);
    kwr_manifest manifest = KWR_MANIFEST;
    if (own_game && own_game->describe) own_game->describe(&manifest);
    *info = (struct retro_system_info){
        .library_name = manifest.title ? manifest.title : "Kawara",
        .library_version = kwr_version(),
        .valid_extensions = own_game ? "" : "kawara|zip|lua|tmx|tmj|json|world|js|ldtk",
        .need_fullpath = true,
        .block_extract = true};
}

void retro_get_system_av_info(struct retro_system_av_info *info) {
    const kwr_manifest fallback = KWR_MANIFEST;
    const kwr_manifest *screen =
        content.machine ? kwr_machine_manifest(content.machine) : &fallback;
    const unsigned width = (unsigned)screen->width, height = (unsigned)screen->height;
    *info =
        (struct retro_system_av_info){{width, height, width, height, (float)width / (float)height},
                                      {KWR_STEPS_PER_SECOND, KWR_SAMPLE_RATE}};
}

unsigned retro_get_region(void) { return RETRO_REGION_NTSC; }

void retro_set_controller_port_device(unsigned port, unsigned device) {
    if (port < KWR_PADS) ports.unplugged[port] = (device & RETRO_DEVICE_MASK) == RETRO_DEVICE_NONE;
}

static bool open_content(const char *path) {
    const kwr_files_desc files = kwr_frontend_files();
    /* Only the frontend may know that it is a folder. */
    bool is_rom = path && kwr_path_is_rom(path, &files);
    kwr_machine_desc desc = KWR_MACHINE_DESC;
    desc.kind = kwr_game_kind_for(is_rom && !kwr_path_is_rom(path, NULL) ? "main.lua" : path);
    if (!desc.kind) {
        kwr_frontend_log(NULL, KWR_LOG_ERROR,
                         path ? "this core does not open that content"
                              : "this core needs a ROM or a map");
        return false;
    }
    bool is_viewer = desc.kind == kwr_viewer_kind();
    content.settings = kwr_settings_read();
    desc.path = path;
    desc.files = &files;
    desc.width = is_viewer ? content.settings.map_width : 0;
    desc.height = is_viewer ? content.settings.map_height : 0;
    desc.seed = content.settings.fresh_seed ? kwr_system_seed() : 0;
    desc.date = content.settings.fresh_seed ? kwr_system_date() : 0;
    desc.keyboard_pad = false;
    desc.logger = kwr_frontend_log;
    desc.workers = content.settings.threads;
    content.threads = kwr_host_threads_start(&desc);
    if (kwr_machine_open(&desc, &content.machine) != KWR_OK) return false;
    /* A game waits for its save RAM. A map has none, and a bad one is refused now. */
    if (is_viewer && kwr_machine_reset(content.machine) != KWR_OK) return false;
    if (!kwr_progress_open(&content.progress, content.machine, is_viewer ? NULL : path ? path : ""))
        return false;
    kwr_ports_describe(&ports, is_viewer);
    if (content.settings.gl && kwr_hardware_request()) content.settings.format = KWR_XRGB8888;
    return kwr_video_open(&content.video, kwr_machine_manifest(content.machine),
                          content.settings.format);
}

bool retro_load_game(const struct retro_game_info *game) {
    retro_unload_game();
    if (open_content(game && game->path && game->path[0] ? game->path : NULL)) return true;
    retro_unload_game();
    kwr_no_game_explain(kwr_frontend.last_error);
    return false;
}

bool retro_load_game_special(unsigned type, const struct retro_game_info *info, size_t count) {
    (void)type, (void)info, (void)count;
    return false;
}

static void tell_of_quitting(void) {
    if (content.machine && content.progress.begun && !content.has_ended)
        kwr_machine_quit(content.machine);
    content.has_ended = false;
}

void retro_unload_game(void) {
    tell_of_quitting();
    kwr_ports_rumble(&ports, (const kwr_rumble[KWR_PADS]){{0, 0}});
    kwr_progress_close(&content.progress);
    kwr_machine_close(content.machine);
    kwr_host_threads_stop(content.threads);
    kwr_hardware_release();
    kwr_video_close(&content.video);
    kwr_no_game_close();
    content = (struct content){0};
}

void retro_reset(void) {
    tell_of_quitting();
    if (content.machine) kwr_progress_reset(&content.progress);
}

static void play_sound(bool wanted) {
    static const int16_t silence[KWR_STEP_FRAMES * 2];
    const int16_t *samples = wanted ? kwr_machine_sound(content.machine) : silence;
    for (size_t done = 0, taken = 1; kwr_frontend.audio && taken && done < KWR_STEP_FRAMES;
         done += taken)
        taken = kwr_frontend.audio(samples + done * 2, KWR_STEP_FRAMES - done);
}

/* Run-ahead would take back the frame that quit, and with it what that frame saved. So after a
 * restore, this waits until the frames that count must have quit too. */
static void shut_down_if_quit(void) {
    if (content.unsure_runs) content.unsure_runs--;
    content.runs_since_quit =
        kwr_machine_has_quit(content.machine) ? content.runs_since_quit + 1 : 0;
    if (content.runs_since_quit <= (content.unsure_runs ? MOST_RUN_AHEAD : 0)) return;
    /* A state saved on the way out must not quit when it is loaded. */
    kwr_machine_resume(content.machine);
    content.has_ended = true;
    kwr_frontend_ask(RETRO_ENVIRONMENT_SHUTDOWN, NULL);
}

static void decline_launch(const char *name) {
    char text[160];
    snprintf(text, sizeof text, "To play %s, load it from the frontend's menu", name);
    kwr_frontend_show(text);
}

/* Games often use these two keys, and a player would not guess why they race or restart. */
static void explain_hotkeys(const kwr_input *input) {
    bool is_hotkey =
        kwr_input_get_key(input, KWR_KEY_SPACE) || kwr_input_get_key(input, KWR_KEY_LETTER('h'));
    if (!is_hotkey || content.explained_hotkeys) return;
    content.explained_hotkeys = true;
    kwr_frontend_show("RetroArch takes Space and H as hotkeys too. Its Game Focus (Scroll Lock) "
                      "gives the game all keys.");
}

static void take_text(kwr_input *input) {
    const kwr_requests *game = kwr_machine_requests(content.machine);
    /* Netplay does not carry it, so the two sides would part. */
    const bool listens = game->takes_text && content.settings.keyboard && !content.is_netplay;
    /* A frontend has one callback, which run-ahead's second copy of the core must not take. That
     * copy is never asked for its save RAM. */
    const bool is_first_copy =
        content.progress.frontend_has_ram || !kwr_machine_manifest(content.machine)->save_bytes;
    if (listens && !content.listens && is_first_copy) kwr_typing_listen();
    content.listens = listens;
    kwr_typing_take(listens ? input : NULL);

    if (!game->typing || !input->text[0] || content.explained_typing) return;
    content.explained_typing = content.explained_hotkeys = true;
    kwr_frontend_show("RetroArch takes many letters as hotkeys. To type, turn on its Game Focus "
                      "(Scroll Lock).");
}

static void follow_requests(void) {
    const kwr_requests *game = kwr_machine_requests(content.machine);
    kwr_ports_rumble(&ports, game->rumble);
    if (game->opens_menu) kwr_frontend_show("States and settings are in the frontend's own menu");
    if (kwr_machine_launched(content.machine))
        decline_launch(kwr_machine_launched(content.machine));
}

static void take_new_settings(void) {
    uint32_t asked_before = content.settings.earlier_save;
    content.settings = kwr_settings_read();
    if (!content.settings.earlier_save || content.settings.earlier_save == asked_before) return;
    kwr_progress_bring_back(&content.progress, content.settings.earlier_save - 1);
    kwr_settings_clear_earlier_save();
    content.settings = kwr_settings_read();
}

void retro_run(void) {
    kwr_machine *machine = content.machine;
    if (!machine) {
        kwr_no_game_run();
        play_sound(false);
        return;
    }
    if (kwr_frontend_flag(RETRO_ENVIRONMENT_GET_VARIABLE_UPDATE)) take_new_settings();
    kwr_progress_begin(&content.progress);
    kwr_input input = kwr_ports_read(&ports, &content.settings, machine);
    take_text(&input);
    explain_hotkeys(&input);
    bool stepped = kwr_progress_step(&content.progress, &input);

    int wanted = 0;
    if (!kwr_frontend_ask(RETRO_ENVIRONMENT_GET_AUDIO_VIDEO_ENABLE, &wanted))
        wanted = VIDEO_WANTED | AUDIO_WANTED;
    kwr_hardware_present(&content.video, machine, wanted & VIDEO_WANTED, content.settings.duping);
    play_sound(stepped && wanted & AUDIO_WANTED);
    follow_requests();
    shut_down_if_quit();
}

size_t retro_serialize_size(void) {
    return content.machine ? kwr_machine_manifest(content.machine)->state_bytes : 0;
}

static int purpose_of_state(void) {
    int purpose = 0, wanted = 0;
    if (kwr_frontend_ask(RETRO_ENVIRONMENT_GET_SAVESTATE_CONTEXT, &purpose)) {
        content.is_netplay |= purpose == RETRO_SAVESTATE_CONTEXT_ROLLBACK_NETPLAY;
        return purpose;
    }

    /* Older frontends say only that a state will not reach the disk. */
    kwr_frontend_ask(RETRO_ENVIRONMENT_GET_AUDIO_VIDEO_ENABLE, &wanted);
    return wanted & FAST_STATES_WANTED ? RETRO_SAVESTATE_CONTEXT_ROLLBACK_NETPLAY
                                       : RETRO_SAVESTATE_CONTEXT_NORMAL;
}

bool retro_serialize(void *data, size_t size) {
    size_t used = 0;
    if (!content.machine || !kwr_progress_save_state(&content.progress, data, size, &used))
        return false;
    const int purpose = purpose_of_state();
    /* A second copy of the core is drawing what is shown. */
    if (purpose == RETRO_SAVESTATE_CONTEXT_RUNAHEAD_SAME_BINARY) content.video.may_skip = true;
    else if (purpose != RETRO_SAVESTATE_CONTEXT_RUNAHEAD_SAME_INSTANCE)
        memset((char *)data + used, 0, size - used);
    return true;
}

bool retro_unserialize(const void *data, size_t size) {
    if (!content.machine || !data ||
        !kwr_progress_restore(&content.progress, data, size, purpose_of_state()))
        return false;
    content.unsure_runs = MOST_RUN_AHEAD;
    return true;
}

void retro_cheat_reset(void) {}

void retro_cheat_set(unsigned index, bool enabled, const char *code) {
    (void)index, (void)enabled, (void)code;
}

static void *memory_block(unsigned id, size_t *size) {
    *size = 0;
    if (id != RETRO_MEMORY_SAVE_RAM || !content.machine ||
        !kwr_machine_manifest(content.machine)->save_bytes)
        return NULL;
    content.progress.frontend_has_ram = true;
    return kwr_machine_save_ram(content.machine, size);
}

void *retro_get_memory_data(unsigned id) {
    size_t size = 0;
    return memory_block(id, &size);
}

size_t retro_get_memory_size(unsigned id) {
    size_t size = 0;
    memory_block(id, &size);
    return size;
}
