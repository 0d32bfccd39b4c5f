//! Random values for what a program takes from outside.

use fastrand::Rng;
use num_bigint::BigInt;
use regionflow_ir::{DYNAMIC, Module, Op, Type, TypeKind};

use super::datum::Reading::{Signed, Unsigned};
use super::elementwise::{self, MAX_ELEMENTS};
use super::machine::Machine;
use super::{Datum, Integer, Step, floats, unsupported};

/// A source of integers that are likely to be edge cases, for their type or for one module.
pub(super) struct Inputs {
    rng: Rng,
    /// The constants of the function that is called, and then the integers already drawn.
    landmarks: Vec<BigInt>,
}

impl Inputs {
    pub fn new(module: &Module, function: Op, seed: u64) -> Self {
        let constants = module.preorder(function).filter_map(|op| module.attr(op, "value"));
        let constants = constants.filter_map(|attr| module.as_int(attr));
        let landmarks = constants.map(|constant| constant.to_signed()).collect();
        Self { rng: Rng::with_seed(seed), landmarks }
    }

    fn number(&mut self, width: u32) -> BigInt {
        let (rng, one) = (&mut self.rng, BigInt::from(1));
        let near = [-1, 0, 0, 1][rng.usize(..4)];
        let number = match rng.u8(..12) {
            0..=2 => BigInt::from(rng.i8(-3..=9)),
            // Two arguments are often equal or nearly so.
            3 | 4 => self.landmarks.last().cloned().unwrap_or_default() + near,
            5..=7 => rng.choice(&self.landmarks).cloned().unwrap_or_default() + near,
            8 => (one << width.saturating_sub(1)) + rng.i8(-3..=2),
            9 => (one << rng.u32(..=width)) * [1, -1][rng.usize(..2)] + near,
            _ => (0..width.div_ceil(64)).fold(one, |high, _| (high << 64) + rng.u64(..)),
        };
        self.landmarks.push(number.clone());
        number
    }

    fn scalar(&mut self, module: &Module, ty: Type) -> Option<Datum> {
        match module.int_width(ty) {
            Some(width) => Some(Datum::int(width, self.number(width))),
            None => {
                floats::of_type(ty, f64::from(self.rng.i8(..)) / f64::from(self.rng.i8(-4..=4)))
            }
        }
    }
}

impl Machine<'_> {
    /// Any value of type `ty`, which `op` takes from outside. A memref shows a new buffer.
    pub fn input(&mut self, op: Op, ty: Type) -> Step<Datum> {
        let (module, element) = (self.module, self.module.element_type(ty));
        let give_up = || unsupported(module, op);
        let inputs = self.inputs.as_mut().ok_or_else(give_up)?;
        let TypeKind::MemRef { shape: Some(shape), .. } = module.type_kind(ty) else {
            return elementwise::build(module, op, ty, |_| {
                inputs.scalar(module, element).ok_or_else(give_up)
            });
        };
        let size = |&size: &i64| if size == DYNAMIC { inputs.rng.i64(0..=12) } else { size };
        let sizes: Vec<_> = shape.iter().map(size).collect();
        let count = usize::try_from(super::memory::product(&sizes)).ok();
        let count = count.filter(|&count| count <= MAX_ELEMENTS).ok_or_else(give_up)?;
        let cells = (0..count).map(|_| inputs.scalar(module, element)).collect::<Option<_>>();
        Ok(self.new_buffer(cells.ok_or_else(give_up)?, sizes).into())
    }

    pub fn any_results(&mut self, op: Op) -> Step<Vec<Datum>> {
        let types = self.module.value_types(self.module.results(op));
        types.into_iter().map(|ty| self.input(op, ty)).collect()
    }

    /// The result of `test.with_bounds`: any integer within its four bounds.
    pub fn input_within_bounds(&mut self, op: Op) -> Step<Datum> {
        let (module, give_up) = (self.module, || unsupported(self.module, op));
        let ty = module.value_type(module.results(op)[0]);
        let width = module.int_width(module.element_type(ty)).ok_or_else(give_up)?;
        let bound = |name| {
            let bound = module.attr(op, name).and_then(|attr| module.as_int(attr));
            bound.map(|bound| Integer::wrapping(width, bound.to_signed())).ok_or_else(give_up)
        };
        let bounds = [bound("smin")?, bound("smax")?, bound("umin")?, bound("umax")?];
        let is_within = |candidate: &Integer| {
            [Signed, Unsigned].into_iter().zip(bounds.chunks(2)).all(|(reading, ends)| {
                (ends[0].read(reading)..=ends[1].read(reading)).contains(&candidate.read(reading))
            })
        };
        let inputs = self.inputs.as_mut().ok_or_else(give_up)?;
        elementwise::build(module, op, ty, |_| {
            let mut candidates = bounds.to_vec();
            for ends in bounds.chunks(2) {
                let length = Integer::wrapping(width, ends[1].signed() - ends[0].signed());
                let offset = Integer::wrapping(width, inputs.number(width)).unsigned();
                let number = ends[0].signed() + offset % (length.unsigned() + 1);
                candidates.extend(std::iter::repeat_n(Integer::wrapping(width, number), 2));
            }
            inputs.rng.shuffle(&mut candidates);
            candidates.into_iter().find(is_within).map(Datum::Int).ok_or_else(give_up)
        })
    }
}
