#include "formats/archive/zip_write.h"
#include "samples.h"

#include <stdlib.h>
#include <sys/stat.h>

ENGINE_SUITE(zip);
SCRATCH_SUITE(zip_writing);

static kwr_status open_zip(const char *name) {
    return kwr_files_set_root(engine, text_of(SAMPLES "/%s.zip", name));
}

Test(zip, archives_as_people_make_them_hold_the_same_files) {
    static const char *const names[] = {"zip/plain",  "zip/stored", "zip/windows",
                                        "zip/finder", "zip/readme", "zip/64"};
    for (size_t i = 0; i < KWR_COUNT(names); i++) {
        OK(open_zip(names[i]));
        CHECK(!strcmp(contents_of("art/../main.lua").data, "-- main"));
        CHECK_EQ(contents_of("art/Hero.txt").size, 20000);
        CHECK_EQ(contents_of("art/empty").size, 0);
        kwr_listing top;
        OK(kwr_folder_list(engine, "", &top));
        CHECK(top.count == 2 && top.items[0].is_folder && !strcmp(top.items[1].name, "main.lua"));
        kwr_listing_free(engine, &top);
        kwr_file file;
        FAILS(kwr_file_open(engine, "../plain.zip", &file), KWR_ERR_FILE, "outside");
        FAILS(kwr_file_open(engine, "Art/hero.txt", &file), KWR_ERR_FILE, "art/Hero.txt differs");
    }
}

Test(zip, bad_archives_are_refused_and_the_old_root_stays) {
    OK(open_zip("zip/plain"));
    FAILS(open_zip("bad/up"), KWR_ERR_FORMAT, "up.zip: the path ../evil leads outside");
    FAILS(open_zip("bad/absolute"), KWR_ERR_FORMAT, "/etc/evil leads outside");
    FAILS(open_zip("bad/twice"), KWR_ERR_FORMAT, "two files named main.lua");
    FAILS(open_zip("bad/none"), KWR_ERR_FORMAT, "no files");
    FAILS(open_zip("bad/bzip2"), KWR_ERR_FORMAT, "deflate");
    FAILS(open_zip("bad/locked"), KWR_ERR_FORMAT, "encrypted");
    FAILS(open_zip("bad/bomb"), KWR_ERR_LIMIT, "zip bomb");
    FAILS(open_zip("bad/absent"), KWR_ERR_FILE, "no such");
    CHECK(kwr_file_exists(engine, "main.lua"));
}

Test(zip, a_member_that_lies_about_its_size_is_refused) {
    kwr_bytes file;
    OK(open_zip("bad/modest-bomb"));
    FAILS(kwr_file_read_all(engine, "zeros", 1 << 30, &file), KWR_ERR_FORMAT, "past its declared");
    OK(open_zip("bad/boast"));
    FAILS(kwr_file_read_all(engine, "zeros", 1 << 30, &file), KWR_ERR_FORMAT, "less than its decl");
    FAILS(kwr_file_read_all(engine, "zeros", 1 << 20, &file), KWR_ERR_LIMIT, "limit of 1 MB");
}

Test(zip, damage_anywhere_gives_an_error_or_the_right_bytes) {
    kwr_bytes archive = contents_of(SAMPLES "/zip/plain.zip"), file;
    for (size_t at = 0; at < archive.size; at++) {
        serve("a.zip", archive.data, at);
        FAILS(kwr_files_set_root(engine, "a.zip"), KWR_ERR_FORMAT, "a.zip: ");
        serve("a.zip", archive.data, archive.size);
        archive.data[at] ^= 0x55;
        if (kwr_files_set_root(engine, "a.zip") == KWR_OK &&
            kwr_file_read_all(engine, "main.lua", 100, &file) == KWR_OK) {
            CHECK_THAT(!strcmp(file.data, "-- main"), "byte %zu", at);
            kwr_free(engine, file.data);
        }
        archive.data[at] ^= 0x55;
    }
}

static kwr_status open_and_read(void) {
    kwr_bytes file;
    KWR_TRY(open_zip("zip/plain"));
    KWR_TRY(kwr_file_read_all(engine, "main.lua", 100, &file));
    kwr_free(engine, file.data);
    return KWR_OK;
}

Test(zip, running_out_of_memory_leaks_nothing) { check_running_out_of_memory(open_and_read); }

Test(zip_writing, the_same_files_give_the_same_bytes_which_others_can_read) {
    write_file("main.lua", "one");
    write_file("été.txt", "two");
    OK(kwr_zip_write(engine, "a.zip", (const char *[]){"main.lua", "été.txt"}, 2));
    CHECK(chmod("main.lua", 0700) == 0);
    OK(kwr_zip_write(engine, "b.zip", (const char *[]){"été.txt", "main.lua", "./main.lua"}, 3));
    FAILS(kwr_zip_write(engine, "b.zip", (const char *[]){"main.lua", "gone"}, 2), KWR_ERR_FILE,
          "gone: no such file");
    FAILS(kwr_zip_write(engine, "b.zip", (const char *[]){"../x"}, 1), KWR_ERR_ARGUMENT, "outside");
    CHECK(system("cmp a.zip b.zip && python3 -m zipfile -e a.zip out") == 0);
    CHECK(!strcmp(contents_of("out/été.txt").data, "two"));
}
