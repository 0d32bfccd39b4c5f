//! Putting the calls that check claims into a module.
//!
//! A fact says nothing of poison, so each check also learns whether its value is poison. The check
//! of a value returns that, and the checks of the value's users take it. A branch passes it to a
//! block's argument through the runtime.

use std::collections::HashMap;

use regionflow::ir::{Module, NewOp, OpPoint, Type, TypeKind};
use regionflow::{Block, IntOp, Op, Program, Source, Target, Value};

use crate::claims::{Claim, Subject, operation};

const DECLARATIONS: [(&str, &str); 2] = [
    ("claim_check", "!llvm.func<i32 (i32, i64, i64, i64, i32)>"),
    ("claim_pass", "!llvm.func<void (i32, i32)>"),
];

/// The position of the operand of `claim_check` that says whether the value is poison.
const POISON: usize = 4;

/// The properties that would let the compiler treat a value as poison, or forbid a check after a call.
const PROMISES: [&str; 6] =
    ["overflowFlags", "isExact", "isDisjoint", "nonNeg", "is_int_min_poison", "TailCallKind"];

pub fn insert(module: &mut Module, claims: &[Claim]) {
    let ops: Vec<_> = module.preorder(module.root()).collect();
    let checks: Vec<_> =
        claims.iter().enumerate().map(|(id, claim)| check(module, id, claim)).collect();
    let mut probes = Probes { module, checked: HashMap::new() };
    for (id, (claim, &check)) in claims.iter().zip(&checks).enumerate() {
        if let Subject::Value(value) = claim.subject {
            probes.checked.insert(value, (id, probes.module.results(check)[0]));
        }
    }
    for (claim, &check) in claims.iter().zip(&checks) {
        probes.connect(claim.subject, check);
    }
    ops.iter().for_each(|&op| probes.pass_along_edges(op));
    ops.iter().for_each(|&op| drop_promises(module, op));
    for (name, signature) in DECLARATIONS {
        declare(module, name, signature);
    }
}

/// The first place in a block where a call may stand.
fn start(module: &Module, block: Block) -> OpPoint {
    let landing = module.first_op(block).filter(|&op| module.op_name(op) == "llvm.landingpad");
    landing.map_or(OpPoint::Start(block), OpPoint::After)
}

/// Calls `claim_check` with the claim's value, and the operands that it was computed from.
fn check(module: &mut Module, id: usize, claim: &Claim) -> Op {
    let (point, values) = match claim.subject {
        Subject::Block(block) => (start(module, block), Vec::new()),
        Subject::Use(op, index) => (OpPoint::Before(op), vec![module.operands(op)[index]]),
        Subject::Value(value) => {
            let operands = operation(module, value).map_or(&[][..], |(op, ..)| module.operands(op));
            let entry =
                || start(module, module.defining_block(value).expect("it is in a function"));
            (
                module.defining_op(value).map_or_else(entry, OpPoint::After),
                [&[value], operands].concat(),
            )
        }
    };
    let call = call(module, point, "claim_check", &[Type::I32]);
    let mut operands = vec![number(module, call, Type::I32, id)];
    for position in 0..3 {
        operands.push(match values.get(position) {
            Some(&value) if module.value_type(value) == Type::I64 => value,
            Some(&value) => before(module, call, "llvm.zext", &[value], Type::I64),
            None => number(module, call, Type::I64, 0),
        });
    }
    operands.push(number(module, call, Type::I32, 0));
    module.set_operand_segments(call, &[&operands, &[]]);
    call
}

struct Probes<'a> {
    module: &'a mut Module,
    /// For each value with a claim, the claim's number, and whether the value is poison.
    checked: HashMap<Value, (usize, Value)>,
}

impl Probes<'_> {
    /// Whether any of `values` is poison, computed just before `user`.
    fn any_poison(&mut self, user: Op, values: &[Value]) -> Value {
        let marks = values.iter().filter_map(|value| Some(self.checked.get(value)?.1));
        let any =
            marks.reduce(|all, mark| before(self.module, user, "llvm.or", &[all, mark], Type::I32));
        any.unwrap_or_else(|| number(self.module, user, Type::I32, 0))
    }

    /// Tells a check whether poison flows into its value.
    fn connect(&mut self, subject: Subject, check: Op) {
        let sources = match subject {
            Subject::Use(op, index) => vec![self.module.operands(op)[index]],
            Subject::Value(value) => match self.module.defining_op(value) {
                Some(op) if self.module.meaning(op, 0) == IntOp::Select.into() => {
                    return self.connect_select(op, check);
                }
                Some(op) if self.passes_poison(op) => self.module.operands(op).to_vec(),
                _ => return,
            },
            Subject::Block(_) => return,
        };
        let poison = self.any_poison(check, &sources);
        self.module.set_operand(check, POISON, poison);
    }

    fn passes_poison(&self, op: Op) -> bool {
        self.module.op_name(op) != "llvm.freeze" && self.module.control(op).call().is_none()
    }

    /// The arm that is not chosen may be poison to no effect.
    fn connect_select(&mut self, select: Op, check: Op) {
        let operands = self.module.operands(select).to_vec();
        let [own, first, second] =
            [0, 1, 2].map(|index| self.any_poison(check, &operands[index..=index]));
        let chosen =
            before(self.module, check, "llvm.select", &[operands[0], first, second], Type::I32);
        let poison = before(self.module, check, "llvm.or", &[own, chosen], Type::I32);
        self.module.set_operand(check, POISON, poison);
    }

    fn pass_along_edges(&mut self, op: Op) {
        let control = self.module.control(op);
        for edge in control.branch().map_or(&[][..], |branch| &branch.edges) {
            let Target::Block(block) = edge.target else { continue };
            for (source, argument) in edge.inputs.iter().zip(self.module.arguments(block).to_vec())
            {
                let (&Source::Operand(position), Some(&(id, _))) =
                    (source, self.checked.get(&argument))
                else {
                    continue;
                };
                let pass = call(self.module, OpPoint::Before(op), "claim_pass", &[]);
                let poison = self.any_poison(pass, &[self.module.operands(op)[position]]);
                let operands = [number(self.module, pass, Type::I32, id), poison];
                self.module.set_operand_segments(pass, &[&operands, &[]]);
            }
        }
    }
}

/// Leaves every integer with definite bits, which the runtime can compare.
fn drop_promises(module: &mut Module, op: Op) {
    let mut properties = module.properties(op);
    for name in PROMISES {
        let Some(promise) = module.entry(properties, name) else { continue };
        let none = module.attr_type(promise).map(|ty| module.i64_attr(ty, 0));
        properties = module.with_entry(properties, name, none);
    }
    module.set_properties(op, properties);
    if let ("llvm.mlir.undef" | "llvm.mlir.poison", &[result]) =
        (module.op_name(op), module.results(op))
        && module.int_width(module.value_type(result)).is_some()
    {
        // An odd pattern, which a range that ignored the undef is unlikely to hold.
        let pattern = number(module, op, module.value_type(result), 0x5aa5_c3b7_9e37_79b9_u64);
        module.replace_all_uses(result, pattern);
    }
}

fn before(module: &mut Module, user: Op, name: &str, operands: &[Value], ty: Type) -> Value {
    let op =
        module.create_op(OpPoint::Before(user), NewOp::new(name).operands(operands).results(&[ty]));
    module.results(op)[0]
}

fn number(module: &mut Module, user: Op, ty: Type, number: impl TryInto<i64>) -> Value {
    let value = module.i64_attr(ty, number.try_into().ok().expect("the number fits"));
    let constant = module.create_constant(OpPoint::Before(user), value, ty, user);
    module.results(constant.expect("the llvm dialect has integer constants"))[0]
}

/// A call with no operands yet.
fn call(module: &mut Module, point: OpPoint, callee: &str, results: &[Type]) -> Op {
    let properties = [
        ("callee", module.symbol_ref_attr(callee)),
        ("op_bundle_sizes", module.int_array_attr(Type::I32, &[])),
    ];
    let call = NewOp::new("llvm.call").operand_segments(&[&[], &[]]).results(results);
    module.create_op(point, call.properties(&properties))
}

fn declare(module: &mut Module, name: &str, signature: &str) {
    let opaque = regionflow::ir::Opaque { text: signature.into(), references: Box::default() };
    let signature = module.intern_type(TypeKind::Opaque(opaque));
    let properties =
        [("sym_name", module.string_attr(name)), ("function_type", module.type_attr(signature))];
    let end = OpPoint::End(module.body());
    module.create_op(end, NewOp::new("llvm.func").regions(1).properties(&properties));
}
