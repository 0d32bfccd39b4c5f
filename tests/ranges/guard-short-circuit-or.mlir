// A disjunction spelt as a branch that yields a truth value.
func.func @case(%x: i32, %y: i32) {
  %c4 = arith.constant 4 : i32
  %c12 = arith.constant 12 : i32
  %true = arith.constant true
  %a = arith.cmpi eq, %x, %c4 : i32
  %either = scf.if %a -> i1 {
    scf.yield %true : i1
  } else {
    %b = arith.cmpi eq, %x, %c12 : i32
    scf.yield %b : i1
  }
  scf.if %either {
    "expect.range"(%x) {smin = 4, smax = 12} : (i32) -> ()
  }
  return
}
