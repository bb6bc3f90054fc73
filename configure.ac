AC_PREREQ([2.69])
AC_INIT([graphwalker-mcp], [1.0.0])
AC_CONFIG_AUX_DIR([build-aux])
AC_CONFIG_SRCDIR([src/base/arena.c])
AC_CONFIG_HEADERS([config.h])
AM_INIT_AUTOMAKE([1.14 foreign subdir-objects tar-ustar -Wall])
AM_SILENT_RULES([yes])

AC_PROG_CC
AC_PROG_LN_S
AC_PROG_SED
AM_PROG_AR
AC_PROG_RANLIB
AC_SEARCH_LIBS([pow], [m])
# On macOS iconv is a library of its own. GNU's names its functions libiconv_*.
AC_SEARCH_LIBS([iconv_open], [iconv], [],
  [AC_SEARCH_LIBS([libiconv_open], [iconv], [], [AC_MSG_ERROR([iconv is missing; install libiconv])])])

PKG_CHECK_MODULES([DEPS], [sqlite3 >= 3.38 libcjson >= 1.7.13 libxml-2.0 >= 2.9 libsodium])
PKG_CHECK_MODULES([CUNIT], [cunit], [],
  [AC_MSG_WARN([CUnit is missing; 'make check' needs it])])

# GW_LOADED_LIBRARY(NAME, MACRO, MODULE, VERSION, FILE PATTERN, USE) finds a library that is loaded
# only when it is needed, and defines GW_<MACRO> as its file, by the name with its ABI's number.
AC_DEFUN([GW_LOADED_LIBRARY], [
  AC_ARG_WITH([$1], [AS_HELP_STRING([--without-$1], [leave out $6])])
  AS_IF([test "x$with_$1" != xno], [
    gw_found=
    PKG_CHECK_MODULES([$2], [$3 >= $4], [
      gw_folder=`$PKG_CONFIG --variable=libdir $3`
      for gw_file in "$gw_folder"/$5.so.? "$gw_folder"/$5.?.dylib; do
        test -f "$gw_file" && gw_found=$gw_file
      done], [:])
    AS_IF([test -n "$gw_found"], [
      AC_SEARCH_LIBS([dlopen], [dl])
      AC_DEFINE_UNQUOTED([GW_$2], ["$gw_found"], [The file of the library for $6.])],
      [test "x$with_$1" = xyes], [AC_MSG_ERROR([$1's shared library is missing])],
      [AC_MSG_WARN([$1's library is missing; this build will lack $6])])])])
GW_LOADED_LIBRARY([libevent], [LIBEVENT], [libevent_extra], [2.1], [libevent_extra-*],
  [the commands online and watch])
GW_LOADED_LIBRARY([graphviz], [LIBGVC], [libgvc], [2.40], [libgvc], [the drawings in reports])

# GW_TRY_FLAG(VARIABLE, FLAG) appends FLAG to VARIABLE if the compiler takes it.
AC_DEFUN([GW_TRY_FLAG], [
  AC_MSG_CHECKING([whether $CC accepts $2])
  gw_saved_cflags=$CFLAGS
  CFLAGS="$CFLAGS -Werror $2"
  AC_COMPILE_IFELSE([AC_LANG_SOURCE([int main(void) { return 0; }])],
    [AC_MSG_RESULT([yes]); $1="$$1 $2"], [AC_MSG_RESULT([no])])
  CFLAGS=$gw_saved_cflags])

# Fused multiply-add rounds differently, and a seed must give one walk on every machine.
for flag in -std=c11 -ffp-contract=off -Wall -Wextra -Wshadow -Wstrict-prototypes; do
  GW_TRY_FLAG([COMMON_CFLAGS], [$flag])
done
GW_TRY_FLAG([STRICT_CFLAGS], [-Wconversion])

AC_ARG_ENABLE([werror], [AS_HELP_STRING([--enable-werror], [treat compiler warnings as errors])])
AS_IF([test "x$enable_werror" = xyes], [COMMON_CFLAGS="$COMMON_CFLAGS -Werror"])
AC_SUBST([COMMON_CFLAGS])
AC_SUBST([STRICT_CFLAGS])

AC_CONFIG_FILES([Makefile])
AC_OUTPUT
