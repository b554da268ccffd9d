# make install and make uninstall, with PREFIX and DESTDIR.

PREFIX ?= /usr/local
LIBDIR ?= $(PREFIX)/lib

# The command looks for its samples in ../share/kawara/roms, and its players beside those.
INSTALL_FOLDERS := bin lib core info include roms man pkgconfig cmake support
into_bin = $(PREFIX)/bin
into_lib = $(LIBDIR)
into_core = $(LIBDIR)/libretro
into_info = $(PREFIX)/share/libretro/info
into_include = $(PREFIX)/include/kawara
into_roms = $(PREFIX)/share/kawara/roms
into_man = $(PREFIX)/share/man/man1
into_pkgconfig = $(LIBDIR)/pkgconfig
into_cmake = $(LIBDIR)/cmake/kawara
into_support = $(PREFIX)/share/kawara
with_console = $(if $(HAS_CONSOLE),$1)
files_bin = $(BUILD)/kawara $(call with_console,$(BUILD)/kawara-console)
files_lib = $(addprefix $(BUILD)/libkawara,.a -player.a -libretro.a $(call with_console,-console.a -host.a))
files_core = $(BUILD)/kawara_libretro.so
files_info = $(BUILD)/kawara_libretro.info
files_include = $(wildcard core/include/kawara/*.h)
files_roms = $(PACKED_ROMS)
files_man = tools/kawara/kawara.1
files_pkgconfig = $(addprefix $(BUILD)/kawara,.pc -player.pc -libretro.pc $(call with_console,-console.pc))
files_cmake = $(addprefix $(BUILD)/,kawaraConfig.cmake kawaraConfigVersion.cmake)
files_support = libretro/link.T LICENSE

# A host's archive uses the library's hidden functions, so it takes the static library with it.
host_libs = $${libdir}/libkawara-$1.a $${libdir}/libkawara.a -pthread $(OTHER_LIBS)
about_kawara = A tile engine with a fixed-point rasterizer
about_kawara-player = Makes a Kawara game in C a desktop program
about_kawara-libretro = Makes a Kawara game in C a libretro core
about_kawara-console = Makes a Kawara game in C a program for the Linux console
links_kawara = 'Requires.private: $(LIBRARY_PACKAGES)' 'Libs: -L$${libdir} -lkawara' \
  'Libs.private: $(OTHER_LIBS)'
links_kawara-player = 'Requires: $(LIBRARY_PACKAGES) sdl2' 'Libs: $(call host_libs,player)'
links_kawara-console = 'Requires: $(LIBRARY_PACKAGES)' \
  'Libs: $${libdir}/libkawara-console.a $(call host_libs,host) -ldl'
links_kawara-libretro = 'Requires: $(LIBRARY_PACKAGES)' 'Libs: -Wl,-u,retro_init \
  -Wl,--version-script=$${prefix}/share/kawara/link.T $(call host_libs,libretro)'

# Written every time, as PREFIX may have changed.
.PHONY: install uninstall $(files_pkgconfig) $(files_cmake)
$(files_pkgconfig): $(BUILD)/%.pc:
	@mkdir -p $(@D) && rm -f $@
	@printf '%s\n' 'prefix=$(PREFIX)' 'libdir=$(patsubst $(PREFIX)/%,$${prefix}/%,$(LIBDIR))' '' \
	  'Name: $*' 'Description: $(about_$*)' 'Version: $(VERSION)' 'Cflags: -I$${prefix}/include' \
	  $(links_$*) >$@

$(files_cmake): $(BUILD)/%: tools/cmake/%
	@mkdir -p $(@D) && rm -f $@
	@sed -e 's|@VERSION@|$(VERSION)|; s|@SONAME@|$(SONAME)|' \
	  -e "s|@PREFIX_FROM_LIBDIR@|$$(realpath -sm --relative-to='$(LIBDIR)' '$(PREFIX)')|" $< >$@

tool_of_cc = $(shell $(CC) -print-prog-name=$1)

define newline


endef

install: $(foreach folder,$(INSTALL_FOLDERS),$(files_$(folder))) $(BUILD)/libkawara.so
	$(foreach folder,$(INSTALL_FOLDERS),$(if $(files_$(folder)),@mkdir -p '$(DESTDIR)$(into_$(folder))' \
	  && install -m $(if $(filter bin,$(folder)),755,644) $(files_$(folder)) \
	  '$(DESTDIR)$(into_$(folder))'$(newline)))
	@tools/dist/prefix-symbols.sh $(call tool_of_cc,nm) $(call tool_of_cc,objcopy) \
	  '$(DESTDIR)$(LIBDIR)/libkawara.a'
	@install -m 644 $(BUILD)/libkawara.so '$(DESTDIR)$(LIBDIR)/libkawara.so.$(VERSION)'
	@ln -sf libkawara.so.$(VERSION) '$(DESTDIR)$(LIBDIR)/$(SONAME)'
	@ln -sf $(SONAME) '$(DESTDIR)$(LIBDIR)/libkawara.so'
	@if test -d $(BUILD)/dist/players; then rm -rf '$(DESTDIR)$(into_support)/players' && \
	  cp -R $(BUILD)/dist/players '$(DESTDIR)$(into_support)' && \
	  chmod -R a+rX '$(DESTDIR)$(into_support)/players'; \
	else echo 'For `kawara pack --target`, run `make players` and install again.'; fi
	@echo 'Installed Kawara $(VERSION) in $(DESTDIR)$(PREFIX). A system folder may need ldconfig.'

uninstall:
	@rm -f $(foreach folder,$(INSTALL_FOLDERS),$(foreach file,$(notdir $(files_$(folder))), \
	  '$(DESTDIR)$(into_$(folder))/$(file)')) \
	  $(foreach file,libkawara.so $(SONAME) libkawara.so.$(VERSION),'$(DESTDIR)$(LIBDIR)/$(file)')
	@rm -rf '$(DESTDIR)$(into_support)/players'
	@rmdir $(foreach folder,include roms cmake support,'$(DESTDIR)$(into_$(folder))') 2>/dev/null || :

# A program with a GL context of its own finds the GL renderer in the library: see kawara/gl.h.
$(BUILD)/libkawara.a $(BUILD)/libkawara.so: $(GL_OBJECTS)

.PHONY: check-sdl-loop
check-sdl-loop:
	@tools/packages.sh install outside
	+@BUILD=$(BUILD) tests/outside/sdl-loop.sh
