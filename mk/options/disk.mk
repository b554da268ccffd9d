# The library's file system calls (core/formats/disk.h). A port names its own files in SYSTEM.

SYSTEM ?= platform/system/posix
HOSTED_SOURCES += $(SYSTEM)_disk.c

POSIX_DISK_FLAGS := -D_XOPEN_SOURCE=700 -D_DEFAULT_SOURCE -D_FILE_OFFSET_BITS=64
$(BUILD)/obj/platform/system/%.o: FILE_FLAGS += $(POSIX_DISK_FLAGS)
tidy/platform/system/%: TIDY_FLAGS += $(POSIX_DISK_FLAGS)
