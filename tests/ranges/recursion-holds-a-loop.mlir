// Each level of a recursion counts up to its depth.
func.func @case(%x: i32, %y: i32) {
  %c1 = arith.constant 1 : i32
  func.call @level(%c1) : (i32) -> ()
  return
}

func.func private @level(%d: i32) {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %c7 = arith.constant 7 : i32
  %r = scf.while (%i = %c0) : (i32) -> i32 {
    %more = arith.cmpi slt, %i, %d : i32
    scf.condition(%more) %i : i32
  } do {
  ^bb0(%j: i32):
    "expect.range"(%j) {smin = 0, smax = 6} : (i32) -> ()
    %next = arith.addi %j, %c1 : i32
    scf.yield %next : i32
  }
  "expect.range"(%r) {smin = 1, smax = 7} : (i32) -> ()
  %deeper = arith.cmpi slt, %d, %c7 : i32
  scf.if %deeper {
    %next = arith.addi %d, %c1 : i32
    func.call @level(%next) : (i32) -> ()
  }
  return
}
