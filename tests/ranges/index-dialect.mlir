// Ops of the index dialect, with a guard.
func.func @case(%x: i32, %y: i32) {
  %c255 = arith.constant 255 : i32
  %i3 = arith.constant 3 : index
  %i8 = arith.constant 8 : index
  %i100 = arith.constant 100 : index
  %count = arith.andi %x, %c255 : i32
  %n = arith.index_cast %count : i32 to index
  %small = index.cmp ult(%n, %i100)
  scf.if %small {
    %scaled = index.mul %n, %i3
    %tiles = index.ceildivu %scaled, %i8
    "expect.range"(%n) {smin = 0, smax = 99} : (index) -> ()
    "expect.range"(%scaled) {smin = 0, smax = 297} : (index) -> ()
    "expect.range"(%tiles) {smin = 0, smax = 38} : (index) -> ()
  }
  return
}
