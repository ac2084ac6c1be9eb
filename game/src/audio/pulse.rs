//! Sound output on Linux, through PulseAudio's protocol, which PipeWire speaks too.

use std::os::unix::net::UnixStream;
use std::path::PathBuf;
use std::sync::mpsc;
use std::time::Duration;
use std::{env, fs, thread};

use kira::backend::{Backend, Renderer};
use pulseaudio::protocol::{self, stream};
use pulseaudio::{AsPlaybackSource, Client, ClientError, PlaybackStream};

const SAMPLE_RATE: u32 = 48_000;
const CHANNELS: u8 = 2;
const FRAME_BYTES: usize = CHANNELS as usize * size_of::<f32>();
/// Short enough for a jump to sound at once, and long enough to outlast a busy moment.
const LATENCY_MILLIS: u32 = 40;
const COOKIE_BYTES: usize = 256;
/// A server that hangs must not hang the game.
const PATIENCE: Duration = Duration::from_secs(5);

/// Plays the mix for as long as it lives.
pub(super) struct Pulse {
    _connection: Option<(Client, PlaybackStream)>,
}

impl Backend for Pulse {
    type Settings = ();
    type Error = ClientError;

    fn setup((): (), _internal_buffer_size: usize) -> Result<(Self, u32), ClientError> {
        Ok((Self { _connection: None }, SAMPLE_RATE))
    }

    fn start(&mut self, renderer: Renderer) -> Result<(), ClientError> {
        let (sender, answer) = mpsc::channel();
        thread::Builder::new().spawn(move || _ = sender.send(connect(renderer)))?;
        let answer = answer.recv_timeout(PATIENCE);
        self._connection = Some(answer.unwrap_or(Err(ClientError::ServerUnavailable))?);
        Ok(())
    }
}

fn connect(mut renderer: Renderer) -> Result<(Client, PlaybackStream), ClientError> {
    let mut samples = Vec::new();
    let fill = move |bytes: &mut [u8]| {
        let frames = bytes.len() / FRAME_BYTES;
        samples.resize(frames * usize::from(CHANNELS), 0.0);
        renderer.on_start_processing();
        renderer.process(&mut samples, CHANNELS.into());
        for (slot, sample) in bytes.as_chunks_mut().0.iter_mut().zip(&samples) {
            *slot = sample.to_le_bytes();
        }
        frames * FRAME_BYTES
    };
    let client = client()?;
    let stream = client.create_playback_stream(stream_params(), fill.as_playback_source());
    let stream = futures::executor::block_on(stream)?;
    Ok((client, stream))
}

fn client() -> Result<Client, ClientError> {
    // The library knows `PULSE_SERVER` only with `unix:` before the path.
    let bare_path = env::var_os("PULSE_SERVER").map(PathBuf::from);
    let socket = (bare_path.filter(|path| path.is_absolute()))
        .or_else(pulseaudio::socket_path_from_env)
        .ok_or(ClientError::ServerUnavailable)?;
    // A user may have no cookie, yet even a server that checks none insists on its length.
    let cookie = pulseaudio::cookie_path_from_env().and_then(|path| fs::read(path).ok());
    let mut cookie = cookie.unwrap_or_default();
    cookie.resize(COOKIE_BYTES, 0);
    Client::new_unix(c"Jumpline", UnixStream::connect(socket)?, Some(cookie))
}

fn stream_params() -> protocol::PlaybackStreamParams {
    protocol::PlaybackStreamParams {
        sample_spec: protocol::SampleSpec {
            format: protocol::SampleFormat::Float32Le,
            channels: CHANNELS,
            sample_rate: SAMPLE_RATE,
        },
        channel_map: protocol::ChannelMap::stereo(),
        cvolume: Some(protocol::ChannelVolume::norm(CHANNELS)),
        sink_name: Some(protocol::DEFAULT_SINK.to_owned()),
        buffer_attr: stream::BufferAttr {
            target_length: SAMPLE_RATE / 1000 * LATENCY_MILLIS * FRAME_BYTES as u32,
            ..Default::default()
        },
        flags: stream::StreamFlags {
            adjust_latency: true,
            ..Default::default()
        },
        ..Default::default()
    }
}
