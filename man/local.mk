dist_man_MANS = man/graphwalker.1 man/graphwalker-mcp.1 man/graphwalker-db.5
