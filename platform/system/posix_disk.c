#include "formats/disk.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#ifdef __APPLE__
#include <sys/attr.h>
#define st_mtim st_mtimespec
#endif

static bool fail(const char **why) {
    *why = strerror(errno);
    return false;
}

static kwr_status status_of_errno(void) {
    return errno == ENOENT || errno == ENOTDIR ? KWR_ERR_MISSING : KWR_ERR_FILE;
}

static kwr_status open_file(void *user, const char *path, void **file, uint64_t *size,
                            const char **why) {
    (void)user;
    /* Without O_NONBLOCK, opening a pipe would wait for a writer. */
    int descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK | O_NOCTTY);
    if (descriptor < 0) {
        kwr_status status = status_of_errno();
        fail(why);
        return status;
    }
    struct stat about = {0};
    if (fstat(descriptor, &about) != 0 || !S_ISREG(about.st_mode)) {
        *why = S_ISDIR(about.st_mode) ? "is a folder, not a file" : "is not an ordinary file";
        close(descriptor);
        return KWR_ERR_FILE;
    }
    *file = (void *)(intptr_t)descriptor;
    *size = (uint64_t)about.st_size;
    return KWR_OK;
}

static kwr_status read_file(void *user, void *file, uint64_t offset, void *bytes, size_t count,
                            const char **why) {
    (void)user;
    for (size_t done = 0; done < count;) {
        ssize_t got =
            pread((int)(intptr_t)file, (char *)bytes + done, count - done, (off_t)(offset + done));
        if (got < 0 && errno == EINTR) continue;
        if (got <= 0) {
            *why = got ? strerror(errno) : "became shorter while it was being read";
            return KWR_ERR_FILE;
        }
        done += (size_t)got;
    }
    return KWR_OK;
}

static void close_file(void *user, void *file) {
    (void)user;
    close((int)(intptr_t)file);
}

static bool fits(kwr_path *into, int length) {
    if (length >= 0 && (size_t)length < sizeof into->text) return true;
    errno = ENAMETOOLONG;
    return false;
}

/* Not by fstatat, which always fails as zig 0.13 links it for an old glibc on 32-bit ARM. */
static bool is_folder_in(const char *folder, const char *name) {
    kwr_path path;
    struct stat about;
    return fits(&path, snprintf(path.text, sizeof path.text, "%s/%s", folder, name)) &&
           stat(path.text, &about) == 0 && S_ISDIR(about.st_mode);
}

static kwr_status list_folder(void *user, const char *path, kwr_file_visitor visit, void *context) {
    (void)user;
    DIR *folder = opendir(path);
    if (!folder) return status_of_errno();
    for (const struct dirent *entry = readdir(folder); entry; entry = readdir(folder)) {
        if (!strcmp(entry->d_name, ".") || !strcmp(entry->d_name, "..")) continue;
        visit(context, entry->d_name, is_folder_in(path, entry->d_name));
    }
    closedir(folder);
    return KWR_OK;
}

kwr_files_desc kwr_disk_files(void) {
    return (kwr_files_desc){
        sizeof(kwr_files_desc), NULL, open_file, read_file, close_file, list_folder};
}

uint64_t kwr_disk_stamp(const char *path) {
    struct stat about;
    if (stat(path, &about) != 0) return 0;
    const uint64_t facts[] = {(uint64_t)about.st_mtim.tv_sec, (uint64_t)about.st_mtim.tv_nsec,
                              (uint64_t)about.st_size, (uint64_t)about.st_ino};
    return kwr_hash(facts, sizeof facts, 0) | 1;
}

int64_t kwr_disk_modified(const char *path) {
    struct stat about;
    struct tm local;
    if (stat(path, &about) != 0 || !localtime_r(&about.st_mtime, &local)) return 0;
    return KWR_SECONDS(about.st_mtime + local.tm_gmtoff) + about.st_mtim.tv_nsec / 1000;
}

bool kwr_disk_remove(const char *path) { return unlink(path) == 0; }

intptr_t kwr_disk_lock(const char *folder) {
    enum { TRIES = 200, NANOSECONDS_A_TRY = 5000000 };
    int descriptor = open(folder, O_RDONLY | O_CLOEXEC);
    for (int try = 0; descriptor >= 0 && try < TRIES; try++) {
        if (flock(descriptor, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK) break;
        nanosleep(&(struct timespec){.tv_nsec = NANOSECONDS_A_TRY}, NULL);
    }
    return descriptor;
}

void kwr_disk_unlock(intptr_t lock) {
    if (lock >= 0) close((int)lock);
}

bool kwr_disk_links_out(const char *folder, const char *path) {
    char *top = realpath(folder, NULL), *real = realpath(path, NULL);
    /* Only a path that leads nowhere may go unchecked. */
    bool out = !real && status_of_errno() != KWR_ERR_MISSING && errno != EACCES;
    if (top && real) {
        size_t length = strlen(top);
        out = length > 1 &&
              (strncmp(real, top, length) != 0 || (real[length] && real[length] != '/'));
    }
    free(top);
    free(real);
    return out;
}

bool kwr_disk_is_named_otherwise(const char *path) {
#ifdef __APPLE__
    struct attrlist wanted = {.bitmapcount = ATTR_BIT_MAP_COUNT, .commonattr = ATTR_CMN_NAME};
    struct {
        uint32_t size;
        attrreference_t name;
        char room[KWR_PATH_SIZE];
    } got;
    if (getattrlist(path, &wanted, &got, sizeof got, FSOPT_NOFOLLOW) != 0) return false;

    /* The disk may also write accents in another way, which is not the asker's doing. */
    const char *real = (const char *)&got.name + got.name.attr_dataoffset;
    const char *asked = kwr_path_name(path);
    return strlen(real) == strlen(asked) && strcmp(real, asked) != 0 &&
           kwr_same_but_for_case(real, asked, strlen(real));
#else
    (void)path;
    return false;
#endif
}

bool kwr_disk_working_folder(kwr_path *out) { return getcwd(out->text, sizeof out->text) != NULL; }

static bool copy_path(kwr_path *into, const char *path) {
    return fits(into, snprintf(into->text, sizeof into->text, "%s", path));
}

bool kwr_disk_make_folder(const char *path, const char **why) {
    kwr_path above;
    if (!copy_path(&above, path)) return fail(why);
    for (char *at = above.text; *at; at++) {
        if (*at != '/') continue;
        *at = '\0';
        mkdir(above.text, 0777); /* If this matters, the last one fails too. */
        *at = '/';
    }
    struct stat about;
    if (stat(path, &about) == 0 && S_ISDIR(about.st_mode)) return true;
    return mkdir(path, 0777) == 0 || fail(why);
}

/* Beside the file, as renaming is only atomic within a file system. */
static int open_temporary(kwr_draft *draft) {
    const char *path = draft->path.text;
    const char *slash = strrchr(path, '/');
    int folder_length = slash ? (int)(slash - path) + 1 : 0;
    for (int attempt = 0; attempt < 1000; attempt++) {
        char *name = draft->temporary.text;
        if (!fits(&draft->temporary,
                  snprintf(name, sizeof draft->temporary, "%.*s.kawara-%ld-%d.tmp", folder_length,
                           path, (long)getpid(), attempt)))
            break;
        int descriptor = open(name, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
        if (descriptor >= 0 || errno != EEXIST) return descriptor;
    }
    return -1;
}

bool kwr_draft_open(kwr_draft *draft, const char *path, const char **why) {
    struct stat about;
    bool exists = stat(path, &about) == 0;
    draft->temporary.text[0] = '\0';
    if (exists && !S_ISREG(about.st_mode)) {
        draft->handle = open(path, O_WRONLY | O_CLOEXEC | O_NOCTTY);
        return draft->handle >= 0 || fail(why);
    }
    if (exists && access(path, W_OK) != 0) return fail(why);
    /* A link stays a link, and the file that it names is replaced. */
    char *real = realpath(path, NULL);
    bool named = copy_path(&draft->path, real ? real : path);
    free(real);
    draft->handle = named ? open_temporary(draft) : -1;
    if (draft->handle < 0) return fail(why);
    if (exists) fchmod((int)draft->handle, about.st_mode & 0777);
    return true;
}

bool kwr_draft_write(kwr_draft *draft, const void *bytes, size_t count, const char **why) {
    for (size_t done = 0; done < count;) {
        ssize_t put = write((int)draft->handle, (const char *)bytes + done, count - done);
        if (put < 0 && errno != EINTR) return fail(why);
        if (put > 0) done += (size_t)put;
    }
    return true;
}

/* Makes the rename last. Some file systems cannot, and the file is whole either way. */
static void sync_folder(kwr_path *file) {
    char *slash = strrchr(file->text, '/');
    if (slash) slash[1] = '\0';
    int descriptor = open(slash ? file->text : ".", O_RDONLY | O_CLOEXEC);
    if (descriptor < 0) return;
    fsync(descriptor);
    close(descriptor);
}

static bool reach_the_disk(int descriptor) {
#ifdef F_FULLFSYNC
    /* On macOS, fsync leaves the bytes in the drive's own cache. */
    if (fcntl(descriptor, F_FULLFSYNC) == 0) return true;
#endif
    return fsync(descriptor) == 0 || errno == EINVAL;
}

bool kwr_draft_commit(kwr_draft *draft, const char **why) {
    if (!draft->temporary.text[0]) return close((int)draft->handle) == 0 || fail(why);
    bool whole = reach_the_disk((int)draft->handle) || fail(why);
    if (close((int)draft->handle) != 0) whole = fail(why);
    if (whole && rename(draft->temporary.text, draft->path.text) != 0) whole = fail(why);
    if (whole) sync_folder(&draft->path);
    else unlink(draft->temporary.text);
    return whole;
}

void kwr_draft_discard(kwr_draft *draft) {
    close((int)draft->handle);
    if (draft->temporary.text[0]) unlink(draft->temporary.text);
}
