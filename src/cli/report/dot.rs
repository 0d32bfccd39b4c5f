//! The control flow for Graphviz: a box for each straight run of ops, and a frame for each region.

use std::fmt;
use std::io::{self, Write};

use regionflow_framework::control::{ControlGraph, EdgeKind, SegmentId, Start, UnitId};
use regionflow_framework::{Block, Findings, Guard, LoopTest, Op, Program, Region};
use regionflow_ir::{Item, Module, Note, printable};
use rustc_hash::{FxHashMap, FxHashSet};

use super::Report;

/// Lines and boxes are cut to what Graphviz can lay out and a person can read.
const CODE_COLUMNS: usize = 72;
const NOTE_COLUMNS: usize = 96;
const BOX_LINES: usize = 200;
/// Deeper regions get no frame of their own: Graphviz's parser and layout recurse.
const FRAME_DEPTH: usize = 16;

const DEAD: &str = "style=dashed color=gray60 fontcolor=gray60";

/// What a box stands for.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Node {
    Segment(UnitId, SegmentId),
    /// The ops of a block to which no path leads, by the block's position in the text.
    Cut(usize),
}

impl fmt::Display for Node {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Segment(unit, segment) => write!(f, "f{}_{}", unit.index(), segment.index()),
            Self::Cut(block) => write!(f, "b{block}"),
        }
    }
}

struct Drawing<'a> {
    report: &'a Report<'a>,
    graph: &'a ControlGraph,
    /// The text of each op's and each label's line.
    code: FxHashMap<Item, String>,
    block_positions: FxHashMap<Block, usize>,
    /// The segments that are in each region, in their order.
    segments: FxHashMap<Region, Vec<Node>>,
    drawn: Vec<Node>,
    /// The blocks drawn so far, if there is no room to give each its state without reference to them.
    blocks_above: Option<Vec<Block>>,
}

pub fn write(report: &Report<'_>, out: &mut dyn Write) -> io::Result<()> {
    let module = report.module;
    let mut drawing = Drawing::new(report);
    writeln!(out, "digraph regionflow {{")?;
    writeln!(out, "graph [fontname=monospace fontsize=10 labeljust=l color=gray70 newrank=true]")?;
    if let Some(title) = module.dump_title() {
        writeln!(out, "graph [labelloc=t label={}]", Quoted(title))?;
    }
    writeln!(out, "node [shape=box fontname=monospace fontsize=10]")?;
    writeln!(out, "edge [fontname=monospace fontsize=9]")?;
    // Each entry is a region to draw with its depth, or `None` to close a frame.
    let regions_of =
        |op: Op, depth| module.regions(op).iter().map(move |&each| Some((each, depth)));
    let mut pending: Vec<_> = report.ops.iter().flat_map(|&op| regions_of(op, 0)).rev().collect();
    let mut frames = 0..;
    while let Some(next) = pending.pop() {
        let Some((region, depth)) = next else {
            writeln!(out, "}}")?;
            continue;
        };
        if module.entry_block(region).is_none() {
            continue;
        }
        if module.region_op(region) != module.root() && depth <= FRAME_DEPTH {
            let (number, title) = (frames.next().unwrap_or_default(), title(module, region));
            writeln!(out, "subgraph cluster_{number} {{ label={}", Quoted(&title))?;
            pending.push(None);
        }
        drawing.boxes(region, out)?;
        let ops: Vec<_> = module.blocks(region).flat_map(|block| module.ops(block)).collect();
        pending.extend(ops.into_iter().flat_map(|op| regions_of(op, depth + 1)).rev());
    }
    drawing.edges(out)?;
    writeln!(out, "}}")
}

impl<'a> Drawing<'a> {
    fn new(report: &'a Report<'a>) -> Self {
        let module = report.module;
        let graph = &**report.findings[0].findings.reachability().graph();
        let (mut code, mut block_positions) = (FxHashMap::default(), FxHashMap::default());
        for listing in report.ops.iter().map(|&op| module.listing(op)) {
            for line in listing.lines() {
                let text = line.text();
                let text = text.trim().trim_end_matches(['{', '(', ' ']);
                for (position, item) in line.items().enumerate() {
                    if let Item::Block(block) = item {
                        block_positions.insert(block, block_positions.len());
                    }
                    if position == 0 && !text.starts_with('}') {
                        code.insert(item, clipped(text, CODE_COLUMNS));
                    }
                }
            }
        }
        let mut segments = FxHashMap::<_, Vec<_>>::default();
        for (id, unit) in graph.units().iter() {
            for (segment, data) in unit.segments().iter() {
                let region = match data.start {
                    Start::Block(block) => module.block_region(block),
                    Start::After(op) | Start::Within(op) => module.parent_region(op),
                    Start::Top | Start::Exit => unit.callable().map(|op| module.regions(op)[0]),
                };
                if let Some(region) = region {
                    segments.entry(region).or_default().push(Node::Segment(id, segment));
                }
            }
        }
        let has_room = report.has_room_for(|findings, item| match item {
            Item::Op(_) => None,
            Item::Block(block) => findings.listed_at_block(block, &[]),
        });
        let (drawn, blocks_above) = (Vec::new(), (!has_room).then(Vec::new));
        Self { report, graph, code, block_positions, segments, drawn, blocks_above }
    }

    fn node_of(&self, item: Item) -> Option<Node> {
        let (segment, block) = match item {
            Item::Op(op) => (
                self.graph.position(op).map(|at| (at.unit, at.segment)),
                self.report.module.parent_block(op)?,
            ),
            Item::Block(block) => (self.graph.block_start(block), block),
        };
        match segment {
            Some((unit, segment)) => Some(Node::Segment(unit, segment)),
            None => self.block_positions.get(&block).copied().map(Node::Cut),
        }
    }

    /// Draws the boxes that are directly in `region`.
    fn boxes(&mut self, region: Region, out: &mut dyn Write) -> io::Result<()> {
        let module = self.report.module;
        let mut nodes = self.segments.remove(&region).unwrap_or_default();
        let mut lines = FxHashMap::<Node, Vec<String>>::default();
        let ops = || module.blocks(region).flat_map(|block| module.ops(block));
        // A module that only lists symbols has no control flow of its own to show.
        let is_idle = |op| module.results(op).is_empty() && module.operands(op).is_empty();
        if module.region_op(region) == module.root() && ops().all(is_idle) {
            return Ok(());
        }
        for block in module.blocks(region) {
            for item in std::iter::once(Item::Block(block)).chain(module.ops(block).map(Item::Op)) {
                let Some(node) = self.node_of(item) else { continue };
                if matches!(node, Node::Cut(_)) && !lines.contains_key(&node) {
                    nodes.push(node);
                }
                lines.entry(node).or_default().extend(self.line(item));
            }
            if let Some(above) = &mut self.blocks_above {
                above.push(block);
            }
        }
        for node in nodes {
            let mut lines = lines.remove(&node).unwrap_or_default();
            if lines.len() > BOX_LINES {
                let cut = BOX_LINES / 2..lines.len() - BOX_LINES / 2;
                lines.splice(cut.clone(), [format!("… {} more lines …", cut.len())]);
            }
            write!(out, "{node} [{} ", if self.is_reached(node) { "" } else { DEAD })?;
            if lines.is_empty() {
                writeln!(out, "shape=point width=0.1]")?;
            } else {
                let label: Vec<_> =
                    lines.iter().map(|line| format!("{:#}", Quoted(line))).collect();
                writeln!(out, "label={}]", label.join(" + "))?;
            }
            self.drawn.push(node);
        }
        Ok(())
    }

    /// The text of an op or a label with its facts, unless there is neither.
    fn line(&self, item: Item) -> Option<String> {
        let Report { module, findings, .. } = self.report;
        let mut notes = Vec::new();
        for analysis in findings.iter().filter(|_| self.report.reaches(item)) {
            let label = self.report.label(analysis);
            let texts = self.notes(item, &*analysis.findings).into_iter();
            notes.extend(texts.map(|note| format!("{label}{}", note.text(module))));
        }
        let code = self.code.get(&item).map_or("", String::as_str);
        match clipped(&notes.join(", "), NOTE_COLUMNS) {
            notes if notes.is_empty() => Some(code.to_owned()).filter(|code| !code.is_empty()),
            notes => Some(format!("{code}  // {notes}").trim_start().to_owned()),
        }
    }

    fn notes(&self, item: Item, findings: &dyn Findings) -> Vec<Note> {
        let module = self.report.module;
        let (Item::Block(block), Some(above)) = (item, &self.blocks_above) else {
            return item.notes(module, findings);
        };
        let fact = |&value| Some(Note::Value(value, findings.about_value(value)?));
        let remark = findings.listed_at_block(block, above).map(Note::Remark);
        module.arguments(block).iter().filter_map(fact).chain(remark).collect()
    }

    fn is_reached(&self, node: Node) -> bool {
        let Node::Segment(unit, segment) = node else { return false };
        let mut analyses = self.report.findings.iter();
        analyses.all(|each| each.findings.reachability().reaches_segment(unit, segment))
    }

    fn edges(&self, out: &mut dyn Write) -> io::Result<()> {
        let module = self.report.module;
        let drawn: FxHashSet<_> = self.drawn.iter().copied().collect();
        for &from in &self.drawn {
            let Node::Segment(id, segment) = from else { continue };
            for edge in self.graph[id].outgoing(segment) {
                let flow = &self.graph[id].edges()[edge];
                let to = Node::Segment(id, flow.to);
                if !drawn.contains(&to) {
                    continue;
                }
                let mut analyses = self.report.findings.iter();
                let is_taken =
                    analyses.all(|each| each.findings.reachability().takes_edge(id, edge));
                let style = if is_taken { "" } else { DEAD };
                let label = clipped(&edge_label(&flow.kind), CODE_COLUMNS);
                writeln!(out, "{from} -> {to} [{style} label={}]", Quoted(&label))?;
            }
        }
        for op in self.report.all_ops() {
            let Some(from @ Node::Cut(_)) = self.node_of(Item::Op(op)) else { continue };
            let entries = module.regions(op).iter().filter_map(|&each| module.entry_block(each));
            let targets = module.successors(op).iter().copied().chain(entries);
            for to in targets.filter_map(|block| self.node_of(Item::Block(block))) {
                writeln!(out, "{from} -> {to} [{DEAD}]")?;
            }
        }
        Ok(())
    }
}

fn title(module: &Module, region: Region) -> String {
    let op = module.region_op(region);
    let title = match module.regions(op).len() {
        _ if module.is_function(op) => module.callable_name(op),
        1 => module.op_name(op).to_owned(),
        _ => format!("{} region {}", module.op_name(op), module.region_index(region)),
    };
    clipped(&title, CODE_COLUMNS)
}

fn edge_label(kind: &EdgeKind) -> String {
    match kind {
        EdgeKind::Described { guard, .. } => match guard {
            Guard::Always => String::new(),
            Guard::Is(_, value) => value.to_string(),
            Guard::IsNoneOf(..) => "default".into(),
            Guard::Formula(_, truth) => truth.to_string(),
            Guard::Loop(LoopTest::Enters) => "first trip".into(),
            Guard::Loop(LoopTest::Skips) => "no trip".into(),
            Guard::Loop(LoopTest::Repeats) => "next trip".into(),
            Guard::Loop(LoopTest::Ends) => "done".into(),
            _ => "?".into(),
        },
        EdgeKind::Return(_) => "returns".into(),
        EdgeKind::Assumed | EdgeKind::Bypass => "may".into(),
    }
}

fn clipped(text: &str, columns: usize) -> String {
    match text.char_indices().nth(columns) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}

/// A DOT string that shows exactly this text. With `{:#}`, it ends a line that is set flush left.
struct Quoted<'a>(&'a str);

impl fmt::Display for Quoted<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let text =
            printable(self.0).replace('\\', "\\\\").replace('"', "\\\"").replace('&', "&amp;");
        write!(f, "\"{text}{}\"", if f.alternate() { "\\l" } else { "" })
    }
}
