//! Ops in generic form, regions and blocks.

use super::{Item, Printer};
use crate::define::{Blocks, RegionRule, Traits};
use crate::module::Link;
use crate::{Attr, Block, Op, Region, Value};

/// Where the arguments of a region's first block are written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EntryArguments {
    /// After the block's label, inside the region.
    InLabel,
    /// In the op's own syntax, which has written them already.
    InHeader,
}

/// Regions.
impl Printer<'_> {
    /// Writes a region of the op, without the terminator that its rule lets custom syntax leave out.
    pub fn region(&mut self, region: Region, arguments: EntryArguments) {
        let def = self.module.op_def(self.module.region_op(region));
        let rule =
            def.map_or(RegionRule::ANY, |def| def.region_rule(self.module.region_index(region)));
        self.region_body(region, arguments, rule);
    }

    /// As [`region`](Self::region), but with the terminator even where it could be left out.
    pub fn region_with_terminator(&mut self, region: Region, arguments: EntryArguments) {
        self.region_body(region, arguments, RegionRule::ANY);
    }

    /// Writes `%name: type`, and the location if that is asked for.
    pub fn typed_argument(&mut self, argument: Value) {
        self.value(argument);
        self.text(": ");
        self.ty(self.module.value_type(argument));
        self.argument_location(argument);
    }

    /// Writes the location of a block argument, if that is asked for.
    pub fn argument_location(&mut self, argument: Value) {
        if self.options.locations {
            let offset = self.module.values[argument.index()].offset;
            self.trailing_location(self.module.value_location(argument), offset);
        }
    }

    /// Writes an op, without the name of its dialect if that is `default_dialect`.
    pub(super) fn operation(&mut self, op: Op, default_dialect: Option<&str>) {
        self.mark(Item::Op(op), 0);
        self.result_names(self.module.results(op));
        self.after_results(op, default_dialect);
    }

    /// Writes an op without the names of its results, for syntax that holds another op.
    pub fn op_without_results(&mut self, op: Op) {
        self.mark(Item::Op(op), 0);
        self.after_results(op, None);
    }

    /// Lets `parts` write the regions of an inner op whose name the syntax leaves out.
    pub(crate) fn implied_op(&mut self, op: Op, parts: impl FnOnce(&mut Self)) {
        let open_regions = self.region_counters.len();
        self.name_regions(op);
        parts(self);
        self.region_counters.truncate(open_regions);
    }

    #[inline]
    fn after_results(&mut self, op: Op, default_dialect: Option<&str>) {
        let module = self.module;
        let open_regions = self.region_counters.len();
        self.name_regions(op);
        if self.may_repeat(op, default_dialect) {
            let mut repeats = self.memo.repeats.take().unwrap_or_default();
            self.repeated_op(op, &mut repeats);
            self.memo.repeats = Some(repeats);
        } else {
            self.op_in_its_form(op, default_dialect);
        }
        self.region_counters.truncate(open_regions);
        if self.options.locations {
            self.trailing_location(module.location(op), module.ops[op.index()].origin.offset);
        }
    }

    #[inline]
    pub(super) fn op_in_its_form(&mut self, op: Op, default_dialect: Option<&str>) {
        match self.custom_syntax(op) {
            Some(def) => self.custom_op(op, def, default_dialect),
            None => self.generic_op(op),
        }
    }

    fn generic_op(&mut self, op: Op) {
        let module = self.module;
        self.text(&module.kinds[module.op_kind(op).index()].quoted_name);
        self.text("(");
        self.values(module.operands(op));
        self.text(")");
        if !module.successors(op).is_empty() {
            self.delimited("[", "]", module.successors(op), |printer, &block| {
                printer.successor(block)
            });
        }
        if module.properties(op) != Attr::EMPTY {
            self.text(" <");
            self.op_dictionary(module.properties(op));
            self.text(">");
        }
        if !module.regions(op).is_empty() {
            self.delimited(" (", ")", module.regions(op), |printer, &region| {
                printer.region_body(region, EntryArguments::InLabel, RegionRule::ANY);
            });
        }
        if module.attributes(op) != Attr::EMPTY {
            self.text(" ");
            self.op_dictionary(module.attributes(op));
        }
        self.text(" : ");
        self.functional_type(module.operands(op), module.results(op));
    }

    fn region_body(&mut self, region: Region, arguments: EntryArguments, rule: RegionRule) {
        let module = self.module;
        let outer = self.counters;
        self.counters = self.counters_in(region);
        let owner = module.region_op(region);
        // Only an op's custom syntax tells MLIR's parser of its default dialect.
        let default_dialect = (self.custom_syntax(owner))
            .filter(|def| def.has(Traits::DEFAULT_DIALECT) && !def.loose)
            .and_then(|_| module.op_name(owner).split('.').next());
        // The parser completes only the last block.
        let last = module.last_block(region).and_then(|block| module.last_op(block));
        let implicit = last.filter(|&last| self.is_implicit(last, rule));
        self.text("{");
        for (position, block) in module.blocks(region).enumerate() {
            // Nothing but its label shows that an empty block is there.
            let is_invisible = module.first_op(block).is_none() && rule.blocks != Blocks::One;
            let labelled = match module.arguments(block) {
                _ if position > 0 => true,
                [] => is_invisible,
                _ => arguments == EntryArguments::InLabel,
            };
            if labelled {
                self.block_label(block);
            } else {
                self.mark(Item::Block(block), "{".len());
            }
            if position == 0 && self.is_worth_sharing(region) {
                self.share_ops(region, implicit, default_dialect);
                break;
            }
            self.block_ops(module.ops(block).filter(|&op| Some(op) != implicit), default_dialect);
        }
        self.newline();
        self.text("}");
        self.counters = outer;
    }

    pub(super) fn block_ops(
        &mut self,
        ops: impl Iterator<Item = Op>,
        default_dialect: Option<&str>,
    ) {
        self.indent += 1;
        for op in ops {
            self.flush_if_full();
            self.newline();
            self.operation(op, default_dialect);
        }
        self.indent -= 1;
    }

    pub(super) fn block_label(&mut self, block: Block) {
        self.newline();
        self.mark(Item::Block(block), 0);
        self.successor(block);
        let arguments = self.module.arguments(block);
        if !arguments.is_empty() {
            self.delimited("(", ")", arguments, |printer, &each| printer.typed_argument(each));
        }
        self.text(":");
    }

    /// Whether the parser would make this very terminator if it were left out.
    fn is_implicit(&self, op: Op, rule: RegionRule) -> bool {
        let module = self.module;
        rule.implicit_terminator
            && !self.options.locations
            && rule.terminator == Some(module.op_name(op))
            && module.operands(op).is_empty()
            && module.regions(op).is_empty()
            && module.attributes(op) == Attr::EMPTY
    }

    /// What has no location of its own is located where it stands in the source.
    fn trailing_location(&mut self, location: Option<Attr>, offset: Link) {
        self.text(" loc(");
        match (location, self.module.source_offset(offset)) {
            (Some(location), _) => self.inner_location(location),
            (None, Some(offset)) => {
                let source = self.module.source();
                let (line, start) = source.line_at(offset);
                self.string(source.name().as_bytes());
                self.text(&format!(":{line}:{}", offset - start + 1));
            }
            (None, None) => self.text("unknown"),
        }
        self.text(")");
    }
}
