#!/bin/sh
# embed.sh SOURCE_ROOT sql/FILE...: prints a C file that holds the text of each SQL file.
set -eu
root=$1
shift
echo '#include "store/connection.h"'
echo 'const gw_sql_file gw_sql_files[] = {'
for file in "$@"; do
  echo "{\"${file#sql/}\", \"\""
  sed -e '/^--/d' -e 's/[\\"?]/\\&/g' -e 's/.*/"&\\n"/' "$root/$file"
  echo '},'
done
echo '{0}};'
