# format-N/ brings a database from format N - 1 to N, and never changes once it is released.
# views/ runs after that, in files only. src/store/migration.c has the steps that need C.
sql_files = sql/format-1/runs.sql sql/views/runs.sql
sql_files += sql/format-1/drafts.sql sql/views/drafts.sql
sql_files += sql/format-1/shrinks.sql
sql_files += sql/format-2/runs.sql sql/format-2/runs-rows.sql
sql_files += sql/format-2/drafts.sql
sql_files += sql/format-2/files.sql
sql_files += sql/format-2/items.sql sql/views/items.sql
sql_files += sql/format-2/shrinks.sql

EXTRA_DIST += sql/embed.sh $(sql_files)
nodist_libgraphwalker_a_SOURCES = sql/embedded.c
CLEANFILES += sql/embedded.c

sql/embedded.c: sql/embed.sh sql/local.mk $(sql_files)
	$(AM_V_GEN)$(MKDIR_P) sql && $(SHELL) $(srcdir)/sql/embed.sh $(srcdir) $(sql_files) >$@.new && \
	  mv $@.new $@
