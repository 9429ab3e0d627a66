//! Sound through a PulseAudio or PipeWire server, which needs no C library.

use std::os::unix::net::UnixStream;
use std::sync::{Arc, Mutex};

use beamrace_machine::Sound;
use pulseaudio::protocol::stream::{BufferAttr, StreamFlags};
use pulseaudio::protocol::{ChannelMap, DEFAULT_SINK, PlaybackStreamParams, SampleFormat, SampleSpec};
use pulseaudio::{AsPlaybackSource, Client, ClientError, PlaybackStream};

use super::Queue;

const COOKIE_BYTES: usize = 256;
const SAMPLE_BYTES: u32 = 4;
/// What the server is asked to hold: 30 ms.
const SERVER_BYTES: u32 = SAMPLE_BYTES * Sound::RATE * 30 / 1000;

pub(super) type Stream = (PlaybackStream, Client);

pub(super) fn open(queue: Arc<Mutex<Queue>>) -> Result<Stream, ClientError> {
    let socket =
        UnixStream::connect(pulseaudio::socket_path_from_env().ok_or(ClientError::ServerUnavailable)?)?;
    // A server lets its own user in whatever the cookie says, but hangs up if there is none of the right size.
    let cookie = pulseaudio::cookie_path_from_env().and_then(|path| std::fs::read(path).ok());
    let client = Client::new_unix(c"beamrace", socket, Some(cookie.unwrap_or(vec![0; COOKIE_BYTES])))?;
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
