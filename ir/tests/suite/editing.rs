//! Edits keep order, parents, use lists, segment sizes and symbols right.

use regionflow_ir::{BlockPoint, Mapping, Module, NewOp, Op, OpPoint, Type, Use, Value, ValueDef};

fn append(module: &mut Module, new: NewOp<'_>) -> Op {
    module.create_op(OpPoint::End(module.body()), new)
}

fn source(module: &mut Module) -> Value {
    let op = append(module, NewOp::new("t.source").results(&[Type::I32]));
    module.results(op)[0]
}

#[test]
fn random_edits_keep_order_and_uses() {
    let mut random = fastrand::Rng::with_seed(1);
    let mut module = Module::new();
    let values: Vec<_> = (0..5).map(|_| source(&mut module)).collect();
    let mut order: Vec<_> = module.ops(module.body()).collect();
    for step in 0..3000 {
        let picked: Vec<_> = (0..random.usize(..5)).map(|_| values[random.usize(..5)]).collect();
        let at = random.usize(..order.len());
        let op = order[at];
        match random.u8(..7) {
            0 | 1 => {
                let new =
                    module.create_op(OpPoint::After(op), NewOp::new("t.use").operands(&picked));
                order.insert(at + 1, new);
            }
            2 if module.results(op).is_empty() => module.erase_op(order.remove(at)),
            3 => module.append_operands(op, &picked),
            4 => module.retain_operands(op, |_| random.bool()),
            5 => module.replace_all_uses(values[random.usize(..5)], values[random.usize(..5)]),
            _ => {
                module.move_op(op, OpPoint::Start(module.body()));
                order[..=at].rotate_right(1);
            }
        }
        if step % 50 != 49 {
            continue;
        }
        assert!(module.ops(module.body()).eq(order.iter().copied()));
        assert!(module.ops(module.body()).rev().eq(order.iter().rev().copied()));
        let mut listed: Vec<_> =
            values.iter().flat_map(|&v| module.uses(v).map(move |u| (u, v))).collect();
        let operands = |&op: &Op| {
            module.operands(op).iter().enumerate().map(move |(index, &v)| (Use { op, index }, v))
        };
        let mut actual: Vec<_> = order.iter().flat_map(operands).collect();
        listed.sort();
        actual.sort();
        assert_eq!(listed, actual);
    }
}

#[test]
fn segment_sizes_follow_the_operands() {
    let mut module = Module::new();
    let [a, b, c] = [(); 3].map(|()| source(&mut module));
    let cases = module.int_array_attr(Type::I32, &[2, 1]);
    let (segments, properties) = ([&[a][..], &[b], &[a, b, c]], [("case_operand_segments", cases)]);
    let op = append(
        &mut module,
        NewOp::new("t.switch").operand_segments(&segments).properties(&properties),
    );
    module.retain_operands(op, |index| index != 1 && index != 2);
    module.append_to_case(op, 0, &[a, a]);
    module.append_to_segment(op, 1, &[c]);
    let sizes = |name| module.as_int_array(module.attr(op, name).unwrap()).unwrap();
    assert_eq!(module.operands(op), [a, c, b, a, a, c]);
    assert_eq!(sizes("operandSegmentSizes"), [1, 1, 4]);
    assert_eq!(sizes("case_operand_segments"), [3, 1]);
    assert_eq!(module.operand_segment(op, 2), Some(2..6));
}

#[test]
fn a_clone_refers_to_its_own_values_and_blocks() {
    let mut module = Module::new();
    let outer = source(&mut module);
    let op = append(&mut module, NewOp::new("t.region").regions(2));
    let region = module.regions(op)[1];
    let [first, second] =
        [(); 2].map(|()| module.create_block(BlockPoint::End(region), &[Type::I32]));
    let (operands, successors) = ([outer, module.arguments(second)[0]], [second]);
    module.create_op(
        OpPoint::End(first),
        NewOp::new("t.jump").operands(&operands).successors(&successors),
    );
    let mut mapping = Mapping::default();
    let copy = module.clone_op(op, OpPoint::After(op), &mut mapping);
    let jump = module.preorder(copy).last().unwrap();
    assert_eq!(module.operands(jump), [outer, module.arguments(mapping.block(second))[0]]);
    assert_eq!(
        module.block_uses(mapping.block(second)).collect::<Vec<_>>(),
        [Use { op: jump, index: 0 }]
    );
    assert_eq!(module.preorder(module.root()).count(), 6);

    module.erase_op(copy);
    assert!(module.is_erased(jump) && module.is_block_erased(mapping.block(first)));
    assert_eq!(module.uses(outer).count(), 1);
}

#[test]
fn splitting_and_inlining_undo_each_other() {
    let mut module = Module::new();
    let [a, _, c] = [(); 3].map(|()| source(&mut module));
    let before: Vec<_> = module.ops(module.body()).collect();
    let tail = module.split_block(before[1]);
    let [_, argument] = [(); 2].map(|()| module.add_argument(tail, Type::I32));
    module.retain_arguments(tail, |index| index == 1);
    assert_eq!(module.value_def(argument), ValueDef::Argument(tail, 0));
    assert_eq!(module.defining_block(c), Some(tail));
    module.set_operands(before[2], &[argument]);
    module.inline_block(tail, OpPoint::End(module.body()), &[a]);
    assert!(module.ops(module.body()).eq(before.iter().copied()));
    assert_eq!(module.operands(before[2]), [a]);
}

#[test]
fn symbols_follow_renaming_and_erasure() {
    let mut module = Module::new();
    let (f, g) = (module.string_attr("f"), module.string_attr("g"));
    let function = append(&mut module, NewOp::new("t.func").properties(&[("sym_name", f)]));
    let user = append(&mut module, NewOp::new("t.call"));
    let reference = module.symbol_ref_attr("f");
    assert_eq!(module.resolve_symbol(user, reference), Some(function));
    module.set_attr(function, "sym_name", g);
    assert_eq!(module.resolve_symbol(user, reference), None);
    assert_eq!(module.find_symbol(module.root(), "g"), Some(function));
    module.erase_op(function);
    assert_eq!(module.find_symbol(module.root(), "g"), None);
}

#[test]
fn an_address_is_taken_while_any_op_or_type_names_it() {
    let text = r#"func.func private @f()
        func.func private @g()
        func.func private @h()
        "t.a"() {x = [@f]} : () -> ()
        "t.b"() {y = {z = [@f]}} : () -> ()
        "t.c"() : () -> tensor<1xi8, @h>"#;
    let mut module = Module::parse(text).unwrap();
    let [f, g, h, a, b, _] = Vec::from_iter(module.ops(module.body())).try_into().unwrap();
    let taken = |module: &Module| [f, g, h].map(|each| module.is_address_taken(each));
    assert_eq!(taken(&module), [true, false, true]);
    module.erase_op(a);
    module.erase_op(a);
    let copy = module.clone_op(b, OpPoint::After(b), &mut Mapping::default());
    module.remove_attr(b, "y");
    assert_eq!(taken(&module), [true, false, true]);
    module.erase_op(copy);
    assert_eq!(taken(&module), [false, false, true]);

    let callee = [("callee", module.symbol_ref_attr("g"))];
    let call = append(&mut module, NewOp::new("func.call").properties(&callee));
    assert_eq!(taken(&module), [false, false, true]);
    module.rename_op(call, "t.call");
    assert_eq!(taken(&module), [false, true, true]);
}

#[test]
fn a_call_deep_in_a_nest_finds_its_callee_wherever_it_is_moved() {
    let nest =
        "scf.execute_region { func.call @f() : () -> ()\n".repeat(100) + &"scf.yield }".repeat(100);
    let mut module = Module::parse(&format!(
        "func.func private @f() func.func @g() {{ {nest} return }} module {{ func.func private @f() }}"
    ))
    .unwrap();
    let [outer, caller, table] = module.ops(module.body()).collect::<Vec<_>>()[..] else {
        panic!()
    };
    let inner = module.find_symbol(table, "f").unwrap();
    let calls: Vec<_> =
        module.preorder(caller).filter(|&op| module.op_name(op) == "func.call").collect();
    for (point, callee) in [
        (OpPoint::After(outer), Some(outer)),
        (OpPoint::After(inner), Some(inner)),
        (OpPoint::Detached, None),
    ] {
        module.move_op(caller, point);
        for &call in &calls {
            assert_eq!(module.resolve_symbol(call, module.attr(call, "callee").unwrap()), callee);
        }
    }
}
