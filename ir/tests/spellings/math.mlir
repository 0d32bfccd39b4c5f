func.func @math(%a: f32, %v: vector<2xf16>, %i: i8, %t: tensor<?xindex>) {
  math.absf %a : f32
  math.acos %a : f32
  math.acosh %a : f32
  math.asin %a : f32
  math.asinh %a : f32
  math.atan %a : f32
  math.atanh %a : f32
  math.cbrt %a : f32
  math.ceil %a : f32
  math.cos %a : f32
  math.cosh %a : f32
  math.erf %a : f32
  math.erfc %a : f32
  math.exp %a : f32
  math.exp2 %a : f32
  math.expm1 %a : f32
  math.floor %a : f32
  math.log %a : f32
  math.log10 %a : f32
  math.log1p %a : f32
  math.log2 %a : f32
  math.round %a : f32
  math.roundeven %a : f32
  math.rsqrt %a : f32
  math.sin %a : f32
  math.sinh %a : f32
  math.sqrt %a : f32
  math.tan %a : f32
  math.tanh %a : f32
  math.isfinite %a : f32
  math.isinf %a : f32
  math.isnormal %a : f32
  math.sincos %a : f32
  math.trunc %v fastmath<fast> {t.a} : vector<2xf16>
  math.isnan %v {fastmath = #arith.fastmath<nsz>} : vector<2xf16>
  math.sincos %v fastmath<afn> : vector<2xf16>
  math.atan2 %a, %a : f32
  math.copysign %a, %a : f32
  math.powf %a, %a fastmath<afn> : f32
  math.fma %a, %a, %a fastmath<contract> : f32
  math.clampf %a to [%a, %a] fastmath<nnan> : f32
  math.fpowi %a, %i fastmath<fast> : f32, i8
  math.absi %i : i8
  math.ctlz %i : i8
  math.cttz %i {t.a} : i8
  math.ctpop %t : tensor<?xindex>
  math.ipowi %i, %i : i8
  return
}
