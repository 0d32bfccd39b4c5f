//! Which pairs of spellings count as one type, in a use, on an edge and in a call.

use regionflow_ir::Module;

const ALIASES: &str = "!byte = i8 !ptr = !llvm.ptr !pair = vector<2xi8> !quad = vector<4xi8>
    #map = affine_map<(i) -> (i + 1)>";

fn assert_verdicts(pairs: &str, is_accepted: bool) {
    for line in pairs.trim().lines() {
        let (left, right) = line.trim().split_once(" | ").unwrap();
        for (a, b) in [(left, right), (right, left)] {
            for body in [
                format!("\"toy.use\"(%x) : ({b}) -> ()"),
                format!("cf.br ^next(%x : {a}) ^next(%y: {b}):"),
                format!("\"llvm.br\"(%x)[^next] : ({a}) -> () ^next(%y: {b}):"),
                format!("call @g(%x) : ({a}) -> ()"),
            ] {
                let text = format!(
                    "{ALIASES} func.func private @g({b}) func.func @f(%x: {a}) {{ {body} return }}"
                );
                match Module::parse(&text) {
                    Ok(_) => assert!(is_accepted, "{text}"),
                    Err(error) => {
                        assert!(!is_accepted && error.message().contains(" is "), "{error}")
                    }
                }
            }
        }
    }
}

#[test]
fn other_spellings_of_a_type_are_accepted() {
    let pairs = r#"
        !llvm.ptr | !llvm.ptr<0>
        !llvm.array<2 x ptr> | !llvm.array<2 x !llvm.ptr< 0 >>
        !llvm.struct<(i8, ptr)> | !llvm.struct<(!byte,!ptr)>
        !llvm<struct<(array<2 x i8>)>> | !llvm.struct<(!llvm.array<2 x i8>)>
        !fir.array<2x?xi8> | !fir.array<2 x ? x i8>
        !fir.ref<!pair> | !fir.ref<vector<2 x i8>>
        !fir.char<1> | !fir.char<1,1>
        !fir.ref<!fir.type<cell>> | !fir.ref<!fir.type<cell{a:i8}>>
        !quant.uniform<i8:f32, 0.5> | !quant.uniform<i8:f32, 5.0e-01:0>
        !quant.uniform<i8:f32, 0.5> | !quant.uniform<i8<-128:127>:f32, 0.5>
        !toy.outer<<3>> | !toy.outer<!toy.inner<3>>
        !toy.mode<fast> | !toy.mode<"fast">
        tensor<2xi8, #toy.grid<x = 1, y = 2>> | tensor<2xi8, #toy.grid<y = 2, x = 1>>
        tensor<2xi8, #toy.order<(i) -> (i)>> | tensor<2xi8, #toy.order<(d0) -> (d0)>>
        tensor<2xi8, [{a = #map}]> | tensor<2xi8, [{a = affine_map<(i) -> (1 + i)>}]>
        memref<2xi8> | memref<2xi8, affine_map<(i) -> (i * 1 + 0)>>"#;
    assert_verdicts(pairs, true);
}

#[test]
fn types_with_other_parameters_are_refused() {
    let pairs = r#"
        f32 | f64
        !fir.ref<i32> | !fir.ref<i64>
        !fir.ref<i32> | !fir.heap<i32>
        !fir.ref<i32> | !fir.ref<!fir.box<i32>>
        !fir.ref<!pair> | !fir.ref<!quad>
        !fir.array<2xi8> | !fir.array<?xi8>
        !llvm.ptr | !llvm.ptr<1>
        !llvm.ptr<0> | !llvm.ptr<1>
        !llvm.array<2 x ptr> | !llvm.array<2 x ptr<1>>
        !llvm.struct<(i8)> | !llvm.struct<(i8, i8)>
        !llvm.struct<"é", opaque> | !llvm.struct<"e", opaque>
        !toy.call<(i8) -> f32> | !toy.call<(i8) -> index>
        tensor<2xi8, #toy.grid<x = 1>> | tensor<2xi8, #toy.grid<x = 2>>
        memref<2xi8, #gpu.address_space<global>> | memref<2xi8, #gpu.address_space<private>>
        memref<2xi8> | memref<2xi8, #map>"#;
    assert_verdicts(pairs, false);
}

#[test]
fn a_vast_type_is_not_expanded_to_be_compared() {
    let aliases: String =
        (0..2000).map(|last| format!("!t{} = !toy.two<!t{last}, !t{last}>\n", last + 1)).collect();
    let body = "func.func @f(%x: !t2000) -> !toy.two<!t1999,!t1999> { return %x : !t2000 }";
    Module::parse(&format!("!t0 = i1 {aliases} {body}")).unwrap();
}
