// The test is in one function and the increment in another.
func.func @case(%x: i32, %y: i32) {
  %c0 = arith.constant 0 : i32
  func.call @test(%c0) : (i32) -> ()
  return
}

func.func private @test(%n: i32) {
  %c40 = arith.constant 40 : i32
  "expect.range"(%n) {smin = 0, smax = 40} : (i32) -> ()
  %more = arith.cmpi ne, %n, %c40 : i32
  scf.if %more {
    func.call @bump(%n) : (i32) -> ()
  }
  return
}

func.func private @bump(%n: i32) {
  %c1 = arith.constant 1 : i32
  "expect.range"(%n) {smin = 0, smax = 39} : (i32) -> ()
  %next = arith.addi %n, %c1 : i32
  func.call @test(%next) : (i32) -> ()
  return
}
