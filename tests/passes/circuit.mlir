// PASSES: --canonicalize
// The first cycle feeds nothing. The second is an output.

"hw.module"() ({
^bb0(%in: i8):
  %a = "comb.add"(%b, %in) : (i8, i8) -> i8
  %b = "comb.xor"(%a, %in) : (i8, i8) -> i8
  %c = "comb.and"(%d, %in) : (i8, i8) -> i8
  %d = "comb.or"(%c, %in) : (i8, i8) -> i8
  "hw.output"(%d) : (i8) -> ()
}) {module_type = !hw.modty<input in : i8, output out : i8>, parameters = [], sym_name = "cycles"} : () -> ()
