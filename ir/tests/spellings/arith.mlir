func.func @constants() {
  %0 = arith.constant 1
  %1 = arith.constant true
  %2 = arith.constant {t.a} -3 : i8
  %3 = arith.constant 5 : index
  %4 = arith.constant 0 : i0
  %5 = arith.constant 1.5
  %6 = arith.constant 0x7FC00000 : f32
  %7 = arith.constant dense<[1, 2]> : vector<2xi8>
  %8 = arith.constant dense<1.0> : vector<[2]xf16>
  %9 = arith.constant dense<1> : memref<2xi8>
  %10 = arith.constant sparse<[[0]], [1]> : tensor<2xi8>
  %11 = arith.constant dense_resource<blob> : tensor<2xi8>
  return
}

func.func @integers(%a: i32, %n: index, %v: vector<2xi8>, %t: tensor<*xi8>) {
  arith.addi %a, %a : i32
  arith.addi %v, %v overflow<nsw> {t.a} : vector<2xi8>
  arith.subi %a, %a : i32
  arith.subi %v, %v overflow<nuw> {t.a} : vector<2xi8>
  arith.muli %a, %a : i32
  arith.muli %v, %v overflow<nuw, nsw> {t.a} : vector<2xi8>
  arith.shli %a, %a : i32
  arith.shli %v, %v overflow<none> {t.a} : vector<2xi8>
  arith.divsi %a, %a : i32
  arith.divsi %n, %n exact {t.a} : index
  arith.divui %a, %a : i32
  arith.divui %n, %n exact {t.a} : index
  arith.shrsi %a, %a : i32
  arith.shrsi %n, %n exact {t.a} : index
  arith.shrui %a, %a : i32
  arith.shrui %n, %n exact {t.a} : index
  arith.ceildivsi %t, %t : tensor<*xi8>
  arith.ceildivui %t, %t : tensor<*xi8>
  arith.floordivsi %t, %t : tensor<*xi8>
  arith.remsi %t, %t : tensor<*xi8>
  arith.remui %t, %t : tensor<*xi8>
  arith.andi %t, %t : tensor<*xi8>
  arith.ori %t, %t : tensor<*xi8>
  arith.xori %t, %t : tensor<*xi8>
  arith.maxsi %t, %t : tensor<*xi8>
  arith.maxui %t, %t : tensor<*xi8>
  arith.minsi %t, %t : tensor<*xi8>
  arith.minui %t, %t : tensor<*xi8>
  arith.addi %a, %a {overflowFlags = #arith.overflow<nuw>} : i32
  arith.cmpi eq, %a, %a : i32
  arith.cmpi ne, %a, %a : i32
  arith.cmpi slt, %a, %a : i32
  arith.cmpi sle, %a, %a : i32
  arith.cmpi sgt, %a, %a : i32
  arith.cmpi sge, %a, %a : i32
  arith.cmpi ult, %a, %a : i32
  arith.cmpi ule, %a, %a : i32
  arith.cmpi ugt, %a, %a : i32
  arith.cmpi "uge", %v, %v {t.a} : vector<2xi8>
  arith.cmpi eq, %t, %t : tensor<*xi8>
  arith.addui_extended %a, %a : i32, i1
  arith.addui_extended %v, %v {t.a} : vector<2xi8>, vector<2xi1>
  arith.mulsi_extended %n, %n : index
  arith.mului_extended %v, %v {t.a} : vector<2xi8>
  return
}

func.func @floats(%a: f32, %v: vector<[2]xf16>) {
  arith.addf %a, %a fastmath<fast> : f32
  arith.subf %a, %a fastmath<none> : f32
  arith.mulf %a, %a fastmath<nnan,ninf> : f32
  arith.divf %a, %a fastmath<reassoc, nsz> : f32
  arith.remf %a, %a fastmath<arcp> : f32
  arith.maximumf %a, %a fastmath<contract> : f32
  arith.minimumf %a, %a fastmath<afn> : f32
  arith.maxnumf %a, %a fastmath<nnan , afn> : f32
  arith.minnumf %a, %a fastmath<reassoc,nnan,ninf,nsz,arcp,contract,afn> : f32
  arith.negf %a : f32
  arith.negf %v fastmath<fast> {t.a} : vector<[2]xf16>
  arith.cmpf false, %a, %a : f32
  arith.cmpf oeq, %a, %a : f32
  arith.cmpf ogt, %a, %a : f32
  arith.cmpf oge, %a, %a : f32
  arith.cmpf olt, %a, %a : f32
  arith.cmpf ole, %a, %a : f32
  arith.cmpf one, %a, %a : f32
  arith.cmpf ord, %a, %a : f32
  arith.cmpf ueq, %a, %a : f32
  arith.cmpf ugt, %a, %a : f32
  arith.cmpf uge, %a, %a : f32
  arith.cmpf ult, %a, %a : f32
  arith.cmpf ule, %a, %a : f32
  arith.cmpf une, %a, %a : f32
  arith.cmpf uno, %a, %a : f32
  arith.cmpf true, %v, %v fastmath<nnan> {t.a} : vector<[2]xf16>
  return
}

func.func @casts(%a: i32, %n: index, %f: f32, %h: f16, %m: memref<2xi32>, %s: f8E8M0FNU, %q: f4E2M1FN) {
  arith.extsi %a : i32 to i64
  arith.extui %a {t.a} : i32 to i33
  arith.trunci %a : i32 to i1
  arith.trunci %a overflow<nsw, nuw> {t.a} : i32 to i8
  arith.extf %h : f16 to f32
  arith.extf %h fastmath<contract> : f16 to f64
  arith.truncf %f : f32 to f16
  arith.truncf %f to_nearest_even : f32 to bf16
  arith.truncf %f downward : f32 to bf16
  arith.truncf %f upward : f32 to bf16
  arith.truncf %f toward_zero : f32 to bf16
  arith.truncf %f to_nearest_away fastmath<fast> {t.a} : f32 to f16
  arith.truncf %f fastmath<nsz> : f32 to f16
  arith.scaling_extf %q, %s : f4E2M1FN, f8E8M0FNU to f32
  arith.scaling_extf %q, %s fastmath<fast> {t.a} : f4E2M1FN, f8E8M0FNU to f32
  arith.scaling_truncf %f, %s : f32, f8E8M0FNU to f4E2M1FN
  arith.scaling_truncf %f, %s upward fastmath<fast> {t.a} : f32, f8E8M0FNU to f4E2M1FN
  arith.sitofp %a : i32 to f32
  arith.uitofp %a : i32 to f16
  arith.fptosi %f : f32 to i8
  arith.fptoui %f : f32 to i1
  arith.index_cast %a : i32 to index
  arith.index_castui %n : index to i8
  arith.index_cast %m : memref<2xi32> to memref<2xindex>
  arith.bitcast %f : f32 to i32
  arith.bitcast %m : memref<2xi32> to memref<2xf32>
  return
}

func.func @selects(%c: i1, %mask: vector<2xi1>, %v: vector<2xf32>, %o: !t.s) {
  arith.select %c, %o, %o : !t.s
  arith.select %c, %v, %v {t.a} : vector<2xf32>
  arith.select %c, %v, %v : i1, vector<2xf32>
  arith.select %mask, %v, %v : vector<2xi1>, vector<2xf32>
  return
}
