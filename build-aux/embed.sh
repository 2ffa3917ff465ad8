#!/bin/sh
# embed.sh FILE...: prints an initialiser {"NAME", "TEXT"} for each text file.
set -eu
for file in "$@"; do
    printf '{"%s", ""\n' "${file##*/}"
    sed -e 's/[\\"]/\\&/g' -e 's/.*/"&\\n"/' "$file"
    printf '},\n'
done
