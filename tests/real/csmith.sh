#!/usr/bin/env bash
# Csmith's programs print the same checksum after the passes. It needs Debian's csmith, libcsmith-dev,
# clang-22, llvm-22 and mlir-22-tools.
#
# usage: csmith.sh FIRST_SEED END_SEED
set -euo pipefail
(($# == 2)) || { sed -n '2,5s/^# \?//p' "$0" >&2 && exit 2; }
tool=$(realpath "${REGIONFLOW:-target/release/regionflow}")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

passes=(--sccp --int-range-optimizations --gvn-hoist --forward-stores --mem2reg --int-range-optimizations
  --canonicalize --remove-dead-values)
same=0 endless=0
for ((seed = $1; seed < $2; seed++)); do
  # Every other program keeps its variables in memory.
  ((seed % 2)) && promote=verify || promote=sroa
  # The prover asks all its questions only of small programs.
  csmith --seed "$seed" --max-funcs 3 >program.c
  clang-22 -w -S -emit-llvm -Xclang -disable-O0-optnone -I/usr/include/csmith program.c -o - |
    opt-22 -S -passes=$promote -o before.ll
  timeout 2 lli-22 -O0 before.ll >expected || { (($? == 124)) && endless=$((endless + 1)) && continue; } ||
    { echo "seed $seed fails before any pass" >&2 && exit 1; }
  mlir-translate-22 --import-llvm before.ll 2>/dev/null | "$tool" opt "${passes[@]}" |
    mlir-translate-22 --mlir-to-llvmir | timeout 20 lli-22 -O0 | diff expected - ||
    { echo "seed $seed differs" >&2 && exit 1; }
  same=$((same + 1))
done
echo "$same programs print the same, $endless did not end in time"
((same > 0))
