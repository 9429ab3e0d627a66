//! The editor's breakpoints. It may set them before there is a program, and they outlast each build.

use std::collections::BTreeMap;

use beamrace_lab::debugger::{Debugger, Site};
use beamrace_lab::{Error, Place, Result, System};
use beamrace_machine::rules;
use serde_json::{Value, json};

use super::adapter::{Adapter, not_launched};
use super::inspection::REGISTERS;
use super::memory::address_in;
use super::wire::Fields;

/// Each request replaces all of one group.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Group {
    File(String),
    Functions,
    Instructions,
    Data,
}

struct Wish {
    id: u32,
    site: Result<Site>,
    condition: Option<String>,
    /// The debugger's id for it and where it came to lie, or why it has none.
    planted: Result<(u32, Site)>,
}

#[derive(Default)]
pub(super) struct Asked {
    groups: BTreeMap<Group, Vec<Wish>>,
    count: u32,
    /// With none, every rule stops it.
    rules: Option<Vec<String>>,
}

/// The editor asks before it says which machine, so these are the rules of all.
pub(super) fn rule_filters() -> Value {
    let own = System::ALL.iter().flat_map(|system| system.description().rules);
    let all: BTreeMap<_, _> = rules::COMMON.iter().chain(own).map(|rule| (rule.name, rule.why)).collect();
    all.into_iter()
        .map(|(name, why)| json!({ "filter": name, "label": name, "description": why, "default": true }))
        .collect()
}

impl Asked {
    pub(super) fn by_engine_id(&self, wanted: u32) -> Option<(u32, &Site)> {
        self.groups.values().flatten().find_map(|wish| match &wish.planted {
            Ok((id, site)) if *id == wanted => Some((wish.id, site)),
            _ => None,
        })
    }
}

impl Wish {
    fn plant(&mut self, debugger: Option<&mut Debugger>) {
        self.planted = self.site.clone().and_then(|site| {
            let added = debugger
                .ok_or_else(|| Error::new("no program is being debugged"))?
                .add_breakpoint(site, self.condition.as_deref())?;
            Ok((added.id, added.site.clone()))
        });
    }

    fn report(&self, line_shortfall: u32) -> Value {
        match &self.planted {
            Ok((_, Site::Line(place))) => {
                json!({ "id": self.id, "verified": true, "line": place.line - line_shortfall })
            }
            Ok(_) => json!({ "id": self.id, "verified": true }),
            Err(error) => json!({ "id": self.id, "verified": false, "message": error.to_string() }),
        }
    }
}

impl Adapter {
    /// For a debugger that has just been made.
    pub(super) fn plant_breakpoints(&mut self) {
        let is_armed = self.is_armed();
        if let Some(debugger) = &mut self.debugger {
            while let Some(inherited) = debugger.breakpoints().first() {
                debugger.remove_breakpoint(inherited.id);
            }
        }
        for wish in self.asked.groups.values_mut().flatten() {
            wish.plant(self.debugger.as_mut().filter(|_| is_armed));
            self.outbox.event(
                "breakpoint",
                json!({ "reason": "changed", "breakpoint": wish.report(self.line_shortfall) }),
            );
        }
        self.plant_rules();
    }

    fn is_armed(&self) -> bool {
        self.launch.as_ref().is_some_and(|launch| !launch.is_unarmed)
    }

    fn plant_rules(&mut self) {
        let (is_armed, Some(debugger)) = (self.is_armed(), &mut self.debugger) else { return };
        for (rule, _) in debugger.rules().to_vec() {
            let is_asked =
                self.asked.rules.as_ref().is_none_or(|names| names.iter().any(|name| name == rule.name));
            debugger.stop_on_rule(rule.name, is_armed && is_asked);
        }
    }

    pub(super) fn set_rules(&mut self, arguments: &Fields) -> Result<()> {
        self.asked.rules = Some(arguments.need("filters")?);
        self.plant_rules();
        Ok(())
    }

    /// `site_of` fails for a malformed request, and gives an error within for a breakpoint that cannot be.
    fn replace(
        &mut self,
        group: Group,
        wanted: &[Fields],
        site_of: impl Fn(&Fields) -> Result<Result<Site>>,
    ) -> Result<Value> {
        let wanted: Vec<_> =
            wanted.iter().map(|it| Ok((site_of(it)?, it.get("condition")?))).collect::<Result<_>>()?;
        let is_armed = self.is_armed();
        let wishes = self.asked.groups.entry(group).or_default();
        for (id, _) in wishes.drain(..).flat_map(|wish| wish.planted) {
            self.debugger.iter_mut().for_each(|debugger| debugger.remove_breakpoint(id));
        }
        for (site, condition) in wanted {
            self.asked.count += 1;
            let mut wish = Wish { id: self.asked.count, site, condition, planted: Err(not_launched()) };
            wish.plant(self.debugger.as_mut().filter(|_| is_armed));
            wishes.push(wish);
        }
        Ok(
            json!({ "breakpoints": wishes.iter().map(|wish| wish.report(self.line_shortfall)).collect::<Value>() }),
        )
    }

    pub(super) fn set_line_breakpoints(&mut self, arguments: &Fields) -> Result<Value> {
        let (file, shortfall) = (self.file_in(&arguments.need("source")?)?, self.line_shortfall);
        let lines =
            arguments.or_default::<Vec<u32>>("lines")?.into_iter().map(|line| json!({ "line": line }));
        let plain = serde_json::from_value(lines.collect()).map_err(Error::new)?;
        self.replace(
            Group::File(file.clone()),
            &arguments.get::<Vec<_>>("breakpoints")?.unwrap_or(plain),
            |it| {
                Ok(Ok(Site::Line(Place {
                    file: file.clone(),
                    line: it.need::<u32>("line")?.saturating_add(shortfall),
                })))
            },
        )
    }

    /// The name may be anything that the window's field takes, such as `beam 40`.
    pub(super) fn set_function_breakpoints(&mut self, arguments: &Fields) -> Result<Value> {
        self.replace(Group::Functions, &arguments.need::<Vec<_>>("breakpoints")?, |it| {
            Ok(match Site::parse(&it.need::<String>("name")?) {
                Ok((_, Some(_))) => {
                    Err(Error::new("give the condition as the breakpoint's own, and not in its name"))
                }
                parsed => parsed.map(|(site, _)| site),
            })
        })
    }

    pub(super) fn set_instruction_breakpoints(&mut self, arguments: &Fields) -> Result<Value> {
        self.replace(Group::Instructions, &arguments.need::<Vec<_>>("breakpoints")?, |it| {
            let offset = i64::from(it.or_default::<i32>("offset")?);
            let address = address_in(&it.need::<String>("instructionReference")?);
            Ok(address.map(|address| Site::Code(format!("{:#x}", (i64::from(address) + offset).max(0)))))
        })
    }

    pub(super) fn set_data_breakpoints(&mut self, arguments: &Fields) -> Result<Value> {
        self.replace(Group::Data, &arguments.need::<Vec<_>>("breakpoints")?, |it| {
            let verb = match it.or_default::<String>("accessType")?.as_str() {
                "read" => "read",
                "readWrite" => "access",
                _ => "write",
            };
            Ok(Site::parse(&format!("{verb} {}", it.need::<String>("dataId")?)).map(|(site, _)| site))
        })
    }

    /// An id is an address as it was written, and with more than one word their number.
    pub(super) fn data_breakpoint_info(&self, arguments: &Fields) -> Result<Value> {
        let (debugger, name) = (self.debugger()?, arguments.need::<String>("name")?);
        let words = arguments
            .or_default::<u32>("bytes")?
            .div_ceil(debugger.session().description().word_bits.div_ceil(8));
        let address = match arguments.get("variablesReference")? {
            Some(REGISTERS) => Err(Error::new("only memory and the chips' registers can be watched")),
            _ => debugger.address_of(&name),
        };
        let id = if words > 1 { format!("{name} {words}") } else { name };
        Ok(match address {
            Ok(_) => {
                json!({ "dataId": id, "description": id, "accessTypes": ["read", "write", "readWrite"], "canPersist": true })
            }
            Err(error) => json!({ "dataId": null, "description": error.to_string() }),
        })
    }
}
