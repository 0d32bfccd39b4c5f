// A product of numbers printed as a negation, which read back as one number.
"t.op"() {map = affine_map<(i) -> (-3 * -1, i + 3 * -1)>} : () -> ()
