#!/usr/bin/env bash
# How the whole process scales with the input and with threads. Run it from the repository's root,
# after `cargo build --release`. It needs GNU time, and makes its inputs in FOLDER.
#
#   benches/scaling.sh FOLDER [FILE...]
#
# Two of those inputs and each FILE are also run on one thread and on two, which must print the same.
set -euo pipefail
(($#)) || { sed -n '2,7s/^# \?//p' "$0" >&2 && exit 2; }
tool=${REGIONFLOW:-target/release/regionflow}
folder=$1
shift
mkdir -p "$folder"

# measure RUNS ARGUMENT...: the seconds and the megabytes of the fastest run.
measure() {
  local start
  for _ in $(seq "$1"); do
    start=$EPOCHREALTIME
    command time -f %M -o "$folder/memory" "$tool" opt "${@:2}" >/dev/null
    echo "$start $EPOCHREALTIME $(<"$folder/memory")"
  done | awk '{ print $2 - $1, $3 / 1024 }' | sort -g | sed -n 1p
}

for shape in functions cfg nest calls sequence carried switch; do
  for ops in 200000 2000000; do
    file=$folder/$shape-$ops.mlir
    [[ -f $file ]] || benches/workloads.py "$shape" "$ops" >"$file"
  done
  for pass in --sccp --int-range-optimizations; do
    echo "$shape $pass $(measure 3 "$pass" "$folder/$shape-200000.mlir") $(measure 3 "$pass" "$file")" |
      awk '{ printf "%-10s %-26s %5.2f s -> %5.2f s: %4.1fx the time, %4.1fx the memory\n",
             $1, $2, $3, $5, $5 / $3, $6 / $4 }'
  done
done

for file in "$folder"/{functions,cfg}-2000000.mlir "$@"; do
  for pass in --sccp --int-range-optimizations; do
    cmp <("$tool" opt "$pass" --threads 1 "$file") <("$tool" opt "$pass" --threads 2 "$file")
    echo "${file##*/} $pass $(measure 3 "$pass" --threads 1 "$file") $(measure 3 "$pass" --threads 2 "$file")" |
      awk '{ printf "%-24s %-26s %5.2f s on one thread, %5.2f s on two: %4.2fx\n", $1, $2, $3, $5, $3 / $5 }'
  done
done
