// A default that no value reaches.
func.func @case(%x: i32, %y: i32) {
  %c3 = arith.constant 3 : i32
  %c5 = arith.constant 5 : i32
  %c10 = arith.constant 10 : i32
  %c20 = arith.constant 20 : i32
  %v = arith.andi %x, %c3 : i32
  cf.switch %v : i32, [default: ^rest, 0: ^join(%c10 : i32), 1: ^join(%c20 : i32), 2: ^join(%v : i32), 3: ^join(%c5 : i32)]
^rest:
  "expect.unreachable"() : () -> ()
  cf.br ^join(%y : i32)
^join(%r: i32):
  "expect.range"(%r) {smin = 2, smax = 20} : (i32) -> ()
  return
}
