# What every test program passes as its _CPPFLAGS, _CFLAGS and _LDADD.
test_cppflags = $(AM_CPPFLAGS) -I$(srcdir)/tests $(CUNIT_CFLAGS)
test_cflags = $(COMMON_CFLAGS)
test_ldadd = tests/libsupport.a libgraphwalker.a $(DEPS_LIBS) $(CUNIT_LIBS)

check_LIBRARIES = tests/libsupport.a
tests_libsupport_a_SOURCES = tests/support/test.h tests/support/test.c \
  tests/support/client.h tests/support/client.c
tests_libsupport_a_CPPFLAGS = $(test_cppflags) \
  -DSOURCE_FOLDER='"$(abs_srcdir)"' -DBUILD_FOLDER='"$(abs_builddir)"'
tests_libsupport_a_CFLAGS = $(test_cflags)
