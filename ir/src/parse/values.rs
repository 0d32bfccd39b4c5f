//! Uses and definitions of values. A use may come before its definition.

use super::Parser;
use super::locations::{Located, TrailingLocation};
use super::scopes::Name;
use crate::module::Link;
use crate::{Block, Error, Op, Result, Type, Value};

/// A `%name` or `%name#1` in the text, not looked up yet. Two are equal if they name one value.
#[derive(Clone, Copy, Debug)]
pub struct ValueRef<'a> {
    pub(super) name: Name<'a>,
    pub(super) number: u32,
    pub(super) offset: u32,
}

impl PartialEq for ValueRef<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.name.text == other.name.text && self.number == other.number
    }
}

impl Eq for ValueRef<'_> {}

impl std::hash::Hash for ValueRef<'_> {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        (self.name.text, self.number).hash(state);
    }
}

/// An argument that an op's syntax declares for the first block of a region.
#[derive(Clone, Copy, Debug)]
pub struct Argument<'a> {
    name: ValueRef<'a>,
    /// The type, which may be set once it is known.
    pub ty: Type,
    pub(super) location: Option<TrailingLocation>,
}

/// The consecutive values that one name stands for.
#[derive(Clone, Copy)]
pub(super) struct Definition {
    pub(super) first: Value,
    pub(super) count: u32,
}

/// An operand that waits for its definition.
pub(super) struct ForwardUse<'a> {
    pub(super) reference: ValueRef<'a>,
    pub(super) ty: Type,
    pub(super) op: Op,
    pub(super) index: usize,
}

/// Values.
impl<'a> Parser<'a> {
    /// Takes `%name`.
    #[inline]
    pub(super) fn value_name(&mut self) -> Result<ValueRef<'a>> {
        if self.peek() != b'%' {
            return Err(self.expected("a value, such as %name"));
        }
        let (offset, name) = (self.position as u32, self.peek_name()?);
        self.advance(name.text.len());
        Ok(ValueRef { name, number: 0, offset })
    }

    /// Takes `%name` or `%name#1`.
    #[inline]
    pub fn value_ref(&mut self) -> Result<ValueRef<'a>> {
        let mut reference = self.value_name()?;
        if self.peek() == b'#' && self.byte_at(self.position + 1).is_ascii_digit() {
            self.position += 1;
            reference.number = self.integer()?;
        }
        Ok(reference)
    }

    /// Takes the `%name` of an argument whose type is `ty`, and its location if one follows.
    pub fn argument(&mut self, ty: Type) -> Result<Argument<'a>> {
        Ok(Argument { name: self.value_name()?, ty, location: self.trailing_location()? })
    }

    /// Takes `%name: type`, and the location if one follows.
    pub fn typed_argument(&mut self) -> Result<Argument<'a>> {
        let name = self.value_name()?;
        self.expect(":")?;
        Ok(Argument { name, ty: self.ty()?, location: self.trailing_location()? })
    }

    /// Takes a location, if one is next, and gives it to `argument`.
    pub fn argument_location(&mut self, argument: Option<&mut Argument<'a>>) -> Result<()> {
        if let (Some(location), Some(argument)) = (self.trailing_location()?, argument) {
            argument.location = Some(location);
        }
        Ok(())
    }

    pub(super) fn define_argument(&mut self, block: Block, argument: Argument<'a>) -> Result<()> {
        let value = self.module.add_argument(block, argument.ty);
        if let Some(location) = argument.location {
            self.locate(Located::Argument(value), location);
        }
        self.define(argument.name, Definition { first: value, count: 1 })
    }

    #[inline]
    pub(super) fn define(&mut self, name: ValueRef<'a>, definition: Definition) -> Result<()> {
        if let Some(earlier) = self.values.get(name.name, 0) {
            return Err(self.defined_twice(name, earlier.first));
        }
        self.values.insert(name.name, definition);
        let Definition { first, count } = definition;
        for (index, data) in
            self.module.values[first.index()..][..count as usize].iter_mut().enumerate()
        {
            data.offset = Link::to(name.offset as usize);
            data.group_index = if count > 1 { Link::to(index) } else { Link::NONE };
        }
        self.patch_forward_uses(name.name, definition)
    }

    #[inline]
    pub(super) fn patch_forward_uses(
        &mut self,
        name: Name<'a>,
        definition: Definition,
    ) -> Result<()> {
        if self.forward_uses.is_empty() {
            return Ok(());
        }
        let Some(waiting) = self.forward_uses.remove(name.text) else { return Ok(()) };
        for ForwardUse { reference, ty, op, index } in waiting {
            let value = self.pick(reference, ty, definition)?;
            self.module.set_operand(op, index, value);
        }
        Ok(())
    }

    #[cold]
    fn defined_twice(&self, name: ValueRef<'_>, earlier: Value) -> Error {
        let line = self.module.value_position(earlier).map_or(0, |position| position.line);
        self.error_at(
            name.offset as usize,
            format!("{} is already defined, on line {line}", name.name.text),
        )
    }

    /// The value for the operand `index` of `op`: a stand-in, if it is not defined yet.
    #[inline]
    pub(super) fn resolve(
        &mut self,
        reference: ValueRef<'a>,
        ty: Type,
        op: Op,
        index: usize,
    ) -> Result<Value> {
        match self.values.get(reference.name, 0) {
            Some(definition) => self.pick(reference, ty, definition),
            None => {
                let waiting = self.forward_uses.entry(reference.name.text).or_default();
                waiting.push(ForwardUse { reference, ty, op, index });
                Ok(Value::new(0))
            }
        }
    }

    /// The type of a value that is defined above.
    pub fn defined_type(&self, reference: ValueRef<'a>) -> Result<Type> {
        self.op.uses_definitions.set(true);
        let Some(definition) = self.values.get(reference.name, 0) else {
            let message =
                format!("{} is not defined above, so its type is not known", reference.name.text);
            return Err(self.error_at(reference.offset as usize, message));
        };
        if reference.number >= definition.count {
            return Err(self.bad_use(reference, Type::NONE, definition));
        }
        Ok(self.module.value_type(Value::new(definition.first.index() + reference.number as usize)))
    }

    #[inline]
    fn pick(&self, reference: ValueRef<'_>, ty: Type, definition: Definition) -> Result<Value> {
        if reference.number < definition.count {
            let value = Value::new(definition.first.index() + reference.number as usize);
            if self.module.types_match(self.module.value_type(value), ty) {
                return Ok(value);
            }
        }
        Err(self.bad_use(reference, ty, definition))
    }

    #[cold]
    fn bad_use(&self, reference: ValueRef<'_>, ty: Type, definition: Definition) -> Error {
        let ValueRef { name, number, offset } = reference;
        let message = if number < definition.count {
            let value = Value::new(definition.first.index() + number as usize);
            let [defined, used] =
                [self.module.value_type(value), ty].map(|ty| self.module.type_text(ty));
            format!("{} is {defined}, but is used here as {used}", self.module.value_text(value))
        } else {
            format!("{} has no result #{number}: it names {}", name.text, definition.count)
        };
        self.error_at(offset as usize, message)
    }

    pub(super) fn check_all_defined(&self) -> Result<()> {
        let uses = self.forward_uses.values().flatten().map(|each| each.reference);
        match uses.min_by_key(|reference| reference.offset) {
            Some(ValueRef { name, offset, .. }) => {
                Err(self.error_at(offset as usize, format!("{} is not defined here", name.text)))
            }
            None => Ok(()),
        }
    }
}
