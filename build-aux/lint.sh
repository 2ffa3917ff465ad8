#!/bin/sh
# lint.sh BUILD-FOLDER [FILE...]: checks the format of C files and runs clang-tidy on them.
# With no files, takes all of the project's.
set -eu
build=$(cd "$1" && pwd)
shift
cd "$(dirname "$0")/.."
# shellcheck disable=SC2046
[ $# -gt 0 ] || set -- $(find data include libs nq testsuite tools -name '*.[ch]')

clang-format --dry-run --Werror "$@"
make -s -C "$build" compile_flags.txt
printf '%s\n' "$@" | grep '\.c$' |
    xargs -r -n 4 -P "$(nproc)" clang-tidy --quiet --extra-arg=-fno-caret-diagnostics -p "$build"
