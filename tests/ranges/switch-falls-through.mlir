// One case falls into the next.
func.func @case(%x: i32, %y: i32) {
  cf.switch %x : i32, [default: ^rest, 1: ^one, 2: ^two]
^one:
  cf.br ^two
^two:
  "expect.range"(%x) {smin = 1, smax = 2} : (i32) -> ()
  return
^rest:
  return
}
