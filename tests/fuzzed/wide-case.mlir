// error: out of range
func.func @f(%flag: i128) {
  cf.switch %flag : i128, [default: ^a, 18446744073709551615: ^a]
^a:
  return
}
