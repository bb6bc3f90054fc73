# What is installed beside the programs and their man pages, and what goes into the tarball.
dist_doc_DATA = README.md

adaptersdir = $(pkgdatadir)/adapters
dist_adapters_DATA = contrib/adapters/graphwalker.py contrib/adapters/graphwalker.mjs \
  contrib/adapters/GraphWalkerAdapter.java

bankdir = $(docdir)/examples/bank
dist_bank_DATA = contrib/examples/bank/model.json contrib/examples/bank/steps.sh
shopdir = $(docdir)/examples/shop
dist_shop_DATA = contrib/examples/shop/model.json contrib/examples/shop/package.json \
  contrib/examples/shop/shop.js contrib/examples/shop/steps.js
cidir = $(docdir)/examples/ci
dist_ci_DATA = contrib/examples/ci/github.yml contrib/examples/ci/gitlab.yml

completiondir = $(datadir)/bash-completion/completions
dist_completion_DATA = contrib/completion/graphwalker
# bash-completion loads the file that has the command's name.
completion_links = gw graphwalker-mcp
gw_page = $(DESTDIR)$(mandir)/man1/`echo gw | $(SED) '$(transform)'`.1

install-data-hook:
	$(MKDIR_P) "$(DESTDIR)$(docdir)/docs"
	$(INSTALL_DATA) $(srcdir)/docs/*.* "$(DESTDIR)$(docdir)/docs"
	cd "$(DESTDIR)$(completiondir)" && for name in $(completion_links); do \
	  rm -f $$name && $(LN_S) graphwalker $$name || exit 1; \
	done
	rm -f "$(gw_page)"
	$(LN_S) "`echo graphwalker | $(SED) '$(transform)'`.1" "$(gw_page)"

uninstall-local:
	for page in $(srcdir)/docs/*.*; do rm -f "$(DESTDIR)$(docdir)/docs/$${page##*/}"; done
	for name in $(completion_links); do rm -f "$(DESTDIR)$(completiondir)/$$name"; done
	rm -f "$(gw_page)"

# The tarball holds every tracked file, and lists them in MANIFEST so that it can make itself again.
dist-hook:
	if test -e $(srcdir)/.git; then git -C $(srcdir) ls-files; else cat $(srcdir)/MANIFEST; fi \
	  >$(distdir)/MANIFEST
	while read -r file; do \
	  test -e "$(distdir)/$$file" || { $(MKDIR_P) "`dirname "$(distdir)/$$file"`" && \
	    cp -p "$(srcdir)/$$file" "$(distdir)/$$file"; } || exit 1; \
	done <$(distdir)/MANIFEST
