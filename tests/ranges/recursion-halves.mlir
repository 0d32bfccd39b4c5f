// A recursion on half of its argument.
func.func @case(%x: i32, %y: i32) {
  %c255 = arith.constant 255 : i32
  %v = arith.andi %x, %c255 : i32
  func.call @half(%v) : (i32) -> ()
  return
}

func.func private @half(%n: i32) {
  %c1 = arith.constant 1 : i32
  "expect.range"(%n) {smin = 0, smax = 255} : (i32) -> ()
  %more = arith.cmpi ugt, %n, %c1 : i32
  scf.if %more {
    %h = arith.shrui %n, %c1 : i32
    "expect.range"(%h) {smin = 1, smax = 127} : (i32) -> ()
    func.call @half(%h) : (i32) -> ()
  }
  return
}
