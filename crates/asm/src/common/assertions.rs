//! Assertions about cycles and pages: the stretches that they cover, and whether they hold.

use std::ops::Range;

use super::paths::{Ending, Obstacle, Processor, Timer, Timing};
use super::remark::{Claim, Effects, Opening};
use super::rows::{Content, Row, Rows};
use crate::{Diagnostic, Diagnostics, Span, limits};

/// How many of a path's turnings are pointed out.
const CHOICES_SHOWN: usize = 4;

pub(crate) struct Stretch {
    claim: Claim,
    /// A count of cycles is checked only if it has one.
    pub(crate) bound: Option<i64>,
    pub(crate) span: Span,
    /// Innermost first.
    pub(crate) calls: Vec<Span>,
    rows: Range<usize>,
}

#[derive(Default)]
pub(crate) struct Assertions {
    /// In the order of their starts.
    pub(crate) stretches: Vec<Stretch>,
    open: Vec<usize>,
    closed: Vec<usize>,
}

impl Assertions {
    /// `calls` are those under way, outermost first. An error names a limit.
    pub(crate) fn open(
        &mut self,
        opening: &Opening,
        bound: Option<i64>,
        effects: &Effects,
        calls: &[Span],
    ) -> Result<(), String> {
        if self.stretches.len() == limits::ASSERTIONS {
            return Err(format!("the source makes more than {} assertions", limits::ASSERTIONS));
        }
        let (calls, rows) = (calls.iter().rev().copied().collect(), effects.first_row..0);
        self.open.push(self.stretches.len());
        self.stretches.push(Stretch { claim: opening.claim, bound, span: opening.span, calls, rows });
        Ok(())
    }

    /// Gives a warning for each `;@end` too many.
    pub(crate) fn close(&mut self, effects: &Effects, rows: &mut Rows) -> Vec<Diagnostic> {
        let end = rows.count();
        if effects.stays_in_page {
            rows.all[effects.first_row..].iter_mut().for_each(|row| row.stays_in_page = true);
        }
        let mut warnings = Vec::new();
        for &span in &effects.ends {
            if let Some(index) = self.open.pop() {
                self.stretches[index].rows.end = end;
                self.closed.push(index);
            } else {
                warnings.push(Diagnostic::warning(
                    "unmatched",
                    span,
                    "this ends no `;@cycles` or `;@same-page`",
                ));
            }
        }
        warnings
    }

    /// What holds is noted in the rows, for the listing.
    pub(crate) fn check<P: Processor>(&self, rows: &mut Rows, image: &[u8], diagnostics: &mut Diagnostics) {
        let mut report =
            |stretch: &Stretch, error| diagnostics.push(Diagnostic { calls: stretch.calls.clone(), ..error });
        for stretch in self.open.iter().map(|&index| &self.stretches[index]) {
            report(stretch, Diagnostic::error("unclosed", stretch.span, "this has no `;@end`"));
        }
        let (mut timer, mut notes) = (Timer::new(rows, image), Vec::new());
        for stretch in self.closed.iter().map(|&index| &self.stretches[index]) {
            match stretch.judge::<P>(rows, &mut timer) {
                Ok(note) => notes.push((stretch.rows.end, note)),
                Err(error) => report(stretch, *error),
            }
            if timer.is_spent() {
                break;
            }
        }
        rows.notes.extend(notes);
    }
}

impl Stretch {
    fn judge<P: Processor>(&self, rows: &Rows, timer: &mut Timer) -> Result<String, Box<Diagnostic>> {
        let uncountable = |obstacle| obstacle_error(&obstacle, self.span);
        timer.spend(self.rows.len()).map_err(uncountable)?;
        let made = rows_that_count(&rows.all[self.rows.clone()]);
        match (self.claim, self.bound) {
            (Claim::SamePage, _) => same_page(&made, self.span, P::ALIGN_TO_PAGE),
            (Claim::Cycles { is_exact }, Some(bound)) => {
                judge_cycles(&timer.time::<P>(&made).map_err(uncountable)?, is_exact, bound, self.span)
            }
            _ => Ok(String::new()),
        }
    }
}

fn cycles(range: &std::ops::RangeInclusive<u64>) -> String {
    match (*range.start(), *range.end()) {
        (least, most) if least == most => format!("{least} cycles"),
        (least, most) => format!("{least} to {most} cycles"),
    }
}

/// Those that make bytes, or if none does, those that reserve them. Padding that brings the stretch to its
/// place is not part of it.
fn rows_that_count(rows: &[Row]) -> Vec<&Row> {
    let has_bytes = rows.iter().any(|row| !row.bytes.is_empty());
    let counted = rows.iter().filter(|row| if has_bytes { !row.bytes.is_empty() } else { row.length > 0 });
    counted.skip_while(|row| row.content == Content::Padding).collect()
}

fn same_page(rows: &[&Row], span: Span, align: &str) -> Result<String, Box<Diagnostic>> {
    let Some(first) = rows.first() else { return Ok("no bytes".into()) };
    let last_address = |row: &Row| row.address.wrapping_add(row.length - 1);
    let page = first.address >> 8;
    let (start, end) = (first.address, last_address(rows[rows.len() - 1]));
    let Some(stray) = rows.iter().find(|row| row.address >> 8 != page || last_address(row) >> 8 != page)
    else {
        return Ok(format!(
            "${start:04X}-${end:04X}, in one page with {} bytes after it",
            0xff - (end & 0xff)
        ));
    };
    let error = Diagnostic::error(
        "same-page",
        span,
        format!("these bytes cross a page: they lie at ${start:04X}-${end:04X}"),
    );
    let help = match end.wrapping_sub(start) {
        ..0x100 => format!(
            "move them {} bytes back or {} on, as `{align}` would",
            (end & 0xff) + 1,
            0x100 - (start & 0xff)
        ),
        _ => "they span more than a page".into(),
    };
    Err(error.help(help).related(stray.site, "the page ends here").into())
}

/// `<=` holds for every path. `==` holds for the turns of a loop if the stretch is one, since the way out is
/// always a cycle shorter; else for the paths that reach the end; and if none does, for those that leave.
fn judge_cycles<P: Processor>(
    timing: &Timing<P>,
    is_exact: bool,
    bound: i64,
    span: Span,
) -> Result<String, Box<Diagnostic>> {
    let endings = [Ending::Start, Ending::End, Ending::Elsewhere];
    let found: Vec<_> =
        endings.into_iter().filter_map(|ending| Some((ending, timing.cycles(ending)?))).collect();
    let mut judged = found.iter().take(if is_exact { 1 } else { endings.len() });
    let is_over = |most: &u64| i128::from(*most) > bound.into();
    let is_under = |least: &u64| is_exact && i128::from(*least) < bound.into();
    let Some((ending, range)) = judged.find(|(_, range)| is_over(range.end()) || is_under(range.start()))
    else {
        let parts: Vec<_> =
            found.iter().map(|(ending, range)| format!("{} {}", cycles(range), ending.words())).collect();
        return Ok(parts.join(", "));
    };
    let relation = if is_exact { "exactly" } else { "at most" };
    let message =
        format!("this takes {} {}, and should take {relation} {bound}", cycles(range), ending.words());
    let is_longest = is_over(range.end());
    let wrong = if is_longest { range.end() } else { range.start() };
    let choices = timing.choices(*ending, is_longest).into_iter().take(CHOICES_SHOWN);
    let error = choices.fold(Diagnostic::error("cycles", span, message), |error, (span, choice)| {
        error.related(span, format!("on the path of {wrong}, {choice}"))
    });
    Err(error.into())
}

fn obstacle_error(obstacle: &Obstacle, span: Span) -> Diagnostic {
    let error =
        Diagnostic::error("uncountable", span, format!("the cycles cannot be counted: {}", obstacle.why));
    match obstacle.span {
        Some(place) => error.related(place, "here"),
        None => error,
    }
}
