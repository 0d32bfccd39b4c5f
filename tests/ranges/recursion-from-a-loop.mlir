// A loop starts a recursion at each of its values.
func.func @case(%x: i32, %y: i32) {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %c5 = arith.constant 5 : i32
  scf.for %i = %c0 to %c5 step %c1 : i32 {
    func.call @walk(%i) : (i32) -> ()
  }
  return
}

func.func private @walk(%d: i32) {
  %c4 = arith.constant 4 : i32
  %c20 = arith.constant 20 : i32
  "expect.range"(%d) {smin = 0, smax = 24} : (i32) -> ()
  %more = arith.cmpi sle, %d, %c20 : i32
  scf.if %more {
    %next = arith.addi %d, %c4 : i32
    func.call @walk(%next) : (i32) -> ()
  }
  return
}
