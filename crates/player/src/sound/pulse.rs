//! Sound through a PulseAudio or PipeWire server, which needs no C library.

use std::sync::{Arc, Mutex};

use beamrace_machine::Sound;
use pulseaudio::protocol::stream::{BufferAttr, StreamFlags};
use pulseaudio::protocol::{ChannelMap, DEFAULT_SINK, PlaybackStreamParams, SampleFormat, SampleSpec};
use pulseaudio::{AsPlaybackSource, Client, ClientError, PlaybackStream};

use super::Queue;

const SAMPLE_BYTES: u32 = 4;
/// What the server is asked to hold: 30 ms.
const SERVER_BYTES: u32 = SAMPLE_BYTES * Sound::RATE * 30 / 1000;

pub(super) type Stream = (PlaybackStream, Client);

pub(super) fn open(queue: Arc<Mutex<Queue>>) -> Result<Stream, ClientError> {
    let client = Client::from_env(c"beamrace")?;
    let parameters = PlaybackStreamParams {
        sample_spec: SampleSpec { format: SampleFormat::Float32Le, channels: 1, sample_rate: Sound::RATE },
        channel_map: ChannelMap::mono(),
        sink_name: Some(DEFAULT_SINK.to_owned()),
        buffer_attr: BufferAttr { target_length: SERVER_BYTES, ..BufferAttr::default() },
        flags: StreamFlags { adjust_latency: true, ..StreamFlags::default() },
        ..PlaybackStreamParams::default()
    };
    let fill = move |bytes: &mut [u8]| {
        let Ok(mut queue) = queue.lock() else { return 0 };
        bytes.as_chunks_mut().0.fill_with(|| queue.next(Sound::RATE).to_le_bytes());
        bytes.len()
    };
    Ok((pollster::block_on(client.create_playback_stream(parameters, fill.as_playback_source()))?, client))
}
