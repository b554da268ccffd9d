#include "formats/output.h"
#include "samples.h"

#include <signal.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

SCRATCH_SUITE(files);

#define CHECK_TEXT(got, wanted) CHECK_THAT(!strcmp(got, wanted), "\"%s\", not \"%s\"", got, wanted)

Test(files, paths_have_one_normal_form) {
    static const char *const cases[][3] = {
        {"", "a//b/./c/", "a/b/c"},          {"", "a\\..\\..\\b", "../b"},
        {"maps/a.tmx", "../t.png", "t.png"}, {"maps/a.tmx", "C:\\art\\t.png", "C:/art/t.png"},
        {"/a.tmx", "../../t.png", "/t.png"}, {"a.tmx", ".", ""},
        {"../a.tmx", "../..x", "../../..x"}, {"content://games/a.tmx", "b", "content://games/b"},
    };
    kwr_path path;
    for (size_t i = 0; i < KWR_COUNT(cases); i++) {
        OK(kwr_path_beside(engine, cases[i][0], cases[i][1], &path));
        CHECK_TEXT(path.text, cases[i][2]);
    }
    OK(kwr_path_from(engine, "/game/maps/out", "/game/mapsets/t.png", &path));
    CHECK_TEXT(path.text, "../../mapsets/t.png");
    FAILS(kwr_path_normalize(engine, text_of("%03000d", 1), &path), KWR_ERR_LIMIT, "2046 bytes");
}

Test(files, nothing_outside_the_root_is_read) {
    CHECK(mkdir("game", 0777) == 0 && mkdir("game2", 0777) == 0);
    write_file("game2/other", "outside");
    write_file("game/own", "inside");
    CHECK(symlink("../game2", "game/out") == 0 && symlink("own", "game/in") == 0);
    char here[1024];
    CHECK(getcwd(here, sizeof here));
    OK(kwr_files_set_root(engine, "game/"));
    const char *const ways[] = {"../game2/other", "a/../../game2/other", "..\\game2\\other",
                                "out/other", text_of("%s/game2/other", here)};
    for (size_t i = 0; i < KWR_COUNT(ways); i++) {
        FAILS(kwr_file_open(engine, ways[i], &(kwr_file){0}), KWR_ERR_FILE, "outside game");
        CHECK(!kwr_file_exists(engine, ways[i]));
    }
    FAILS(kwr_folder_list(engine, "out", &(kwr_listing){0}), KWR_ERR_FILE, "outside game");
    CHECK_EQ(contents_of("in").size, 6);
    OK(kwr_files_set_root(engine, NULL));
    CHECK_EQ(contents_of("game/out/other").size, 7);
}

Test(files, what_cannot_be_read_says_why) {
    CHECK(mkdir("Art", 0777) == 0 && mkfifo("pipe", 0666) == 0);
    write_file("Art/Été.png", "12345");
    kwr_bytes file;
    FAILS(kwr_file_read_all(engine, "art/été.PNG", 9, &file), KWR_ERR_FILE,
          "Art/Été.png differs only in letter case");
    FAILS(kwr_file_read_all(engine, "Art", 9, &file), KWR_ERR_FILE, "Art: is a folder");
    FAILS(kwr_file_read_all(engine, "pipe", 9, &file), KWR_ERR_FILE, "not an ordinary file");
    FAILS(kwr_file_read_all(engine, "", 9, &file), KWR_ERR_FILE, "names no file");
    FAILS(kwr_file_read_all(engine, "Art/Été.png", 4, &file), KWR_ERR_LIMIT, "limit of 4 bytes");
}

Test(files, text_loses_its_byte_order_mark_and_utf16_is_named) {
    kwr_bytes text;
    serve_text("marked", "\xef\xbb\xbfhi");
    serve("wide", "\xff\xfeh\0", 4);
    OK(kwr_file_read_text(engine, "marked", 99, &text));
    CHECK(text.size == 2 && !strcmp(text.data, "hi"));
    kwr_free(engine, text.data);
    FAILS(kwr_file_read_text(engine, "wide", 99, &text), KWR_ERR_FORMAT, "wide: is UTF-16");
}

static uint32_t count_files(void) {
    kwr_listing listing;
    OK(kwr_folder_list(engine, ".", &listing));
    uint32_t count = listing.count;
    kwr_listing_free(engine, &listing);
    return count;
}

Test(files, a_file_is_replaced_only_when_whole_and_keeps_its_link_and_mode) {
    write_file("save", "old");
    CHECK(chmod("save", 0600) == 0 && symlink("save", "link") == 0);
    uint64_t stamp = kwr_file_stamp(engine, "save");
    kwr_output *output;
    OK(kwr_output_open(engine, "link", &output));
    for (int i = 0; i < 30000; i++) OK(kwr_output_write(output, "new", 3));
    CHECK_EQ(contents_of("save").size, 3);
    OK(kwr_output_close(output, KWR_OK));
    CHECK_EQ(contents_of("save").size, 90000);
    struct stat about;
    CHECK(stat("save", &about) == 0 && (about.st_mode & 0777) == 0600);
    CHECK(kwr_file_stamp(engine, "save") != stamp);
    CHECK_EQ(count_files(), 2);
}

Test(files, a_write_that_fails_leaves_the_old_file_and_no_litter) {
    static const char large[100000];
    write_file("save", "old");
    struct rlimit before;
    CHECK(getrlimit(RLIMIT_FSIZE, &before) == 0);
    signal(SIGXFSZ, SIG_IGN);
    CHECK(setrlimit(RLIMIT_FSIZE, &(struct rlimit){1000, before.rlim_max}) == 0);
    kwr_status status = kwr_file_write(engine, "save", large, sizeof large);
    CHECK(setrlimit(RLIMIT_FSIZE, &before) == 0);
    FAILS(status, KWR_ERR_FILE, "save: cannot be written: File too large");
    FAILS(kwr_file_write(engine, "none/save", "x", 1), KWR_ERR_FILE, "none/save: cannot be");
    CHECK_EQ(contents_of("save").size, 3);
    CHECK_EQ(count_files(), 1);
}
