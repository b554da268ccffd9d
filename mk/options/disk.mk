# The library's file system calls (core/formats/disk.h). A port names its own folder here.

DISK ?= platform/posix
HOSTED_SOURCES += $(call sources_in,$(DISK))

POSIX_DISK_FLAGS := -D_XOPEN_SOURCE=700 -D_FILE_OFFSET_BITS=64
$(BUILD)/obj/platform/posix/%.o: FILE_FLAGS += $(POSIX_DISK_FLAGS)
tidy/platform/posix/%: TIDY_FLAGS += $(POSIX_DISK_FLAGS)
