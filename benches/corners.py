#!/usr/bin/env python3
"""Shapes whose cost must grow in step with their size.

usage: corners.py REGIONFLOW        times each at N and 10 N, on one thread, under a cap of 2 GB
       corners.py SHAPE N           prints one
"""

import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator

HEAD = """func.func private @use(i32)
func.func @f(%x: i32, %y: i32, %c: i1, %m: memref<?xi32>, %n: index) {
%z = arith.constant 0 : i32
%o = arith.constant 1 : i32
%i0 = arith.constant 0 : index
%i1 = arith.constant 1 : index"""
TAIL = "return\n}"
MOST_GROWTH = 20
SHORTEST = 0.02  # A faster run is mostly start-up.


def dead_mentions(n: int) -> Iterator[str]:
    yield "memref.global @G : memref<i32> = dense<0>"
    for k in range(n):
        yield f"func.func private @g{k}(%x: i32) -> i32 {{\n%g = memref.get_global @G : memref<i32>"
        yield f"%r = call @g{(k + 1) % n}(%x) : (i32) -> i32\nreturn %r : i32\n}}"


def wide_map(n: int) -> Iterator[str]:
    yield f"#m = affine_map<(d0) -> ({', '.join(f'd0 + {k}' for k in range(n))})>\n{HEAD}"
    for k in range(n // 10):
        yield f"%r{k} = affine.min #m(%n)\nmemref.store %x, %m[%r{k}] : memref<?xi32>"
    yield TAIL


def guards_in_loop(n: int) -> Iterator[str]:
    yield f"{HEAD}\ncf.br ^h(%z, %z : i32, i32)\n^h(%i: i32, %s: i32):"
    for k in range(n):
        yield f"%k{k} = arith.constant {2 * k + 5} : i32\n%c{k} = arith.cmpi ne, %i, %k{k} : i32"
        yield f"cf.cond_br %c{k}, ^b{k}, ^l(%k{k} : i32)\n^b{k}:"
    yield "cf.br ^l(%o : i32)\n^l(%d: i32):\n%t = arith.addi %s, %d : i32\n%j = arith.addi %i, %o : i32"
    yield f"%g = arith.cmpi slt, %j, %y : i32\ncf.cond_br %g, ^h(%j, %t : i32, i32), ^e\n^e:\n{TAIL}"


def nested_branch_loops(n: int) -> Iterator[str]:
    yield f"{HEAD}\ncf.br ^h0"
    for k in range(n):
        yield f"^h{k}:\n%l{k} = memref.load %m[%i0] : memref<?xi32>\ncf.br ^h{k + 1}"
    yield f"^h{n}:"
    for k in reversed(range(n)):
        yield f"scf.if %c {{\nmemref.store %x, %m[%i1] : memref<?xi32>\n}}\ncf.cond_br %c, ^h{k}, ^e{k}\n^e{k}:"
    yield TAIL


def nested_ifs(n: int) -> Iterator[str]:
    yield HEAD
    for k in range(n):
        yield f"%k{k} = arith.constant {k} : i32\n%c{k} = arith.cmpi sgt, %x, %k{k} : i32\nscf.if %c{k} {{"
        for j in range(3):
            yield f"%l{k}_{j} = memref.load %m[%n] : memref<?xi32>\nfunc.call @use(%l{k}_{j}) : (i32) -> ()"
    yield "}\n" * n + TAIL


def wide_parallel(n: int) -> Iterator[str]:
    counters, lower, upper, step = (
        ", ".join(each.format(k) for k in range(n)) for each in ("%j{}", "%i0", "%n", "%i1")
    )
    yield f"{HEAD}\nscf.parallel ({counters}) = ({lower}) to ({upper}) step ({step}) {{"
    for k in range(n):
        yield f"memref.store %x, %m[%j{k}] : memref<?xi32>"
    yield f"scf.reduce\n}}\n{TAIL}"


def many_slots(n: int) -> Iterator[str]:
    yield HEAD
    yield from (f"%g{k} = memref.alloca() : memref<i32>" for k in range(n))
    yield from (f"scf.if %c {{\nmemref.store %x, %g{k}[] : memref<i32>\n}}" for k in range(n))
    yield from (
        f"%l{k} = memref.load %g{k}[] : memref<i32>\nfunc.call @use(%l{k}) : (i32) -> ()"
        for k in range(n)
    )
    yield TAIL


def chained_comparisons(n: int) -> Iterator[str]:
    yield f'{HEAD}\n%v0 = "x.value"() : () -> i32'
    for k in range(1, n):
        yield f'%v{k} = "x.value"() : () -> i32\n%s{k} = arith.addi %v{k - 1}, %v{k // 2} overflow<nsw> : i32'
        yield f'%c{k} = arith.cmpi slt, %s{k}, %v{k} : i32\ncf.assert %c{k}, "ordered"'
    yield TAIL


ROWS = [
    (dead_mentions, 3000, "opt --canonicalize"),
    (wide_map, 1000, "opt --int-range-optimizations"),
    (guards_in_loop, 2000, "analyze --format html"),
    (guards_in_loop, 2000, "explain --value %t"),
    (nested_branch_loops, 1000, "analyze --format html"),
    (nested_ifs, 300, "analyze --analysis last-write"),
    (wide_parallel, 10000, "opt --int-range-optimizations"),
    (many_slots, 200, "analyze --analysis last-write"),
    (many_slots, 2000, "opt --forward-stores"),
    (chained_comparisons, 5000, "opt --int-range-optimizations"),
]


def seconds(command: list[str], text: str) -> float:
    def cap() -> None:
        resource.setrlimit(resource.RLIMIT_AS, (2 << 30, 2 << 30))
        resource.setrlimit(resource.RLIMIT_CPU, (30, 30))

    with tempfile.NamedTemporaryFile("w", suffix=".mlir") as file:
        print(text, file=file, flush=True)
        start = time.perf_counter()
        done = subprocess.run(
            [*command, "--threads", "1", file.name], stdout=subprocess.DEVNULL, preexec_fn=cap
        )
        return float("inf") if done.returncode else time.perf_counter() - start


def main(tool: str) -> int:
    good = 0
    for shape, n, flags in ROWS:
        small, large = (
            seconds([tool, *flags.split()], "\n".join(shape(size))) for size in (n, 10 * n)
        )
        good += small < float("inf") and large <= MOST_GROWTH * max(small, SHORTEST)
        print(f"{shape.__name__:20} {flags:32} {small:6.2f} s {large:6.2f} s", flush=True)
    print(f"{good} of {len(ROWS)} grow at most {MOST_GROWTH} times")
    return 0 if good == len(ROWS) else 1


if __name__ == "__main__":
    shapes = {shape.__name__: shape for shape, _, _ in ROWS}
    if len(sys.argv) == 3:
        if sys.argv[1] not in shapes or not sys.argv[2].isdigit():
            sys.exit(f"usage: corners.py {{{'|'.join(shapes)}}} N")
        print("\n".join(shapes[sys.argv[1]](int(sys.argv[2]))))
    else:
        sys.exit(main(sys.argv[1]) if len(sys.argv) == 2 else __doc__)
