//! Buffers, and the `memref` ops that make, view, read and write them.

use std::rc::Rc;

use num_bigint::BigInt;
use regionflow_framework::Access;
use regionflow_ir::{AttrKind, DYNAMIC, Op, TypeKind};

use super::elementwise::{MAX_ELEMENTS, scalars};
use super::machine::Machine;
use super::reduction::Reduction;
use super::{Datum, Step, affine, undefined, unsupported};

/// The place of one element in memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    /// The buffer. A run numbers them as it makes them, and never uses a number again.
    pub buffer: usize,
    /// The position in the buffer, in elements.
    pub offset: usize,
}

/// A memref: the part of a buffer that it shows, and in which order.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct View {
    /// The buffer, as a [`Cell`] numbers it.
    pub buffer: usize,
    offset: i64,
    sizes: Vec<i64>,
    strides: Vec<i64>,
}

impl From<View> for Datum {
    fn from(view: View) -> Self {
        Self::MemRef(Rc::new(view))
    }
}

impl View {
    /// Whether it has no elements, so that no op can touch the buffer through it.
    pub fn is_empty(&self) -> bool {
        self.sizes.contains(&0)
    }

    /// Its size in each dimension.
    pub fn sizes(&self) -> &[i64] {
        &self.sizes
    }

    /// All of a buffer, in row-major order.
    fn whole(buffer: usize, sizes: Vec<i64>) -> Self {
        let strides = (1..=sizes.len()).map(|next| product(&sizes[next..])).collect();
        Self { buffer, offset: 0, sizes, strides }
    }

    /// The position in the buffer that `indices` lead to, in bounds or not.
    fn position(&self, indices: &[i64]) -> i64 {
        let steps =
            indices.iter().zip(&self.strides).map(|(index, stride)| index.saturating_mul(*stride));
        steps.fold(self.offset, i64::saturating_add)
    }

    fn cell(&self, indices: &[i64]) -> Option<Cell> {
        let inside =
            indices.iter().zip(&self.sizes).all(|(index, &size)| (0..size).contains(index));
        let offset = usize::try_from(self.position(indices)).ok().filter(|_| inside)?;
        Some(Cell { buffer: self.buffer, offset })
    }

    /// The indices of all elements, in row-major order.
    fn all_indices(&self) -> impl Iterator<Item = Vec<i64>> {
        let dense = Self::whole(self.buffer, self.sizes.clone());
        (0..product(&self.sizes)).map(move |position| {
            dense
                .strides
                .iter()
                .zip(&dense.sizes)
                .map(|(stride, size)| position / stride % size)
                .collect()
        })
    }
}

pub(super) fn product(sizes: &[i64]) -> i64 {
    sizes.iter().copied().fold(1, i64::saturating_mul)
}

fn small(op: Op, number: BigInt) -> Step<i64> {
    i64::try_from(number).map_err(|_| undefined(op, "an index out of bounds"))
}

pub(super) fn numbers(op: Op, operands: &[Datum]) -> Step<Vec<i64>> {
    operands.iter().map(|operand| small(op, operand.decisive(op)?.signed())).collect()
}

/// `written`, with the next of `given` in place of each `?`.
pub(super) fn completed(written: &[i64], given: &mut impl Iterator<Item = i64>) -> Vec<i64> {
    written
        .iter()
        .filter_map(|&number| if number == DYNAMIC { given.next() } else { Some(number) })
        .collect()
}

fn view(op: Op, datum: &Datum) -> Step<&View> {
    match datum {
        Datum::MemRef(view) => Ok(view),
        other => Err(other.misused(op)),
    }
}

impl Machine<'_> {
    /// Runs an op of `memref`, or an affine load or store, and returns its result if it has one.
    pub fn memory_op(&mut self, op: Op, operands: &[Datum]) -> Step<Option<Datum>> {
        let memref = |view: View| Some(view.into());
        Ok(match (self.module.op_name(op), operands) {
            ("memref.alloc" | "memref.alloca", sizes) => memref(self.allocate(op, sizes)?),
            ("memref.get_global", _) => memref(self.global(op)?),
            ("memref.cast", [source]) => memref(self.as_typed(op, view(op, source)?.clone())?),
            ("memref.subview" | "memref.reinterpret_cast", [source, rest @ ..]) => {
                memref(self.as_typed(op, self.derived_view(op, view(op, source)?, rest)?)?)
            }
            ("memref.dim", [source, dimension]) => {
                let dimension = usize::try_from(dimension.decisive(op)?.unsigned()).ok();
                let sizes = &view(op, source)?.sizes;
                let size = dimension.and_then(|dimension| sizes.get(dimension));
                let size = size.ok_or(undefined(op, "a dimension out of bounds"))?;
                Some(Datum::int(affine::index_width(self.module), *size))
            }
            ("memref.rank", [source]) => {
                Some(Datum::int(affine::index_width(self.module), view(op, source)?.sizes.len()))
            }
            ("memref.collapse_shape", [source]) => memref(self.collapsed(op, view(op, source)?)?),
            ("memref.load" | "affine.load", [source, indices @ ..]) => {
                let indices = self.subscripts(op, indices)?;
                Some(self.access(op, Access::Read, view(op, source)?, &indices)?.clone())
            }
            ("memref.store" | "affine.store", [value, target, indices @ ..]) => {
                let indices = self.subscripts(op, indices)?;
                *self.access(op, Access::Write, view(op, target)?, &indices)? = value.clone();
                None
            }
            ("memref.atomic_rmw", [value, target, indices @ ..]) => {
                let (module, target, indices) =
                    (self.module, view(op, target)?, numbers(op, indices)?);
                let kind = module.attr(op, "kind").and_then(|kind| Reduction::of(module, kind));
                let old = self.access(op, Access::Read, target, &indices)?.clone();
                let new =
                    kind.ok_or_else(|| unsupported(module, op))?.apply(module, op, &old, value)?;
                *self.access(op, Access::Write, target, &indices)? = new;
                Some(old)
            }
            ("memref.copy", [source, target]) => {
                self.copy(op, view(op, source)?, view(op, target)?)?;
                None
            }
            ("memref.dealloc", [buffer]) => {
                self.free(op, view(op, buffer)?.buffer)?;
                None
            }
            _ => return Err(unsupported(self.module, op)),
        })
    }

    /// The results of a `memref.extract_strided_metadata`.
    pub fn metadata(&self, op: Op, source: &Datum) -> Step<Vec<Datum>> {
        let View { buffer, offset, sizes, strides } = view(op, source)?;
        let numbers = [offset].into_iter().chain(sizes).chain(strides);
        let numbers = numbers.map(|&number| Datum::int(affine::index_width(self.module), number));
        Ok([View::whole(*buffer, Vec::new()).into()].into_iter().chain(numbers).collect())
    }

    /// The result of a `memref.collapse_shape`, for a source whose elements are side by side.
    fn collapsed(&self, op: Op, source: &View) -> Step<View> {
        let module = self.module;
        let groups = module.attr(op, "reassociation").and_then(|attr| module.as_array(attr));
        if source.strides != View::whole(source.buffer, source.sizes.clone()).strides {
            return Err(unsupported(module, op));
        }
        let mut rest = &source.sizes[..];
        let sizes = groups
            .unwrap_or_default()
            .iter()
            .filter_map(|&group| rest.split_off(..module.as_array(group)?.len()).map(product));
        Ok(View { offset: source.offset, ..View::whole(source.buffer, sizes.collect()) })
    }

    fn subscripts(&self, op: Op, operands: &[Datum]) -> Step<Vec<i64>> {
        if self.module.op_name(op).starts_with("memref.") {
            return numbers(op, operands);
        }
        affine::apply(self.module, op, "map", operands)?
            .into_iter()
            .map(|each| small(op, each))
            .collect()
    }

    fn access(&mut self, op: Op, access: Access, view: &View, indices: &[i64]) -> Step<&mut Datum> {
        let cells =
            self.buffers[view.buffer].as_mut().ok_or(undefined(op, "a use of freed memory"))?;
        let cell = view.cell(indices).filter(|cell| cell.offset < cells.len());
        let cell = cell.ok_or(undefined(op, "an index out of bounds"))?;
        self.observer.accessed(op, access, cell);
        Ok(&mut cells[cell.offset])
    }

    fn copy(&mut self, op: Op, source: &View, target: &View) -> Step<()> {
        if source.sizes != target.sizes {
            return Err(undefined(op, "a copy between different shapes"));
        }
        // With a stride of zero, a small buffer can show any number of elements.
        if product(&source.sizes) > MAX_ELEMENTS as i64 {
            return Err(unsupported(self.module, op));
        }
        let read = |indices: Vec<i64>| self.access(op, Access::Read, source, &indices).cloned();
        let data: Vec<_> = source.all_indices().map(read).collect::<Step<_>>()?;
        for (indices, datum) in target.all_indices().zip(data) {
            *self.access(op, Access::Write, target, &indices)? = datum;
        }
        Ok(())
    }

    /// The sizes of the result of `op`, as they are written.
    fn result_shape(&self, op: Op) -> Step<&[i64]> {
        let ty = self.module.value_type(self.module.results(op)[0]);
        self.module.shape(ty).ok_or_else(|| unsupported(self.module, op))
    }

    /// `view` as the result of `op`, whose type must not contradict it.
    fn as_typed(&self, op: Op, mut view: View) -> Step<View> {
        let module = self.module;
        let TypeKind::MemRef { shape: Some(shape), layout, .. } =
            module.type_kind(module.value_type(module.results(op)[0]))
        else {
            return Ok(view);
        };
        let (strides, offset) = match layout.map(|layout| module.attr_kind(layout)) {
            Some(AttrKind::Strided { strides, offset }) => (&strides[..], *offset),
            Some(_) => (&[][..], DYNAMIC),
            None => (&[][..], 0),
        };
        // The stride of a dimension of size 1 bears on no address.
        for ((own, &written), &size) in view.strides.iter_mut().zip(strides).zip(&view.sizes) {
            *own = if size == 1 && written != DYNAMIC { written } else { *own };
        }
        let written = strides.iter().zip(&view.strides).chain(shape.iter().zip(&view.sizes));
        let fits = (written.chain([(&offset, &view.offset)]))
            .all(|(&written, &own)| written == DYNAMIC || written == own);
        if fits { Ok(view) } else { Err(undefined(op, "a type that contradicts the view")) }
    }

    fn allocate(&mut self, op: Op, operands: &[Datum]) -> Step<View> {
        let module = self.module;
        let sizes = completed(self.result_shape(op)?, &mut numbers(op, operands)?.into_iter());
        if sizes.iter().any(|&size| size < 0) {
            return Err(undefined(op, "a negative size"));
        }
        let (count, buffer) = (product(&sizes) as usize, self.buffers.len());
        let ty = module.type_kind(module.value_type(module.results(op)[0]));
        if count > MAX_ELEMENTS || !matches!(ty, TypeKind::MemRef { layout: None, .. }) {
            return Err(unsupported(module, op));
        }
        (0..count).for_each(|offset| {
            self.observer.accessed(op, Access::Allocate, Cell { buffer, offset })
        });
        if module.op_name(op) == "memref.alloca" {
            self.frame.stack_buffers.push(buffer);
        }
        Ok(self.new_buffer(vec![Datum::Poison(op); count], sizes))
    }

    pub fn new_buffer(&mut self, cells: Vec<Datum>, sizes: Vec<i64>) -> View {
        self.buffers.push(Some(cells));
        View::whole(self.buffers.len() - 1, sizes)
    }

    fn free(&mut self, op: Op, buffer: usize) -> Step<()> {
        let cells = self.buffers[buffer].take().ok_or(undefined(op, "a use of freed memory"))?;
        (0..cells.len())
            .for_each(|offset| self.observer.accessed(op, Access::Free, Cell { buffer, offset }));
        Ok(())
    }

    fn global(&mut self, op: Op) -> Step<View> {
        let (module, sizes) = (self.module, self.result_shape(op)?.to_vec());
        let global = self.symbol(op, "name")?;
        if !self.globals.contains_key(&global) {
            let cells = module.attr(global, "initial_value").and_then(|attr| scalars(module, attr));
            self.globals.insert(global, self.buffers.len());
            self.buffers.push(Some(cells.ok_or_else(|| unsupported(module, global))?));
        }
        Ok(View::whole(self.globals[&global], sizes))
    }

    /// The result of a `memref.subview` or a `memref.reinterpret_cast`.
    fn derived_view(&self, op: Op, source: &View, operands: &[Datum]) -> Step<View> {
        let (module, buffer) = (self.module, source.buffer);
        let mut given = numbers(op, operands)?.into_iter();
        let written = ["static_offsets", "static_sizes", "static_strides"].map(|name| {
            module.attr(op, name).and_then(|attr| module.as_int_array(attr)).unwrap_or_default()
        });
        let [offsets, sizes, strides] = written.map(|list| completed(list, &mut given));
        if sizes.iter().any(|&size| size < 0) {
            return Err(undefined(op, "a negative size"));
        }
        if module.op_name(op) == "memref.reinterpret_cast" {
            return Ok(View { buffer, offset: offsets[0], sizes, strides });
        }
        let mut view = View {
            buffer,
            offset: source.position(&offsets),
            sizes: Vec::new(),
            strides: Vec::new(),
        };
        // Only a size that is written as 1 can be dropped. Which of those makes no difference.
        let mut kept = self.result_shape(op)?.iter().peekable();
        let axes = sizes.into_iter().zip(strides).zip(&source.strides);
        for (((size, step), stride), written_size) in axes.zip(written[1]) {
            if kept.next_if_eq(&written_size).is_some() {
                view.sizes.push(size);
                view.strides.push(step.saturating_mul(*stride));
            }
        }
        Ok(view)
    }
}
