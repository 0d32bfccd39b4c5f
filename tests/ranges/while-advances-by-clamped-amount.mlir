// Each trip takes a full chunk or what is left.
func.func @case(%x: i32, %y: i32) {
  %c0 = arith.constant 0 : i32
  %c64 = arith.constant 64 : i32
  %c1000 = arith.constant 1000 : i32
  %r = scf.while (%left = %c1000) : (i32) -> i32 {
    %more = arith.cmpi sgt, %left, %c0 : i32
    scf.condition(%more) %left : i32
  } do {
  ^bb0(%l: i32):
    %take = arith.minsi %l, %c64 : i32
    %rest = arith.subi %l, %take : i32
    %fine = arith.cmpi sge, %rest, %c0 : i32
    "expect.range"(%fine) {smin = -1, smax = -1} : (i1) -> ()
    scf.yield %rest : i32
  }
  "expect.range"(%r) {smin = 0, smax = 0} : (i32) -> ()
  return
}
