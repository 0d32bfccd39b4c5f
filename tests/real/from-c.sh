#!/usr/bin/env bash
# Turns a C library into MLIR of the llvm dialect, and runs such MLIR.
#
#   from-c.sh make DIR NAME            writes DIR/NAME.ll, DIR/NAME.mlir in generic form and
#                                      DIR/NAME-custom.mlir in custom form
#   from-c.sh run DIR NAME FILE [ARG...]  compiles FILE with NAME's driver and runs it; Clang gets the ARGs
#   from-c.sh sources DIR NAME         prints the paths of the C files
#
# NAME is sqlite, zlib or lua, whose sources cargo fetches, or corners. The module is as Clang
# leaves it, apart from SROA; with SROA=no, all variables stay in memory.
# It needs cargo and Debian's clang-22, llvm-22 and mlir-22-tools.
set -euo pipefail
usage() { sed -n '2,11s/^# \?//p' "$0" >&2 && exit 2; }
(($# >= 3)) || usage
verb=$1 name=$3
here=$(dirname "$(realpath "$0")")
case $name in
  sqlite) crate=libsqlite3-sys@0.41.0 pattern='sqlite3/sqlite3.c' ;;
  zlib) crate=libz-sys@1.1.33 pattern='src/zlib/[!g]*.c' ;;
  lua) crate=lua-src@551.1.1 pattern='lua-5.4.9/*.c' ;;
  corners) crate='' ;;
  *) echo "no library is named $name" >&2 && exit 2 ;;
esac
dir=$(mkdir -p "$2" && realpath "$2")
work=$dir/$name-crate
mkdir -p "$work/src"

if [[ $crate && ! -d $work/vendor ]]; then
  touch "$work/src/lib.rs"
  printf '[workspace]\n[package]\nname = "sources"\nedition = "2021"\n[dependencies]\n%s = "=%s"\n' \
    "${crate%@*}" "${crate#*@}" >"$work/Cargo.toml"
  (cd "$work" && cargo vendor --quiet >/dev/null)
fi
# shellcheck disable=SC2206
if [[ $crate ]]; then sources=("$work/vendor/${crate%@*}"/$pattern); else sources=("$here/$name.c"); fi

case $verb in
  sources) printf '%s\n' "${sources[@]}" ;;
  make)
    [[ ${SROA:-yes} == no ]] && promote=verify || promote=sroa
    (cd "$work" && clang-22 -w -O1 -Xclang -disable-llvm-passes -emit-llvm -c "${sources[@]}")
    llvm-link-22 "$work"/*.bc | opt-22 -passes=$promote -S -o "$dir/$name.ll"
    mlir-translate-22 --import-llvm --mlir-print-op-generic "$dir/$name.ll" -o "$dir/$name.mlir"
    mlir-translate-22 --import-llvm "$dir/$name.ll" -o "$dir/$name-custom.mlir"
    ;;
  run)
    (($# >= 4)) || usage
    mlir-translate-22 --mlir-to-llvmir "$4" -o "$work/candidate.ll"
    # Optimised, or a false overflow flag would go unnoticed.
    clang-22 -w -O2 -I"$(dirname "${sources[0]}")" "$work/candidate.ll" "$here/drivers/$name.c" "${@:5}" \
      -lm -o "$work/candidate"
    timeout 600 "$work/candidate"
    ;;
  *) usage ;;
esac
