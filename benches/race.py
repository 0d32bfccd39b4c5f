#!/usr/bin/env python3
"""Time a tool against mlir-opt 22 on the same files: the whole process, text in and text out.

usage: race.py 'TOOL' [INPUT...]        an INPUT is an MLIR file, or SHAPE:OPS of workloads.py

Both use as many threads as they do by default, and their runs are interleaved. The figures are
medians of wall time and peak memory. It needs Debian's time and mlir-22-tools.
"""

import shlex
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

PEER = "mlir-opt-22"
PASSES = ("--sccp", "--int-range-optimizations")
# The last four are smaller because the peer is quadratic or worse on them.
INPUTS = (
    "functions:200000",
    "cfg:200000",
    "nest:200000",
    "calls:40000",
    "sequence:40000",
    "carried:8000",
    "switch:8000",
)
RUNS = 3
SPEED, MEMORY = 15, 4


def materialise(name: str, folder: Path) -> Path:
    if Path(name).is_file():
        return Path(name)
    file = folder / (name.replace(":", "-") + ".mlir")
    workloads = Path(__file__).with_name("workloads.py")
    made = subprocess.run([sys.executable, workloads, *name.split(":")], stdout=subprocess.PIPE)
    if made.returncode:
        sys.exit(f"{name} is neither a file nor SHAPE:OPS")
    file.write_bytes(made.stdout)
    return file


def measure(tool: str, flag: str, file: Path) -> tuple[float, float]:
    """Seconds and megabytes of one run."""
    command = ["time", "-f", "%M", *shlex.split(tool), flag, str(file)]
    start = time.perf_counter()
    done = subprocess.run(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True)
    seconds = time.perf_counter() - start
    if done.returncode:
        reason = done.stderr.strip().splitlines()[0][:200]
        sys.exit(f"{tool} {flag} failed on {file.name}: {reason}")
    return seconds, int(done.stderr.split()[-1]) / 1024


def main(tool: str, *names: str) -> int:
    speeds, memories = [], []
    with tempfile.TemporaryDirectory() as folder:
        for name in names or INPUTS:
            file = materialise(name, Path(folder))
            for flag in PASSES:
                runs = [
                    (*measure(tool, flag, file), *measure(PEER, flag, file)) for _ in range(RUNS)
                ]
                seconds, size, peer_seconds, peer_size = map(
                    statistics.median, zip(*runs, strict=True)
                )
                speeds.append(peer_seconds / seconds)
                memories.append(peer_size / size)
                print(
                    f"{file.stem:18} {flag:26} {seconds:6.2f} s {size:5.0f} MB   "
                    f"peer {peer_seconds:6.2f} s {peer_size:5.0f} MB   "
                    f"{speeds[-1]:6.1f}x faster {memories[-1]:5.1f}x smaller",
                    flush=True,
                )
    print(
        f"worst row: {min(speeds):.1f}x faster (target {SPEED}), "
        f"{min(memories):.1f}x smaller (target {MEMORY})"
    )
    return 0 if min(speeds) >= SPEED and min(memories) >= MEMORY else 1


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]) if len(sys.argv) > 1 else __doc__)
