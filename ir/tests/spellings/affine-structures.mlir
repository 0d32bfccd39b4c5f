"t.shapes"() {a = affine_map<() -> ()>, b = affine_map<(i) -> ()>, c = affine_map<()[] -> (0)>, d = affine_map<(i, j)[n, m] -> (m, n, j, i)>} : () -> ()
"t.names"() {a = affine_map<(d1, d0)[s1, s0] -> (d0 + s0, d1 + s1)>, b = affine_map<(i32, f32, index, a.b$c) -> (f32, i32, a.b$c + index)>, c = affine_map<(mod, floordiv) -> (mod mod 2, floordiv floordiv 2)>} : () -> ()
"t.signs"() {a = affine_map<(i) -> (-i, --i, -(-i), i - -1, i + -1, -1 - i, i-1, i -1, - 3 * -i, -(3), -(i + 1))>} : () -> ()
"t.grouping"() {a = affine_map<(i, j) -> (i - (j - 1), i - j - 1, (i + j) * 2, i + (j + 2), ((i)), 2 * (3 * i), i - j * 2, i - 2 * j, i + j * -2)>} : () -> ()
"t.division"() {a = affine_map<(i)[n] -> (-i floordiv 2, -(i floordiv 2), i mod 4 mod 2, i ceildiv (n + 1), i floordiv n * n, i - i mod n, i mod -n, 7 floordiv -2, i floordiv 0)>} : () -> ()
"t.symbols"() {a = affine_map<(i)[n, m] -> (n * i, i * n * m, i * (n * m), n * m + i, (i + 1) * (n - 1), n mod m, i * -n)>} : () -> ()
"t.edges"() {a = affine_map<(i) -> (9223372036854775807, -9223372036854775807, i * 0x10, i - 9223372036854775807)>} : () -> ()
"t.sets"() {a = affine_set<() : ()>, b = affine_set<(i)[n] : (i >= 0, n - i - 1 >= 0, i mod 2 == 0)>, c = affine_set<(i, j) : (i <= j, i >= j + 1, i == j, 0 <= i, 1 == 0, i <= 0, 3 >= i - j)>} : () -> ()
"t.spaced_relations"() {a = affine_set<(i) : (i > = 1, i < = 2, i = = 3)>} : () -> ()
// -----
// Factors whose dimensions cancel.
"toy.op"() {map = affine_map<(i, j) -> (i * (j - j), i floordiv (j * 0 + 2))>} : () -> ()
