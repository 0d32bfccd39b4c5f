// Many call sites are not growth.
func.func @case(%x: i32, %y: i32) {
  %m9 = arith.constant -9 : i32
  %c1 = arith.constant 1 : i32
  %c2 = arith.constant 2 : i32
  %c4 = arith.constant 4 : i32
  %c8 = arith.constant 8 : i32
  %c16 = arith.constant 16 : i32
  %c32 = arith.constant 32 : i32
  func.call @use(%c1) : (i32) -> ()
  func.call @use(%c2) : (i32) -> ()
  func.call @use(%c4) : (i32) -> ()
  func.call @use(%c8) : (i32) -> ()
  func.call @use(%c16) : (i32) -> ()
  func.call @use(%c32) : (i32) -> ()
  func.call @use(%m9) : (i32) -> ()
  return
}

func.func private @use(%n: i32) {
  "expect.range"(%n) {smin = -9, smax = 32} : (i32) -> ()
  return
}
