// A recursion that falls by two.
func.func @case(%x: i32, %y: i32) {
  %c21 = arith.constant 21 : i32
  func.call @descend(%c21) : (i32) -> ()
  return
}

func.func private @descend(%n: i32) {
  %c0 = arith.constant 0 : i32
  %c2 = arith.constant 2 : i32
  "expect.range"(%n) {smin = -1, smax = 21} : (i32) -> ()
  %more = arith.cmpi sgt, %n, %c0 : i32
  scf.if %more {
    %next = arith.subi %n, %c2 : i32
    func.call @descend(%next) : (i32) -> ()
  }
  return
}
