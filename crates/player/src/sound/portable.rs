//! Sound through cpal.

use std::error::Error;
use std::sync::{Arc, Mutex};

pub(super) use cpal::Stream;
use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};

use super::Queue;

pub(super) fn open(queue: Arc<Mutex<Queue>>) -> Result<Stream, Box<dyn Error>> {
    let device = cpal::default_host().default_output_device().ok_or("there is no sound device")?;
    let config = device.default_output_config()?.config();
    let (channels, rate) = (usize::from(config.channels), config.sample_rate);
    let fill = move |samples: &mut [f32], _: &cpal::OutputCallbackInfo| {
        if let Ok(mut queue) = queue.lock() {
            samples.chunks_mut(channels).for_each(|all_channels| all_channels.fill(queue.next(rate)));
        }
    };
    // A device that goes away leaves the game playing silently.
    let stream = device.build_output_stream(config, fill, |_| {}, None)?;
    stream.play()?;
    Ok(stream)
}
