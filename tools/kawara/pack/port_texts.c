/* A port's own files, as https://portmaster.games/packaging.html describes them. */
#include "base/text.h"
#include "tools/kawara/pack/port.h"

#include <cJSON.h>

static bool is_lower(char letter) { return letter >= 'a' && letter <= 'z'; }
static bool is_upper(char letter) { return letter >= 'A' && letter <= 'Z'; }

static bool is_plain(char letter) {
    return is_lower(letter) || is_upper(letter) || (letter >= '0' && letter <= '9');
}

void name_port(const char *id, port_names *names) {
    kwr_format_text(names->port, sizeof names->port, is_plain(*id) ? "%s" : "game%s", id);
    for (char *at = names->port; *at; at++)
        if (is_upper(*at)) *at += 'a' - 'A';
        else if (!is_plain(*at) && *at != '.') *at = '_';

    size_t length = 0;
    for (const char *at = names->title; *at && length + 2 < sizeof names->script; at++) {
        if (!is_plain(*at)) continue;
        if (length && !is_plain(at[-1]) && at[-1] != '\'') names->script[length++] = ' ';
        names->script[length++] = *at;
    }
    names->script[length] = '\0';
    if (!length) kwr_format_text(names->script, sizeof names->script, "%s", names->port);
    if (is_lower(names->script[0])) names->script[0] -= 'a' - 'A';
}

static bool add(kwr_engine *engine, port_text *out, const char *bytes, size_t count) {
    if (!KWR_RESERVE(engine, *out, count)) return false;
    if (count) memcpy(out->items + out->count, bytes, count);
    out->count += (uint32_t)count;
    return true;
}

/* As references, which XML and Markdown both read as plain text. */
static bool add_escaped(kwr_engine *engine, port_text *out, const char *text) {
    for (; *text; text++) {
        char reference[8];
        bool is_control = (uint8_t)*text < ' ' && *text != '\n';
        size_t length =
            strchr("&<>[]*_`#|\\", *text)
                ? kwr_format_text(reference, sizeof reference, "&#%d;", *text)
                : kwr_format_text(reference, sizeof reference, "%c", is_control ? ' ' : *text);
        if (!add(engine, out, reference, length)) return false;
    }
    return true;
}

/* In the form, @p is the port, @s the script, @t the title, @d the description and @a the author.
 */
static bool fill_in(kwr_engine *engine, const port_names *names, const char *form, port_text *out) {
    for (const char *mark; (mark = strchr(form, '@')); form = mark + 2) {
        const char *name = mark[1] == 'p' ? names->port : mark[1] == 's' ? names->script : NULL;
        const char *text = mark[1] == 't'   ? names->title
                           : mark[1] == 'd' ? names->description
                                            : names->author;
        if (!add(engine, out, form, (size_t)(mark - form)) ||
            !(name ? add(engine, out, name, strlen(name)) : add_escaped(engine, out, text)))
            return false;
    }
    return add(engine, out, form, strlen(form));
}

bool write_launcher(kwr_engine *engine, const port_names *names, port_text *out) {
    return fill_in(
        engine, names,
        "#!/bin/bash\n\n"
        "XDG_DATA_HOME=${XDG_DATA_HOME:-$HOME/.local/share}\n\n"
        "for controlfolder in /opt/system/Tools/PortMaster /opt/tools/PortMaster \\\n"
        "  \"$XDG_DATA_HOME/PortMaster\" /roms/ports/PortMaster; do\n"
        "  [ -d \"$controlfolder\" ] && break\n"
        "done\n\n"
        "source \"$controlfolder/control.txt\"\n"
        "[ \"$DEVICE_ARCH\" = armhf ] && export PORT_32BIT=Y\n"
        "[ -f \"$controlfolder/mod_$CFW_NAME.txt\" ] && source "
        "\"$controlfolder/mod_$CFW_NAME.txt\"\n"
        "get_controls\n\n"
        "GAMEDIR=\"/$directory/ports/@p\"\n"
        "cd \"$GAMEDIR\" || exit\n"
        "exec > >(tee \"$GAMEDIR/log.txt\") 2>&1\n\n"
        "export SDL_GAMECONTROLLERCONFIG=\"$sdl_controllerconfig\"\n"
        "player=\"kawara.$DEVICE_ARCH\"\n"
        "$ESUDO chmod +x \"$player\"\n\n"
        "# These firmwares call the right-hand button A, unless set to the Xbox layout.\n"
        "layout=\n"
        "case ${CFW_NAME,,} in\n"
        "  *arkos* | rocknix | jelos | muos | amberelec | emuelec | unofficialos)\n"
        "    grep -qs '# Xbox 360 Layout' \"$controlfolder/gamecontrollerdb.txt\" ||\n"
        "      layout=--a-on-right ;;\n"
        "esac\n\n"
        "$GPTOKEYB \"$player\" &\n"
        "pm_platform_helper \"$GAMEDIR/$player\"\n"
        "\"./$player\" @p.kawara --shipped --fullscreen --saves \"$GAMEDIR/saves\" $layout\n\n"
        "pm_finish\n",
        out);
}

static bool add_list(cJSON *object, const char *name, const char *const *texts, int count) {
    cJSON *list = cJSON_CreateStringArray(texts, count);
    if (cJSON_AddItemToObject(object, name, list)) return true;
    cJSON_Delete(list);
    return false;
}

static bool describe_port(const port_names *names, cJSON *root) {
    char zip[sizeof names->port + 4], script[sizeof names->script + 3];
    kwr_format_text(zip, sizeof zip, "%s.zip", names->port);
    kwr_format_text(script, sizeof script, "%s.sh", names->script);
    if (!cJSON_AddNumberToObject(root, "version", 2) ||
        !cJSON_AddStringToObject(root, "name", zip) ||
        !add_list(root, "items", (const char *[]){script, names->port}, 2) ||
        !cJSON_AddNullToObject(root, "items_opt"))
        return false;
    cJSON *about = cJSON_AddObjectToObject(root, "attr");
    return about && cJSON_AddStringToObject(about, "title", names->title) &&
           cJSON_AddStringToObject(about, "desc", names->description) &&
           cJSON_AddStringToObject(about, "inst", "Ready to run.") &&
           add_list(about, "genres", (const char *[]){"other"}, 1) &&
           add_list(about, "porter", &names->author, 1) &&
           cJSON_AddObjectToObject(about, "image") && cJSON_AddTrueToObject(about, "rtr") &&
           cJSON_AddNullToObject(about, "runtime") && cJSON_AddArrayToObject(about, "reqs") &&
           add_list(about, "arch", names->architectures, names->architecture_count);
}

bool write_port_json(kwr_engine *engine, const port_names *names, port_text *out) {
    cJSON *root = cJSON_CreateObject();
    char *text = root && describe_port(names, root) ? cJSON_Print(root) : NULL;
    if (!text) kwr_set_message(engine, "out of memory");
    bool well = text && add(engine, out, text, strlen(text)) && add(engine, out, "\n", 1);
    cJSON_free(text);
    cJSON_Delete(root);
    return well;
}

bool write_game_info(kwr_engine *engine, const port_names *names, port_text *out) {
    return fill_in(engine, names,
                   "<?xml version=\"1.0\" encoding=\"utf-8\"?>\n"
                   "<gameList>\n"
                   "  <game>\n"
                   "    <path>./@s.sh</path>\n"
                   "    <name>@t</name>\n"
                   "    <desc>@d</desc>\n"
                   "    <developer>@a</developer>\n"
                   "    <publisher>@a</publisher>\n"
                   "    <image>./@p/screenshot.png</image>\n"
                   "  </game>\n"
                   "</gameList>\n",
                   out);
}

bool write_read_me(kwr_engine *engine, const port_names *names, port_text *out) {
    return fill_in(engine, names,
                   "## Notes\n\n"
                   "@d\n\n"
                   "Thanks to @a for making @t.\n\n"
                   "## Controls\n\n"
                   "The game reads the pad itself. Select with Start quits, and holding L, R and "
                   "Select opens its menu.\n\n"
                   "## Compile\n\n"
                   "In a checkout of Kawara:\n\n"
                   "```shell\n"
                   "make players\n"
                   "build/kawara pack GAME --target portmaster\n"
                   "```\n",
                   out);
}
