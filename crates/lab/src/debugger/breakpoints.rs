//! The breakpoints, watchpoints and rules that stop a run.

use beamrace_asm::Place;
use beamrace_machine::{Description, Event, Location, Rule, rules};
use similar::{DiffOp, TextDiff};

use super::{Debugger, Halt, Reason, Site, Trigger};
use crate::expression::Judge;
use crate::timeline::{Cells, Lookout, Spot};
use crate::{Error, Expression, Result, Session};

#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Breakpoint {
    pub id: u32,
    /// A line is the first with code from the one that was asked for.
    pub site: Site,
    pub condition: Option<String>,
    pub is_enabled: bool,
    /// Why it can stop nothing in this build.
    pub trouble: Option<Error>,
    /// Each with the line that its code came from, if that is in a bank.
    spots: Vec<(Spot, Option<Place>)>,
    test: Option<Expression>,
}

pub(super) struct Breakpoints {
    all: Vec<Breakpoint>,
    next_id: u32,
    rules: Vec<(&'static Rule, bool)>,
}

/// What an instruction does, as it would come between "this" and the thing.
pub(super) fn deed(event: Event, session: &Session) -> String {
    let word = |value| session.description().format_word(value);
    match event {
        Event::Write(access) | Event::PortWrite(access) => format!("writes {} to", word(access.value)),
        Event::Read(access) | Event::PortRead(access) => format!("reads {} from", word(access.value)),
        _ => "draws".into(),
    }
}

impl Breakpoints {
    pub(super) fn new(machine: &Description) -> Self {
        let rules = rules::COMMON.iter().chain(machine.rules).map(|&rule| (rule, true)).collect();
        Self { all: Vec::new(), next_id: 1, rules }
    }

    fn spots(&self) -> impl Iterator<Item = (&Breakpoint, &(Spot, Option<Place>))> {
        self.all.iter().filter(|it| it.is_enabled).flat_map(|it| it.spots.iter().map(move |spot| (it, spot)))
    }

    pub(super) fn lookout(&self) -> Lookout {
        let mut lookout = Lookout::default();
        self.arm(&mut lookout);
        lookout
    }

    pub(super) fn arm(&self, lookout: &mut Lookout) {
        lookout.spots = self.spots().map(|(_, (spot, _))| spot.clone()).collect();
        lookout.rules = self.rules.iter().filter(|(_, stops)| *stops).map(|(rule, _)| rule.name).collect();
    }

    /// Whether a hit on a lookout's spot is to stop the run. After an event, `session` is past the instruction.
    pub(super) fn confirm(
        &self,
        index: usize,
        event: Option<Event>,
        session: &mut Session,
        judge: &Judge,
    ) -> Option<Halt> {
        let (Breakpoint { id, site, test, .. }, (_, origin)) = self.spots().nth(index)?;
        // RAM may stand at a bank's address. It is that code only if it was assembled to run there.
        let here = session.next_location();
        if origin.is_some()
            && Location::unpack(here).image_offset.is_none()
            && session.program().debug_info.place(here) != origin.as_ref()
        {
            return None;
        }
        let account = match (
            test.as_ref().map(|test| judge.look_at(session, |engine| test.is_true(engine))),
            site,
            event,
        ) {
            (Some(Ok(false)), ..) => return None,
            (Some(Err(trouble)), ..) => trouble.to_string(),
            (_, Site::Memory { address, length: 1, .. }, Some(event)) => {
                format!("This {} {address}", deed(event, session))
            }
            (
                _,
                Site::Memory { .. },
                Some(
                    event @ (Event::Read(access)
                    | Event::Write(access)
                    | Event::PortRead(access)
                    | Event::PortWrite(access)),
                ),
            ) => {
                format!(
                    "This {} {}",
                    deed(event, session),
                    session.description().format_address(access.address)
                )
            }
            _ => format!("Breakpoint at {site}"),
        };
        Some(Halt::new(Reason::Breakpoint(*id), account))
    }
}

/// Where a line of one text is in another. One that was changed goes to what took its place.
fn follow_line(old: &str, new: &str, line: u32) -> u32 {
    let index = line.saturating_sub(1) as usize;
    let diff = TextDiff::from_lines(old, new);
    let moved = diff.ops().iter().map(DiffOp::as_tag_tuple).find(|(_, old, _)| old.contains(&index));
    moved.map_or(line, |(_, old, new)| {
        (new.start + (index - old.start).min(new.len().saturating_sub(1))) as u32 + 1
    })
}

impl Debugger {
    pub fn breakpoints(&self) -> &[Breakpoint] {
        &self.breakpoints.all
    }

    /// The condition is an expression. At a watchpoint it is tried after the instruction, and elsewhere before.
    pub fn add_breakpoint(&mut self, site: Site, condition: Option<&str>) -> Result<&Breakpoint> {
        let condition = condition.map(str::trim).filter(|text| !text.is_empty()).map(Into::into);
        let breakpoint = self.resolved(self.breakpoints.next_id, site, condition);
        if let Some(trouble) = breakpoint.trouble {
            return Err(trouble);
        }
        self.breakpoints.next_id += 1;
        self.change_breakpoints(|breakpoints| breakpoints.all.push(breakpoint));
        Ok(&self.breakpoints.all[self.breakpoints.all.len() - 1])
    }

    pub fn remove_breakpoint(&mut self, id: u32) {
        self.change_breakpoints(|breakpoints| breakpoints.all.retain(|it| it.id != id));
    }

    pub fn enable_breakpoint(&mut self, id: u32, is_enabled: bool) {
        self.change_breakpoints(|breakpoints| {
            breakpoints.all.iter_mut().filter(|it| it.id == id).for_each(|it| it.is_enabled = is_enabled);
        });
    }

    /// Each of the machine's rules, and whether breaking it stops a run.
    pub fn rules(&self) -> &[(&'static Rule, bool)] {
        &self.breakpoints.rules
    }

    pub fn stop_on_rule(&mut self, name: &str, stops: bool) {
        self.change_breakpoints(|breakpoints| {
            breakpoints
                .rules
                .iter_mut()
                .filter(|(rule, _)| rule.name == name)
                .for_each(|rule| rule.1 = stops);
        });
    }

    /// A journey that is under way heeds the change from here on.
    fn change_breakpoints(&mut self, change: impl FnOnce(&mut Breakpoints)) {
        change(&mut self.breakpoints);
        if let Some(lookout) = self.journey.as_mut().and_then(super::Journey::lookout_for_breakpoints) {
            self.breakpoints.arm(lookout);
        }
    }

    pub(super) fn inherit_breakpoints(&mut self, old: &Self) {
        for Breakpoint { id, site, condition, is_enabled, .. } in old.breakpoints().iter().cloned() {
            let site = match site {
                Site::Line(Place { file, line }) => {
                    let texts = old.code().text(&file).zip(self.code().text(&file));
                    Site::Line(Place {
                        line: texts.map_or(line, |(old, new)| follow_line(old, new, line)),
                        file,
                    })
                }
                other => other,
            };
            self.breakpoints.all.push(Breakpoint { is_enabled, ..self.resolved(id, site, condition) });
        }
        self.breakpoints.next_id = old.breakpoints.next_id;
        old.rules().iter().for_each(|(rule, stops)| self.stop_on_rule(rule.name, *stops));
    }

    fn resolved(&self, id: u32, mut site: Site, condition: Option<String>) -> Breakpoint {
        let test = condition.as_ref().map(|text| self.judge.compile(text, "the condition")).transpose();
        let (spots, test, trouble) = match (self.spots_of(&mut site), test) {
            (Ok(spots), Ok(test)) => (spots, test, None),
            (Err(trouble), _) | (_, Err(trouble)) => (Vec::new(), None, Some(trouble)),
        };
        Breakpoint { id, site, condition, is_enabled: true, trouble, spots, test }
    }

    fn spots_of(&self, site: &mut Site) -> Result<Vec<(Spot, Option<Place>)>> {
        let session = self.session();
        Ok(match site {
            Site::Line(place) => {
                *place = self.code().first_code_from(place)?;
                let starts = self.code().stretches(place).into_iter().map(|(start, _)| start);
                starts.map(|start| (Spot::Code(start), start.image_offset.map(|_| place.clone()))).collect()
            }
            Site::Code(name) => {
                let location = self.location_of(name)?;
                vec![(Spot::Code(location), self.code().place_in_image(location))]
            }
            Site::Beam { x, y } => vec![(self.beam_spot(*x, *y)?, None)],
            Site::Memory { trigger, address, length } => {
                let mut cells = Cells::new(session, self.address_of(address)?, *length);
                (cells.on_read, cells.on_write) = (*trigger != Trigger::Write, *trigger != Trigger::Read);
                vec![(Spot::Memory(cells), None)]
            }
        })
    }

    fn beam_spot(&self, x: Option<i32>, y: i32) -> Result<Spot> {
        let Some(scan) = self.session().scan() else {
            return x
                .map(|x| Spot::Beam(x, y))
                .ok_or_else(|| Error::new("a tube has no lines: write `beam X,Y`"));
        };
        let (across, x) = (scan.first_x..scan.first_x + scan.width as i32, x.unwrap_or(scan.first_x));
        let lines = self.session().lines_per_frame();
        if !across.contains(&x) {
            Err(Error::new(format!("the beam's x runs from {} to {}", across.start, across.end - 1)))
        } else if y < 0 || lines.is_some_and(|lines| y >= lines as i32) {
            Err(Error::new(format!("a frame has no line {y}")))
        } else {
            Ok(Spot::Beam(x, y))
        }
    }
}
