//! The integer ops of `arith`, `index` and `math`, on scalars, as their documentation defines them.

use num_bigint::BigInt;
use num_integer::Integer as _;
use regionflow_ir::{Module, Op};

use super::datum::Reading::{self, Signed, Unsigned};
use super::{Datum, Integer, Step, undefined, unsupported};

/// The comparisons in the order that `arith.cmpi` numbers them.
const PREDICATES: [&str; 10] = ["eq", "ne", "slt", "sle", "sgt", "sge", "ult", "ule", "ugt", "uge"];

/// One result of an integer op.
pub(super) struct IntegerOp<'m> {
    pub module: &'m Module,
    pub op: Op,
    /// The name without its dialect.
    pub name: &'m str,
    /// The position of the result.
    pub result: usize,
    /// The width of the result.
    pub width: u32,
}

impl IntegerOp<'_> {
    pub fn evaluate(&self, operands: &[&Datum]) -> Step<Datum> {
        let number = match operands {
            [dividend, divisor] if self.is_division() => {
                let divisor = divisor.decisive(self.op)?;
                if !divisor.is_true() {
                    return Err(undefined(self.op, "division by zero"));
                }
                // A poison dividend might be the minimum.
                if self.reading() == Signed && divisor.signed() == BigInt::from(-1) {
                    dividend.decisive(self.op)?;
                }
                let Datum::Int(dividend) = dividend else { return Ok((*dividend).clone()) };
                self.divide(dividend, divisor)?
            }
            [poison @ Datum::Poison(_), ..] | [_, poison @ Datum::Poison(_)] => {
                return Ok((*poison).clone());
            }
            [Datum::Int(value)] => self.unary(value)?,
            [Datum::Int(lhs), Datum::Int(rhs)] => self.binary(lhs, rhs)?,
            _ => return Err(unsupported(self.module, self.op)),
        };
        Ok(number.map_or(Datum::Poison(self.op), |number| Datum::int(self.width, number)))
    }

    fn is_division(&self) -> bool {
        ["div", "rem", "ceildiv", "floordiv"].iter().any(|stem| self.name.starts_with(stem))
    }

    /// How the op reads its operands: `divsi`, `divs` and `mulsi_extended` are signed.
    fn reading(&self) -> Reading {
        let name = self.name.trim_end_matches("_extended").trim_end_matches('i');
        if name.ends_with('s') || name == "index_cast" { Signed } else { Unsigned }
    }

    fn is_exact(&self) -> bool {
        self.module.attr(self.op, "isExact").is_some()
    }

    /// The result of `compute`, unless it breaks a promise that the op does not overflow.
    fn checked(&self, compute: impl Fn(Reading) -> BigInt) -> Option<BigInt> {
        let flags = self.module.attr(self.op, "overflowFlags");
        let flags = flags.and_then(|flags| self.module.as_opaque(flags)?.body());
        let flags = flags.filter(|&flags| flags != "none");
        let holds = |(flag, reading): (&str, Reading)| {
            flags.is_none_or(|it| !it.contains(flag)) || reading.fits(self.width, &compute(reading))
        };
        [("nsw", Signed), ("nuw", Unsigned)].into_iter().all(holds).then(|| compute(Unsigned))
    }

    fn unary(&self, value: &Integer) -> Step<Option<BigInt>> {
        let (bits, width) = (value.unsigned(), u64::from(value.width()));
        Ok(match self.name {
            "absi" => Some(value.signed().max(-value.signed())),
            "ctlz" => Some((width - bits.bits()).into()),
            "cttz" => Some(bits.trailing_zeros().unwrap_or(width).into()),
            "ctpop" => Some(bits.magnitude().count_ones().into()),
            "trunci" => self.checked(|reading| value.read(reading)),
            "extsi" | "extui" | "index_cast" | "index_castui" | "casts" | "castu" | "bitcast" => {
                Some(value.read(self.reading()))
            }
            _ => return Err(unsupported(self.module, self.op)),
        })
    }

    fn binary(&self, lhs: &Integer, rhs: &Integer) -> Step<Option<BigInt>> {
        let both = |reading| (lhs.read(reading), rhs.read(reading));
        let (a, b) = both(self.reading());
        Ok(match self.name {
            "addi" | "add" => self.checked(|reading| lhs.read(reading) + rhs.read(reading)),
            "subi" | "sub" => self.checked(|reading| lhs.read(reading) - rhs.read(reading)),
            "muli" | "mul" => self.checked(|reading| lhs.read(reading) * rhs.read(reading)),
            "andi" | "and" => Some(a & b),
            "ori" | "or" => Some(a | b),
            "xori" | "xor" => Some(a ^ b),
            "minsi" | "minui" | "mins" | "minu" => Some(a.min(b)),
            "maxsi" | "maxui" | "maxs" | "maxu" => Some(a.max(b)),
            "shli" | "shl" => {
                self.amount(rhs).and_then(|by| self.checked(|reading| lhs.read(reading) << by))
            }
            "shrsi" | "shrui" | "shrs" | "shru" => self.amount(rhs).and_then(|by| {
                let shifted = &a >> by;
                (!self.is_exact() || &shifted << by == a).then_some(shifted)
            }),
            "addui_extended" => Some((a + b) >> (self.result * lhs.width() as usize)),
            "mulsi_extended" | "mului_extended" => {
                Some((a * b) >> (self.result * lhs.width() as usize))
            }
            "cmpi" | "cmp" => {
                let predicate =
                    self.predicate().ok_or_else(|| unsupported(self.module, self.op))?;
                let (a, b) = both(if predicate.starts_with('s') { Signed } else { Unsigned });
                Some(BigInt::from(match predicate.trim_start_matches(['s', 'u']) {
                    "eq" => a == b,
                    "ne" => a != b,
                    "lt" => a < b,
                    "le" => a <= b,
                    "gt" => a > b,
                    _ => a >= b,
                }))
            }
            _ => return Err(unsupported(self.module, self.op)),
        })
    }

    /// A shift amount, unless it is too large.
    fn amount(&self, amount: &Integer) -> Option<u32> {
        u32::try_from(amount.unsigned()).ok().filter(|&amount| amount < self.width)
    }

    fn predicate(&self) -> Option<&str> {
        let module = self.module;
        match module.attr(self.op, "predicate") {
            Some(number) => PREDICATES.get(usize::try_from(module.as_i64(number)?).ok()?).copied(),
            // It is written `#index<cmp_predicate slt>`.
            None => module.as_opaque(module.attr(self.op, "pred")?)?.body()?.rsplit(' ').next(),
        }
    }

    fn divide(&self, dividend: &Integer, divisor: &Integer) -> Step<Option<BigInt>> {
        let reading = self.reading();
        let (a, b) = (dividend.read(reading), divisor.read(reading));
        let (quotient, remainder) = a.div_rem(&b);
        // MLIR does not say what the remainder is when the quotient overflows, and LLVM's is undefined.
        if !reading.fits(self.width, &quotient) {
            return Err(undefined(self.op, "a division that overflows"));
        }
        Ok(match self.name.trim_end_matches(['i', 's', 'u']) {
            "div" => (!self.is_exact() || remainder == BigInt::ZERO).then_some(quotient),
            "rem" => Some(remainder),
            "floordiv" => Some(a.div_floor(&b)),
            "ceildiv" => Some(a.div_ceil(&b)),
            _ => return Err(unsupported(self.module, self.op)),
        })
    }
}
