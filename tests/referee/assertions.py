#!/usr/bin/env python3
"""Count the run-time checks that a tool leaves in kernels. It must keep those that can fail.

usage: assertions.py 'TOOL' [FILE or FOLDER...]        the default is tests/kernels

A "CAN FAIL" line names the checks of a faulty kernel that some input breaks. Every other check was
proved with z3, under 64-bit wrapping, given that sizes are not negative and that a counted loop's
counter does not wrap. A "LEFT BY" line records the number that MLIR 22 and LLVM 22 left.
"""

import re
import sys

from harness import MLIR_OPT, TESTS, ToolFailed, execute, inputs, opt

PASSES = "--int-range-optimizations --canonicalize"
PREPARE = "--scf-forall-to-for --expand-strided-metadata --affine-expand-index-ops"
MOST_LEFT = 15


def checks(text: str) -> set[int]:
    return {int(number) for number in re.findall(r'"check (\d+):', text)}


def can_fail(text: str) -> set[int]:
    line = re.search(r"^// CAN FAIL: (.*)", text, re.MULTILINE)
    return {int(number) for number in line[1].split()} if line else set()


def printed(text: str) -> list[str] | None:
    """What @main prints, or None if a check stops it."""
    prepared = opt(MLIR_OPT, PREPARE, text)
    try:
        return execute(prepared)
    except ToolFailed:
        return None


def main(tool: str, *names: str) -> int:
    files = inputs(names or [TESTS / "kernels"])
    total = left = by_llvm = by_mlir = wrong = 0
    for file in files:
        text = file.read_text()
        try:
            result = opt(tool, PASSES, text)
            want, lost = printed(text), can_fail(text) - checks(result)
            if lost or printed(result) != want or (want is None) != bool(can_fail(text)):
                raise ToolFailed(f"MISCOMPILED; removed checks that can fail: {sorted(lost)}")
        except ToolFailed as error:
            print(f"{file.stem}: {error}")
            wrong += 1
            continue
        if peer := re.search(r"^// LEFT BY: MLIR (\d+), LLVM (\d+)", text, re.MULTILINE):
            total += len(checks(text))
            left += len(checks(result))
            by_mlir += int(peer[1])
            by_llvm += int(peer[2])
            if checks(result):
                print(f"{file.stem}: left {sorted(checks(result))}")
    peers = f"LLVM {by_llvm}, MLIR {by_mlir}"
    print(f"{left} of {total} checks left (target {MOST_LEFT}, {peers}); {wrong} wrong")
    return 1 if wrong or left > MOST_LEFT else 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]) if len(sys.argv) > 1 else __doc__)
