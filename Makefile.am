ACLOCAL_AMFLAGS = -I m4

AM_CPPFLAGS = -D_GNU_SOURCE -DCGLM_FORCE_DEPTH_ZERO_TO_ONE \
	-DQUENCH_MODULE_DIR='"$(pkglibdir)"' -DQUENCH_DATA_DIR='"$(pkgdatadir)"' \
	-I$(srcdir)/include -I$(srcdir)/libs -I$(srcdir)/libs/video -I$(srcdir) -Igenerated \
	$(CGLM_CFLAGS) $(PHYSFS_CFLAGS) $(PNG_CFLAGS) $(SDL_CFLAGS) $(STB_CFLAGS) $(XXHASH_CFLAGS) \
	$(VULKAN_CFLAGS) $(GLSLANG_CFLAGS) $(CUNIT_CFLAGS)
AM_CFLAGS = -std=gnu11 -pthread -fvisibility=hidden -fno-math-errno $(WARNINGS)
MODULE_FLAGS = -module -avoid-version -shared -Wl,-z,defs -Wl,--exclude-libs,ALL

pkginclude_HEADERS = include/quench/assets.h include/quench/frame.h include/quench/plugin.h \
	include/quench/types.h

bin_PROGRAMS =
noinst_PROGRAMS =
noinst_LTLIBRARIES =
pkglib_LTLIBRARIES =
check_PROGRAMS =
check_LTLIBRARIES =
TESTS =
BUILT_SOURCES =
CLEANFILES =
EXTRA_DIST = bootstrap play README.md docs .clang-format .clang-tidy \
	build-aux/setup.sh build-aux/lint.sh

include libs/base/Makemodule.am
include libs/formats/Makemodule.am
include libs/world/Makemodule.am
include libs/host/Makemodule.am
include libs/client/Makemodule.am
include libs/video/renderer/Makemodule.am
include libs/video/renderer/gl/Makemodule.am
include libs/video/renderer/glsl/Makemodule.am
include libs/video/renderer/vulkan/Makemodule.am
include nq/server/Makemodule.am
include nq/Makemodule.am
include tools/Makemodule.am
include data/explore/Makemodule.am
include data/showcase/Makemodule.am
if HAVE_CUNIT
include testsuite/Makemodule.am
endif

# Listed in EXTRA_DIST, the script "check" would be taken for the target of that name.
dist-hook: dist-showcase
	cp -p $(srcdir)/check $(distdir)

# What the linter needs to parse the sources as the compiler does.
compile_flags.txt: Makefile $(BUILT_SOURCES)
	$(AM_V_GEN)printf '%s\n' $(DEFS) -I. $(AM_CPPFLAGS) -std=gnu11 >$@
CLEANFILES += compile_flags.txt
