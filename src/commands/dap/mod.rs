//! `beamrace dap`: the debugger behind the Debug Adapter Protocol.

mod adapter;
mod breakpoints;
mod console;
mod inspection;
mod launch;
mod memory;
mod wire;

use std::ops::ControlFlow;
use std::sync::mpsc::{self, TryRecvError};

use adapter::Adapter;

use crate::report::Verdict;

#[derive(clap::Args)]
#[command(after_help = "Example: have the editor start `beamrace dap`, and launch with\n  \
    {\"target\": \"my-game\", \"input\": \"slip.replay\", \"args\": [\"-D\", \"LIVES=9\"]}")]
pub(crate) struct Arguments {}

pub(crate) fn execute() -> Verdict {
    // Requests are read on the side, so that `pause` is heard while the machine runs.
    let (sender, requests) = mpsc::sync_channel(1);
    std::thread::spawn(move || {
        let mut input = std::io::stdin().lock();
        while wire::read(&mut input).is_some_and(|message| sender.send(message).is_ok()) {}
    });
    let mut adapter = Adapter::default();
    loop {
        let message = if adapter.work() { requests.try_recv() } else { requests.recv().map_err(Into::into) };
        let flow = match message {
            Ok(message) => adapter.answer(message),
            Err(TryRecvError::Empty) => ControlFlow::Continue(()),
            Err(TryRecvError::Disconnected) => ControlFlow::Break(()),
        };
        if flow.is_break() {
            return Verdict::Well;
        }
    }
}
