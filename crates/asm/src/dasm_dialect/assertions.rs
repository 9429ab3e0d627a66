//! Assertions about cycles and pages. They are comments, so that dasm passes over them.

use std::ops::Range;

use beamrace_machine::closest;

use super::lines::{is_space, trim_start};
use super::macros::Arguments;
use super::output::{Content, Row};
use super::paths::{Ending, Obstacle, Timer, Timing};
use super::symbols::Scope;
use super::{Abandon, Assembler, Cursor, Step, brief};
use crate::{Diagnostic, Span, limits};

const WORDS: [&str; 4] = ["cycles", "same-page", "end", "no-cross"];
/// How many of a path's turnings are pointed out.
const CHOICES_SHOWN: usize = 4;

enum Bound {
    Known(i64),
    /// It uses a name that is defined further on.
    Later(String, Scope),
}

enum Claim {
    Cycles {
        is_exact: bool,
        bound: Bound,
    },
    SamePage,
    /// It has a mistake, but still takes its `;@end`.
    Nothing,
}

struct Stretch {
    claim: Claim,
    span: Span,
    calls: Vec<Span>,
    rows: Range<usize>,
}

#[derive(Default)]
pub(super) struct Assertions {
    open: Vec<Stretch>,
    closed: Vec<Stretch>,
    count: usize,
}

/// What a comment does once the statement on its line has been assembled.
pub(super) struct Effects {
    first_row: usize,
    ends: Vec<Span>,
    stays_in_page: bool,
}

fn first_word(text: &str) -> (&str, &str) {
    text.split_at(
        text.bytes().take_while(|&byte| byte.is_ascii_alphanumeric() || b"-_".contains(&byte)).count(),
    )
}

fn cycles(range: &std::ops::RangeInclusive<u64>) -> String {
    match (*range.start(), *range.end()) {
        (least, most) if least == most => format!("{least} cycles"),
        (least, most) => format!("{least} to {most} cycles"),
    }
}

impl Assembler<'_> {
    pub(super) fn open_assertions(
        &mut self,
        (remark, span): (&str, Span),
        arguments: Option<&Arguments>,
    ) -> Step<Effects> {
        self.charge(remark.len())?;
        let statement = self.cursor;
        self.cursor = Cursor { span, text_address: Some(remark.as_ptr().addr()) };
        let mut effects =
            Effects { first_row: self.pass.output.row_count(), ends: Vec::new(), stays_in_page: false };
        for part in remark.split(';').map(str::trim_end) {
            let Some(rest) = trim_start(part).strip_prefix('@') else { continue };
            let (word, rest) = first_word(trim_start(rest));
            let is_tight = !part.bytes().take(2).any(is_space);
            let claim = match word {
                _ if !is_tight || !WORDS.contains(&word) => {
                    self.misspelt_assertion(part, word, is_tight);
                    continue;
                }
                "no-cross" => {
                    effects.stays_in_page = true;
                    continue;
                }
                "end" => {
                    effects.ends.push(self.span(part));
                    continue;
                }
                "same-page" => Claim::SamePage,
                _ => match self.cycles_claim(part, trim_start(rest), arguments) {
                    Err(Abandon::Everything) => return Err(Abandon::Everything),
                    claim => claim.unwrap_or(Claim::Nothing),
                },
            };
            self.pass.assertions.count += 1;
            if self.pass.assertions.count > limits::ASSERTIONS {
                return self.give_up(format!("the source makes more than {} assertions", limits::ASSERTIONS));
            }
            let (span, calls) = (self.span(part), self.pass.calls.iter().rev().copied().collect());
            self.pass.assertions.open.push(Stretch { claim, span, calls, rows: effects.first_row..0 });
        }
        self.cursor = statement;
        self.missing.clear();
        Ok(effects)
    }

    pub(super) fn close_assertions(&mut self, effects: &Effects) {
        let end = self.pass.output.row_count();
        if effects.stays_in_page {
            self.pass.output.rows[effects.first_row..].iter_mut().for_each(|row| row.stays_in_page = true);
        }
        for &span in &effects.ends {
            match self.pass.assertions.open.pop() {
                Some(stretch) => {
                    self.pass.assertions.closed.push(Stretch { rows: stretch.rows.start..end, ..stretch });
                }
                None => self.report(Diagnostic::warning(
                    "unmatched",
                    span,
                    "this ends no `;@cycles` or `;@same-page`",
                )),
            }
        }
    }

    /// Comments such as `;@45` and `; @param` are let be.
    fn misspelt_assertion(&mut self, part: &str, word: &str, is_tight: bool) {
        let warning = Diagnostic::warning(
            "unknown-assertion",
            self.span(part),
            "this is no assertion, and checks nothing",
        );
        if !is_tight && WORDS.contains(&word) {
            self.report(warning.help(format!("write `;@{word}` with no space")));
        } else if is_tight && word.starts_with(|first: char| first.is_ascii_alphabetic()) {
            let warning = warning.help("there are `;@cycles`, `;@same-page`, `;@end` and `;@no-cross`");
            self.report(warning.suggest(closest(brief(word), WORDS).map(|word| format!(";@{word}"))));
        }
    }

    fn cycles_claim(&mut self, part: &str, rest: &str, arguments: Option<&Arguments>) -> Step<Claim> {
        let Some((sign @ ("==" | "<="), mut bound)) = rest.split_at_checked(2).filter(|it| !it.1.is_empty())
        else {
            return self.fail(self.error("syntax", part, "expected `;@cycles == N` or `;@cycles <= N`"));
        };
        let mut expanded = String::new();
        if let Some(arguments) = arguments.filter(|_| bound.contains('{')) {
            self.substitute(bound, arguments, &mut expanded)?;
            bound = &expanded;
        }
        self.symbols.is_peeking = true;
        let value = self.sole_value(bound);
        self.symbols.is_peeking = false;
        let bound = match value? {
            value if value.is_known => Bound::Known(value.number),
            _ => Bound::Later(bound.into(), self.pass.scope),
        };
        Ok(Claim::Cycles { is_exact: sign == "==", bound })
    }

    pub(super) fn check_assertions(&mut self) {
        let Assertions { open, mut closed, .. } = std::mem::take(&mut self.pass.assertions);
        for Stretch { span, calls, .. } in open {
            self.pass
                .diagnostics
                .push(Diagnostic { calls, ..Diagnostic::error("unclosed", span, "this has no `;@end`") });
        }
        for stretch in &mut closed {
            self.resolve_bound(stretch);
        }
        let (output, mut notes) = (&self.pass.output, Vec::new());
        let mut timer = Timer::new(output);
        for Stretch { claim, span, calls, rows } in closed {
            let judged =
                timer.spend(rows.len()).map_err(|it| obstacle_error(&it, span).into()).and_then(|()| {
                    let made = rows_that_count(&output.rows[rows.clone()]);
                    match claim {
                        Claim::SamePage => same_page(&made, span),
                        Claim::Cycles { is_exact, bound: Bound::Known(bound) } => {
                            let timing = timer.time(&made).map_err(|it| obstacle_error(&it, span))?;
                            judge_cycles(&timing, is_exact, bound, span)
                        }
                        _ => Ok(String::new()),
                    }
                });
            match judged {
                Ok(note) => notes.push((rows.end, note)),
                Err(error) => self.pass.diagnostics.push(Diagnostic { calls, ..*error }),
            }
            if timer.is_spent() {
                break;
            }
        }
        self.pass.output.notes.extend(notes);
    }

    fn resolve_bound(&mut self, stretch: &mut Stretch) {
        let Claim::Cycles { bound, .. } = &mut stretch.claim else { return };
        let Bound::Later(text, scope) = bound else { return };
        (self.cursor, self.pass.scope) = (Cursor { span: stretch.span, text_address: None }, *scope);
        self.missing.clear();
        match self.sole_value(text) {
            Ok(value) if value.is_known => *bound = Bound::Known(value.number),
            Ok(_) => {
                let error = match self.missing.first() {
                    Some(&used) => self.undefined(used),
                    None => self.error("undefined", "", "this count has no value"),
                };
                self.pass.diagnostics.push(Diagnostic { calls: stretch.calls.clone(), ..error });
            }
            Err(_) => {}
        }
    }
}

/// Those that make bytes, or if none does, those that reserve them. Padding that brings the stretch to its
/// place is not part of it.
fn rows_that_count(rows: &[Row]) -> Vec<&Row> {
    let has_bytes = rows.iter().any(|row| !row.bytes.is_empty());
    let counted = rows.iter().filter(|row| if has_bytes { !row.bytes.is_empty() } else { row.length > 0 });
    counted.skip_while(|row| row.content == Content::Padding).collect()
}

fn same_page(rows: &[&Row], span: Span) -> Result<String, Box<Diagnostic>> {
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
            "move them {} bytes back or {} on, as `align 256` would",
            (end & 0xff) + 1,
            0x100 - (start & 0xff)
        ),
        _ => "they span more than a page".into(),
    };
    Err(error.help(help).related(stray.site, "the page ends here").into())
}

/// `<=` holds for every path. `==` holds for the turns of a loop if the stretch is one, since the way out is
/// always a cycle shorter; else for the paths that reach the end; and if none does, for those that leave.
fn judge_cycles(timing: &Timing, is_exact: bool, bound: i64, span: Span) -> Result<String, Box<Diagnostic>> {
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
