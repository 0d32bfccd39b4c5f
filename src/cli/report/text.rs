//! The IR with facts in comments.

use std::io::{self, Write};

use anstyle::{AnsiColor, Style};
use regionflow_ir::Note;

use super::Report;

const FAINT: Style = Style::new().dimmed();
const KNOWN: Style = AnsiColor::Green.on_default().bold();
const DEAD: Style = AnsiColor::Red.on_default();

pub fn write(report: &Report<'_>, is_coloured: bool, out: &mut dyn Write) -> io::Result<()> {
    let paint = |style: Style| if is_coloured { style } else { Style::new() };
    let faint = paint(FAINT);
    for listing in report.ops.iter().map(|&op| report.module.listing(op)) {
        for line in listing.lines() {
            let is_dead = line.items().next().is_some_and(|first| !report.reaches(first));
            if is_dead {
                let dead = paint(DEAD);
                let note = Note::Unreachable;
                writeln!(out, "{faint}{}  //{faint:#} {dead}{}{dead:#}", line.text(), note.fact())?;
                continue;
            }
            out.write_all(line.text().as_bytes())?;
            let mut opening = "  // ";
            for analysis in &report.findings {
                for (position, note) in line.notes(&*analysis.findings).iter().enumerate() {
                    if position == 0 {
                        write!(out, "{faint}{opening}{}", report.label(analysis))?;
                        opening = "  ";
                    } else {
                        write!(out, "{faint}, ")?;
                    }
                    if let Some(subject) = note.subject(report.module) {
                        write!(out, "{subject}: ")?;
                    }
                    let style = paint(style_of(note));
                    write!(out, "{faint:#}{style}{}{style:#}", note.fact())?;
                }
            }
            out.write_all(b"\n")?;
        }
    }
    Ok(())
}

fn style_of(note: &Note) -> Style {
    match note {
        Note::Unreachable | Note::UnreachableRegion => DEAD,
        _ if note.fact() == "unknown" => FAINT,
        _ => KNOWN,
    }
}
