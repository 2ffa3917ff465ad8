AC_PREREQ([2.69])
AC_INIT([Quench], [0.1.0], [], [quench])
AC_CONFIG_SRCDIR([include/quench/plugin.h])
AC_CONFIG_AUX_DIR([build-aux])
AC_CONFIG_MACRO_DIRS([m4])
AC_CONFIG_HEADERS([config.h])
AM_INIT_AUTOMAKE([1.16 foreign subdir-objects tar-ustar dist-xz no-dist-gzip -Wall])
AM_SILENT_RULES([yes])

AC_PROG_CC
AC_ARG_VAR([WARNINGS], [warning flags for the sources; unlike CFLAGS, kept out of the tests here])
AM_PROG_AR
LT_INIT([disable-static])
PKG_PROG_PKG_CONFIG
AM_CONDITIONAL([CROSS_COMPILING], [test "$cross_compiling" = yes])

LIBS="$LIBS -lm"
AC_SEARCH_LIBS([pthread_create], [pthread])
AC_SEARCH_LIBS([dlopen], [dl])
PKG_CHECK_MODULES([CGLM], [cglm])
PKG_CHECK_MODULES([PHYSFS], [physfs])
PKG_CHECK_MODULES([PNG], [libpng])
PKG_CHECK_MODULES([SDL], [sdl2 >= 2.0.22])
PKG_CHECK_MODULES([STB], [stb])
PKG_CHECK_MODULES([XXHASH], [libxxhash])
PKG_CHECK_MODULES([CUNIT], [cunit], [have_cunit=yes], [have_cunit=no])
AM_CONDITIONAL([HAVE_CUNIT], [test "$have_cunit" = yes])

dnl QUENCH_PROGRAM(VARIABLE, program, purpose)
AC_DEFUN([QUENCH_PROGRAM], [
  AC_ARG_VAR([$1], [$2, which $3])
  AC_PATH_PROG([$1], [$2])
  AS_IF([test -z "$$1"], [AC_MSG_ERROR([$2 is missing; it $3])])])
QUENCH_PROGRAM([FTEQCC], [fteqcc], [compiles the explore game])

dnl QUENCH_MODULE(name, CONDITIONAL)
AC_DEFUN([QUENCH_MODULE], [
  AC_ARG_ENABLE([$1], [AS_HELP_STRING([--disable-$1], [leave out the $1 renderer module])],
    [], [enable_$1=yes])
  AM_CONDITIONAL([$2], [test "$enable_$1" = yes])])
QUENCH_MODULE([gl], [BUILD_GL])
QUENCH_MODULE([glsl], [BUILD_GLSL])
QUENCH_MODULE([vulkan], [BUILD_VULKAN])

AM_CONDITIONAL([BUILD_OPENGL], [test "$enable_gl" = yes || test "$enable_glsl" = yes])
AM_COND_IF([BUILD_OPENGL],
  [QUENCH_PROGRAM([GLAD], [glad], [generates the OpenGL loaders])])
AS_IF([test "$enable_vulkan" = yes], [
  PKG_CHECK_MODULES([VULKAN], [vulkan >= 1.3])
  PKG_CHECK_MODULES([GLSLANG], [spirv])])

AC_CONFIG_FILES([Makefile])
AC_CONFIG_FILES([run:build-aux/run.in], [chmod +x run])
AC_OUTPUT
