func.func @undefined() -> i32 {
  %0 = ub.poison : i32
  %1 = ub.poison <#ub.poison> : vector<2xf32>
  %2 = ub.poison {t.a} : !t.s
  ub.unreachable {t.a}
}
