// Two functions pass a counter back and forth.
func.func @case(%x: i32, %y: i32) {
  %c0 = arith.constant 0 : i32
  func.call @ping(%c0) : (i32) -> ()
  return
}

func.func private @ping(%n: i32) {
  %c1 = arith.constant 1 : i32
  %c30 = arith.constant 30 : i32
  "expect.range"(%n) {smin = 0, smax = 30} : (i32) -> ()
  %more = arith.cmpi slt, %n, %c30 : i32
  scf.if %more {
    %next = arith.addi %n, %c1 : i32
    func.call @pong(%next) : (i32) -> ()
  }
  return
}

func.func private @pong(%n: i32) {
  %c2 = arith.constant 2 : i32
  "expect.range"(%n) {smin = 1, smax = 28} : (i32) -> ()
  %next = arith.addi %n, %c2 : i32
  func.call @ping(%next) : (i32) -> ()
  return
}
