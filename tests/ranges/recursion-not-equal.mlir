// A recursion that stops at exactly one value.
func.func @case(%x: i32, %y: i32) {
  %c2 = arith.constant 2 : i32
  func.call @walk(%c2) : (i32) -> ()
  return
}

func.func private @walk(%depth: i32) {
  %c3 = arith.constant 3 : i32
  %c62 = arith.constant 62 : i32
  "expect.range"(%depth) {smin = 2, smax = 62} : (i32) -> ()
  %more = arith.cmpi ne, %depth, %c62 : i32
  scf.if %more {
    %next = arith.addi %depth, %c3 : i32
    func.call @walk(%next) : (i32) -> ()
  }
  return
}
