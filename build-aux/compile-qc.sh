#!/bin/sh
# compile-qc.sh FTEQCC OUTPUT SOURCE...: compiles QuakeC, and prints only warnings and errors.
# fteqcc reads a list from the current folder and leaves files there, so it runs in one of its own.
set -eu
compiler=$1 output=$2
shift 2
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cp "$@" "$work"
{
    echo progs.dat
    for source; do basename "$source"; done
} >"$work/progs.src"

if ! (cd "$work" && "$compiler" >log 2>&1) || [ ! -f "$work/progs.dat" ]; then
    cat "$work/log" >&2
    exit 1
fi
grep -i 'warning:' "$work/log" >&2 || true
mkdir -p "$(dirname "$output")"
cp "$work/progs.dat" "$output"
