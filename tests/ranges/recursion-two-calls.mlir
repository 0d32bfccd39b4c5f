// A recursion that calls itself twice.
func.func @case(%x: i32, %y: i32) {
  %c9 = arith.constant 9 : i32
  func.call @tree(%c9) : (i32) -> ()
  return
}

func.func private @tree(%n: i32) {
  %c1 = arith.constant 1 : i32
  %c2 = arith.constant 2 : i32
  "expect.range"(%n) {smin = 0, smax = 9} : (i32) -> ()
  %more = arith.cmpi sge, %n, %c2 : i32
  scf.if %more {
    %a = arith.subi %n, %c1 : i32
    %b = arith.subi %n, %c2 : i32
    func.call @tree(%a) : (i32) -> ()
    func.call @tree(%b) : (i32) -> ()
  }
  return
}
