// Several cases lead to one block.
func.func @case(%x: i32, %y: i32) {
  cf.switch %x : i32, [default: ^rest, 2: ^some, 5: ^some, 11: ^some]
^some:
  "expect.range"(%x) {smin = 2, smax = 11} : (i32) -> ()
  return
^rest:
  return
}
