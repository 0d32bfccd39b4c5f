//! Compiling an op's format string into the steps that both the parser and the printer follow.

use super::{OpDef, Parser, Printer};
use crate::{Op, Result};

/// Hand-written syntax for the part of an op that a format cannot express.
///
/// Both functions get the names between the parentheses of `custom<Name>($a, $b)`, without `$`.
/// The attributes among them are left out of the attribute dictionary.
#[derive(Clone, Copy)]
pub struct Directive {
    /// The name in the format.
    pub name: &'static str,
    /// Reads the syntax, and adds what it finds to the op that is being read.
    pub parse: fn(&mut Parser<'_>, &[&'static str]) -> Result<()>,
    /// Writes the syntax.
    pub print: fn(&mut Printer<'_>, Op, &[&'static str]),
}

#[derive(Clone)]
pub(crate) struct Step {
    pub(crate) element: Element,
    pub(crate) space_before: bool,
}

/// Numbers are positions in the lists of the [`OpDef`].
#[derive(Clone)]
pub(crate) enum Element {
    Keyword(&'static str),
    Punctuation(&'static str),
    Space,
    Newline,
    Operands(usize),
    Types(usize),
    FunctionalType,
    Attr(usize),
    Regions(usize),
    Successor(usize),
    AttrDict,
    AttrDictWithKeyword,
    Optional { steps: Vec<Step>, anchor: usize },
    Custom(Directive, Vec<&'static str>),
}

/// What was printed last, which decides whether a space follows.
#[derive(Clone, Copy, PartialEq)]
enum Last {
    Word,
    Punctuation,
    /// An opening bracket, or an explicit choice of spacing.
    Tight,
}

struct Compiler<'a> {
    def: &'a OpDef,
    rest: &'static str,
    last: Last,
    spelled_attrs: u64,
}

pub(super) fn compile(def: &mut OpDef) {
    let Some(rest) = def.format_text else { return };
    let mut compiler = Compiler { def, rest, last: Last::Word, spelled_attrs: def.spelled_attrs };
    let (steps, _) = compiler.sequence();
    assert!(compiler.rest.is_empty(), "the format of {} has a stray ')'", def.name);
    def.spelled_attrs = compiler.spelled_attrs;
    def.format = Some(steps);
}

impl Compiler<'_> {
    fn eat(&mut self, token: &str) -> bool {
        self.rest = self.rest.trim_start();
        self.rest.strip_prefix(token).map(|rest| self.rest = rest).is_some()
    }

    fn until(&mut self, end: &str) -> &'static str {
        let split = self.rest.split_once(end);
        let (text, rest) = split.unwrap_or_else(|| self.fail(&format!("lacks {end}")));
        self.rest = rest;
        text
    }

    fn fail(&self, problem: &str) -> ! {
        panic!("the format of {} {problem}, before {:?}", self.def.name, self.rest)
    }

    /// The steps up to a `)` or the end, and the position of the one that is marked `^`.
    fn sequence(&mut self) -> (Vec<Step>, Option<usize>) {
        let (mut steps, mut anchor) = (Vec::new(), None);
        while self.eat("") && !self.rest.is_empty() && !self.rest.starts_with(')') {
            steps.extend(self.step());
            if self.eat("^") {
                anchor = Some(steps.len() - 1);
            }
        }
        (steps, anchor)
    }

    fn step(&mut self) -> Option<Step> {
        if self.eat("`") {
            let text = self.until("`");
            return self.literal(text);
        }
        let own_spacing = if self.eat("(") {
            let (steps, anchor) = self.sequence();
            let anchor = anchor.filter(|_| self.eat(")?"));
            Element::Optional {
                steps,
                anchor: anchor.unwrap_or_else(|| self.fail("lacks ^ or )?")),
            }
        } else if self.eat("attr-dict-with-keyword") {
            Element::AttrDictWithKeyword
        } else if self.eat("attr-dict") {
            Element::AttrDict
        } else {
            let space_before = std::mem::replace(&mut self.last, Last::Word) != Last::Tight;
            return Some(Step { element: self.part(), space_before });
        };
        Some(Step { element: own_spacing, space_before: false })
    }

    fn literal(&mut self, text: &'static str) -> Option<Step> {
        let (element, last) = match text {
            "" => {
                self.last = Last::Tight;
                return None;
            }
            " " => (Element::Space, Last::Tight),
            "\\n" | "\n" => (Element::Newline, Last::Tight),
            "<" | "(" | "{" | "[" => (Element::Punctuation(text), Last::Tight),
            _ if text.starts_with(char::is_alphabetic) => (Element::Keyword(text), Last::Word),
            _ => (Element::Punctuation(text), Last::Punctuation),
        };
        let space_before = match std::mem::replace(&mut self.last, last) {
            _ if matches!(element, Element::Space | Element::Newline) => false,
            Last::Tight => false,
            Last::Punctuation => !">)}],".contains(text),
            Last::Word => !"<>(){}[],".contains(text),
        };
        Some(Step { element, space_before })
    }

    fn part(&mut self) -> Element {
        if self.eat("type($") {
            return Element::Types(self.def.value_group(self.until(")")));
        } else if self.eat("functional-type(") {
            self.until(")");
            return Element::FunctionalType;
        } else if self.eat("custom<") {
            return self.custom();
        } else if !self.eat("$") {
            self.fail("has an unknown element");
        }
        let end = self.rest.find(|each: char| !each.is_alphanumeric() && each != '_');
        let name;
        (name, self.rest) = self.rest.split_at(end.unwrap_or(self.rest.len()));
        let def = self.def;
        let attr = self.spell_attr(name).map(Element::Attr);
        let region = def.regions.iter().position(|group| group.name == name).map(Element::Regions);
        let successor = def.successors.iter().position(|group| group.name == name);
        let found = attr.or(region).or(successor.map(Element::Successor));
        found.unwrap_or_else(|| Element::Operands(def.value_group(name)))
    }

    fn custom(&mut self) -> Element {
        let name = self.until(">(");
        let directive = self.def.directives.iter().find(|each| each.name == name);
        let directive = *directive.unwrap_or_else(|| self.fail("names an unknown directive"));
        let names = self.until(")").split(',').map(|name| name.trim().trim_start_matches('$'));
        let names: Vec<_> = names.filter(|name| !name.is_empty()).collect();
        for name in &names {
            self.spell_attr(name);
        }
        Element::Custom(directive, names)
    }

    fn spell_attr(&mut self, name: &str) -> Option<usize> {
        self.def.attr_index(name).inspect(|index| self.spelled_attrs |= 1 << index)
    }
}
