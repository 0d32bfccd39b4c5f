//! The verdicts of checks, against runs.
//!
//! The referee decides by itself, from op names and unbounded integers, whether a check breaks.

use num_bigint::BigInt;
use num_integer::Integer as _;
use regionflow_analyses::checks::{Check, Kind, Verdict};
use regionflow_framework::{Assumed, Predicate, Program, Property, Quantity};
use regionflow_ir::{Block, DYNAMIC, Module, Op, Value};
use rustc_hash::FxHashMap;

use super::runs::runs;
use crate::{Datum, Ending, Integer, Observer};

/// How much the runs of [`check_verdicts`] put to the test.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Tested {
    /// How often a run got to a proved check.
    pub proved: u64,
    /// How often a run broke a check that was said to fail.
    pub failing: u64,
}

/// Runs the public functions of `module`, and compares what breaks with `checks`.
///
/// A run is followed for as long as it keeps the module's assumptions.
///
/// # Errors
/// If a check breaks that is proved or not listed, one that is unreachable is reached, or one that
/// is said to fail is reached and holds.
pub fn check_verdicts(module: &Module, checks: &[Check]) -> Result<Tested, String> {
    let listed = FxHashMap::from_iter(checks.iter().map(|it| ((it.op, it.kind), it)));
    let (assumed, mut tested) = (module.assumed(), Tested::default());
    let mut watched = vec![false; module.op_count()];
    module
        .preorder(module.root())
        .for_each(|op| watched[op.index()] = may_go_on_broken(module, op));
    checks.iter().for_each(|check| watched[check.op.index()] = true);
    for (_, interpreter) in runs(module) {
        let mut referee = Referee {
            module,
            listed: &listed,
            watched: &watched,
            assumed: &assumed,
            frames: Vec::new(),
            tallies: FxHashMap::default(),
            is_following: true,
            knows_sizes: true,
        };
        let ending = interpreter.observe(&mut referee).ending;
        referee.end(&ending);
        for (&(op, kind), tally) in &referee.tallies {
            let check = listed.get(&(op, kind));
            let problem = match check.map(|it| (it.verdict, &it.reason)) {
                None if tally.broken > 0 => "is not listed, but breaks",
                Some((Verdict::Proved, _)) if tally.broken > 0 => "is proved, but breaks",
                Some((Verdict::Unreachable, _)) => "is unreachable, but is reached",
                Some((Verdict::Fails, reason)) if referee.contradicts(tally, reason, &ending) => {
                    "is said to fail, but holds"
                }
                Some((verdict, _)) => {
                    tested.proved += u64::from(verdict == Verdict::Proved);
                    tested.failing += u64::from(verdict == Verdict::Fails && tally.broken > 0);
                    continue;
                }
                None => continue,
            };
            let line = module.source_line(op).map(|it| format!("{}: {}", it.number, it.text));
            let (line, reason) = (line.unwrap_or_default(), check.map_or("", |it| &it.reason));
            return Err(format!("the {} check on line {line} {problem} ({reason})", kind.name()));
        }
    }
    Ok(tested)
}

/// Whether `op` can break a check, or hide that a later op does, without stopping the interpreter.
fn may_go_on_broken(module: &Module, op: Op) -> bool {
    match module.op_name(op).split_once('.') {
        Some(("arith" | "index", name)) => {
            name.starts_with("sh") || promises(module, op, "nsw") || promises(module, op, "nuw")
        }
        Some(("memref", name)) => matches!(name, "cast" | "subview" | "reinterpret_cast"),
        _ => false,
    }
}

fn promises(module: &Module, op: Op, flag: &str) -> bool {
    let flags = module.attr(op, "overflowFlags").and_then(|it| module.as_opaque(it)?.body());
    flags.is_some_and(|it| it.contains(flag))
}

/// What became of one check in one run.
#[derive(Default)]
struct Tally {
    reached: u64,
    broken: u64,
    /// How often it said nothing, since an operand was poison or the op broke in another way.
    excused: u64,
    /// For a loop, how many trips it took.
    trips: u64,
}

struct Referee<'r> {
    module: &'r Module,
    listed: &'r FxHashMap<(Op, Kind), &'r Check>,
    /// For each op, whether it has a check or could break one unnoticed by the interpreter.
    watched: &'r [bool],
    assumed: &'r [Assumed],
    frames: Vec<FxHashMap<Value, Datum>>,
    tallies: FxHashMap<(Op, Kind), Tally>,
    /// False once the run has broken an assumption, or done something undefined and gone on.
    is_following: bool,
    /// False once a view may reach past its buffer, so that its own sizes do not tell.
    knows_sizes: bool,
}

impl Observer for Referee<'_> {
    fn called(&mut self, _: Op) {
        self.frames.push(FxHashMap::default());
    }

    fn returned(&mut self, _: Op) {
        self.frames.pop();
    }

    fn block(&mut self, block: Block) {
        let key = self.module.block_op(block).map(|op| (op, Kind::Overflow));
        if let Some(tally) = key.and_then(|key| self.tallies.get_mut(&key)) {
            tally.trips += 1;
        }
    }

    fn defined(&mut self, value: Value, datum: &Datum) {
        self.frames.last_mut().expect("a function runs").insert(value, datum.clone());
        let own = self.assumed.iter().filter(|it| it.subject.value() == Some(value));
        self.is_following &= { own }.all(|it| self.keeps(it) == Some(true));
    }

    fn op(&mut self, op: Op) {
        let name = self.module.op_name(op);
        if !self.is_following || !self.watched[op.index()] {
            return;
        }
        let frame = self.frames.last().expect("a function runs");
        let operands = self.module.operands(op).iter().map(|it| frame.get(it).cloned());
        let Some(operands) = operands.collect::<Option<Vec<_>>>() else { return };
        let lanes = self.lanes(&operands);
        let mut elements = operands.iter().flat_map(Datum::elements);
        let has_poison = elements.any(|it| matches!(it, Datum::Poison(_)));
        self.knows_sizes &= name != "memref.reinterpret_cast";
        for kind in Kind::ALL {
            let breaks = match kind {
                Kind::Access => self.leaves_buffer(op, &operands) == Some(true),
                Kind::Shift | Kind::Overflow => lanes.iter().any(|it| self.breaks(op, kind, it)),
                _ => false,
            };
            if breaks || self.listed.contains_key(&(op, kind)) {
                let tally = self.tallies.entry((op, kind)).or_default();
                tally.reached += 1;
                tally.broken += u64::from(breaks);
                tally.excused += u64::from(has_poison && !breaks);
            }
            self.is_following &= !(breaks && kind == Kind::Access);
        }
    }
}

impl Referee<'_> {
    /// Counts what the interpreter itself has stopped at.
    fn end(&mut self, ending: &Ending) {
        let (op, kind) = match *ending {
            _ if !self.is_following => return,
            Ending::AssertionFailed(op) => (op, Some(Kind::Assertion)),
            Ending::Undefined(fault) => (
                fault.op,
                match fault.cause {
                    "an index out of bounds" if self.knows_sizes => Some(Kind::Access),
                    "a copy between different shapes" => Some(Kind::Access),
                    "division by zero" | "a division that overflows" => Some(Kind::Division),
                    "a loop counter that wraps" => Some(Kind::Overflow),
                    // The two ops with a basis need more here than their documentation asks.
                    "an affine expression that overflows"
                        if self.module.attr(fault.op, "static_basis").is_none() =>
                    {
                        Some(Kind::Overflow)
                    }
                    _ => None,
                },
            ),
            _ => return,
        };
        for (_, tally) in self.tallies.iter_mut().filter(|it| it.0.0 == op) {
            tally.excused += 1;
        }
        if let Some(kind) = kind {
            self.tallies.entry((op, kind)).or_default().broken += 1;
        }
    }

    /// Whether a run with this `tally` shows that a check is not certain to break.
    fn contradicts(&self, tally: &Tally, reason: &str, ending: &Ending) -> bool {
        let is_spared = self.is_following && tally.broken + tally.excused == 0;
        match ending {
            _ if reason.contains("after the last trip") => {
                is_spared && tally.trips > 0 && matches!(ending, Ending::Returned(_))
            }
            _ if reason.contains("which is false when") => is_spared && ending.is_defined(),
            Ending::Unsupported(_) => tally.broken + tally.excused + 1 < tally.reached,
            _ => tally.broken + tally.excused < tally.reached,
        }
    }

    /// The integer operands in each lane that has no poison.
    fn lanes<'d>(&self, operands: &'d [Datum]) -> Vec<Vec<&'d Integer>> {
        let lane = |index: usize| {
            let element = |datum: &'d Datum| match datum.elements().get(index)? {
                Datum::Int(integer) => Some(integer),
                _ => None,
            };
            operands.iter().map(element).collect()
        };
        (0..operands.first().map_or(0, |it| it.elements().len())).filter_map(lane).collect()
    }

    fn breaks(&self, op: Op, kind: Kind, operands: &[&Integer]) -> bool {
        let module = self.module;
        let Some(("arith" | "index", name)) = module.op_name(op).split_once('.') else {
            return false;
        };
        let ty = module.results(op).first().map(|&it| module.element_type(module.value_type(it)));
        let Some(width) = ty.and_then(|ty| module.int_width(ty)) else { return false };
        let amount = |by: &Integer| u32::try_from(by.unsigned()).ok().filter(|&it| it < width);
        let wraps = |is_signed: bool| {
            let read = |it: &Integer| if is_signed { it.signed() } else { it.unsigned() };
            let exact = match (name, operands) {
                ("addi" | "add" | "addui_extended", [a, b]) => read(a) + read(b),
                ("subi" | "sub", [a, b]) => read(a) - read(b),
                ("muli" | "mul" | "mulsi_extended" | "mului_extended", [a, b]) => read(a) * read(b),
                ("shli" | "shl", [a, b]) => {
                    read(a) << u32::try_from(b.unsigned()).unwrap_or(width).min(width)
                }
                (_, [a]) if a.width() > width => read(a),
                _ => return false,
            };
            !matches!(Datum::int(width, exact.clone()), Datum::Int(kept) if read(&kept) == exact)
        };
        let has = |flag| promises(module, op, flag);
        match (kind, operands) {
            (Kind::Shift, [_, by]) => name.starts_with("sh") && amount(by).is_none(),
            (Kind::Overflow, _) if has("nsw") || has("nuw") => {
                has("nsw") && wraps(true) || has("nuw") && wraps(false)
            }
            // Whether such an op is checked, and in which readings, depends on its uses.
            (Kind::Overflow, _) => self.listed.get(&(op, kind)).is_some_and(|check| {
                let may_be_unsigned =
                    check.reason.contains(" or u") || check.verdict == Verdict::Unreachable;
                wraps(true) && (!may_be_unsigned || wraps(false))
            }),
            _ => false,
        }
    }

    /// Whether a view reaches past its source. The interpreter only minds once that is used.
    fn leaves_buffer(&self, op: Op, operands: &[Datum]) -> Option<bool> {
        let (module, Datum::MemRef(source)) = (self.module, operands.first()?) else { return None };
        if module.op_name(op) == "memref.cast" {
            let shape = module.shape(module.value_type(module.results(op)[0]))?;
            return Some(shape.iter().zip(source.sizes()).any(|(a, b)| *a != DYNAMIC && a != b));
        }
        (module.op_name(op) == "memref.subview").then_some(())?;
        let mut given = operands[1..].iter();
        let mut list = |name| -> Option<Vec<BigInt>> {
            let entry = |&number: &i64| match number {
                DYNAMIC => given.next()?.ints().next().map(|it| it.to_signed()),
                _ => Some(number.into()),
            };
            module.as_int_array(module.attr(op, name)?)?.iter().map(entry).collect()
        };
        let lists = [list("static_offsets")?, list("static_sizes")?, list("static_strides")?];
        Some(source.sizes().iter().enumerate().any(|(dimension, &size)| {
            let [first, count, stride] = lists.each_ref().map(|it| &it[dimension]);
            let inside = BigInt::ZERO..BigInt::from(size);
            match count.sign() {
                num_bigint::Sign::Minus => true,
                num_bigint::Sign::NoSign => !inside.contains(first) && *first != inside.end,
                _ => !inside.contains(first) || !inside.contains(&(first + (count - 1) * stride)),
            }
        }))
    }

    /// Whether an assumption about scalars holds of their latest values.
    fn keeps(&self, assumed: &Assumed) -> Option<bool> {
        let frame = self.frames.last()?;
        let number = |quantity, is_signed| match quantity {
            Quantity::Constant(number) => Some(BigInt::from(number)),
            Quantity::Size(of, dimension) => match frame.get(&of)? {
                Datum::MemRef(view) => Some((*view.sizes().get(dimension)?).into()),
                _ => None,
            },
            Quantity::Value(value) => match frame.get(&value)? {
                Datum::Int(it) => Some(if is_signed { it.signed() } else { it.unsigned() }),
                _ => None,
            },
        };
        match assumed.property {
            Property::Congruent { modulus, residue } => {
                Some(number(assumed.subject, true)?.mod_floor(&modulus.into()) == residue.into())
            }
            Property::Compares(predicate, other) => {
                use Predicate::*;
                let is_signed = !matches!(predicate, Ult | Ule | Ugt | Uge);
                let order = number(assumed.subject, is_signed)?.cmp(&number(other, is_signed)?);
                Some(match predicate {
                    Eq => order.is_eq(),
                    Ne => order.is_ne(),
                    Slt | Ult => order.is_lt(),
                    Sle | Ule => order.is_le(),
                    Sgt | Ugt => order.is_gt(),
                    Sge | Uge => order.is_ge(),
                })
            }
            _ => None,
        }
    }
}
