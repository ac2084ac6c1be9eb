//! Sound output on Linux, through PulseAudio's protocol, which PipeWire speaks too.

use std::ffi::{CStr, CString};
use std::os::unix::net::UnixStream;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::time::Duration;
use std::{env, fs, thread};

use futures::channel::oneshot;
use futures::{FutureExt, executor, future};
use kira::backend::{Backend, Renderer};
use pulseaudio::protocol::{self, stream};
use pulseaudio::{AsPlaybackSource, Client, ClientError};

const SAMPLE_RATE: u32 = 48_000;
const CHANNELS: u8 = 2;
const FRAME_BYTES: usize = CHANNELS as usize * size_of::<f32>();
/// Short enough for a jump to sound at once, and long enough to outlast a busy moment.
const LATENCY_MILLIS: u32 = 40;
const COOKIE_BYTES: usize = 256;
/// How long a server may take to answer, before it counts as gone.
const PATIENCE: Duration = Duration::from_secs(5);
const RETRY_MILLIS: u32 = 250;

/// Plays the mix for as long as it lives, through whichever server is there at the time.
pub(super) struct Pulse {
    /// The server shows this in its mixer, and remembers the volume by it.
    name: CString,
    _alive: Option<oneshot::Sender<()>>,
}

impl Backend for Pulse {
    type Settings = String;
    type Error = ClientError;

    fn setup(name: String, _internal_buffer_size: usize) -> Result<(Self, u32), ClientError> {
        let name = CString::new(name.replace(char::is_control, " ")).unwrap_or_default();
        Ok((Self { name, _alive: None }, SAMPLE_RATE))
    }

    fn start(&mut self, renderer: Renderer) -> Result<(), ClientError> {
        let sockets = sockets(|name| env::var(name).ok());
        if sockets.is_empty() {
            return Err(ClientError::ServerUnavailable);
        }
        let (alive, mut dropped) = oneshot::channel();
        let (name, mix) = (self.name.clone(), Mix(Arc::new(Mutex::new(renderer))));
        thread::Builder::new().name("sound".into()).spawn(move || {
            while dropped.try_recv().is_ok() {
                // The first that answers plays until it goes away.
                _ = (sockets.iter()).any(|it| play(it, &name, mix.clone(), &mut dropped).is_ok());
                // Time passes unheard, or all that was missed would sound at once.
                mix.render(frames_in(RETRY_MILLIS), &mut Vec::new());
                thread::sleep(Duration::from_millis(RETRY_MILLIS.into()));
            }
        })?;
        self._alive = Some(alive);
        Ok(())
    }
}

/// The game's sound, which outlives any one connection.
#[derive(Clone)]
struct Mix(Arc<Mutex<Renderer>>);

impl Mix {
    fn render(&self, frames: usize, samples: &mut Vec<f32>) {
        samples.resize(frames * usize::from(CHANNELS), 0.0);
        if let Ok(mut renderer) = self.0.lock() {
            renderer.on_start_processing();
            renderer.process(samples, CHANNELS.into());
        }
    }
}

/// Where a local server may listen, in the order that PulseAudio's own clients try.
fn sockets(variable: impl Fn(&str) -> Option<String>) -> Vec<PathBuf> {
    let servers = variable("PULSE_SERVER").unwrap_or_default();
    let named = servers.split_whitespace().map(|address| {
        let address = address.split_once('}').map_or(address, |(_machine, it)| it);
        PathBuf::from(address.trim_start_matches("unix:"))
    });
    let under = |name, socket| Some(Path::new(&variable(name)?).join(socket));
    let all = named
        .chain(under("PULSE_RUNTIME_PATH", "native"))
        .chain(under("XDG_RUNTIME_DIR", "pulse/native"));
    all.filter(|path| path.is_absolute()).collect()
}

/// Returns once the server has gone, or the game's speakers are `dropped`.
fn play(
    socket: &Path,
    name: &CStr,
    mix: Mix,
    dropped: &mut oneshot::Receiver<()>,
) -> Result<(), ClientError> {
    let socket = UnixStream::connect(socket)?;
    socket.set_read_timeout(Some(PATIENCE))?;
    // A user may have no cookie, yet even a server that checks none insists on its length.
    let cookie = pulseaudio::cookie_path_from_env().and_then(|path| fs::read(path).ok());
    let mut cookie = cookie.unwrap_or_default();
    cookie.resize(COOKIE_BYTES, 0);
    let client = Client::new_unix(name, socket, Some(cookie))?;

    let mut samples = Vec::new();
    let fill = move |bytes: &mut [u8]| {
        mix.render(bytes.len() / FRAME_BYTES, &mut samples);
        for (slot, sample) in bytes.as_chunks_mut().0.iter_mut().zip(&samples) {
            *slot = sample.to_le_bytes();
        }
        size_of_val(&samples[..])
    };
    executor::block_on(async {
        let stream = client.create_playback_stream(stream_params(name), fill.as_playback_source());
        let stream = stream.await?;
        // The mix has no end, so only a lost connection ends the source.
        future::select(stream.source_eof().boxed_local(), dropped).await;
        Ok(())
    })
}

fn frames_in(millis: u32) -> usize {
    (SAMPLE_RATE / 1000 * millis) as usize
}

/// They give no volume, so the server uses the one that the player last chose.
fn stream_params(name: &CStr) -> protocol::PlaybackStreamParams {
    let mut props = protocol::Props::new();
    props.set(protocol::Prop::MediaName, name);
    protocol::PlaybackStreamParams {
        sample_spec: protocol::SampleSpec {
            format: protocol::SampleFormat::Float32Le,
            channels: CHANNELS,
            sample_rate: SAMPLE_RATE,
        },
        channel_map: protocol::ChannelMap::stereo(),
        props,
        buffer_attr: stream::BufferAttr {
            target_length: (frames_in(LATENCY_MILLIS) * FRAME_BYTES) as u32,
            ..Default::default()
        },
        flags: stream::StreamFlags {
            adjust_latency: true,
            ..Default::default()
        },
        ..Default::default()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_server_is_sought_where_its_own_clients_seek_it() {
        let found = sockets(|name| {
            Some(String::from(match name {
                "PULSE_SERVER" => "{0a1b}unix:/a tcp:elsewhere /b",
                "PULSE_RUNTIME_PATH" => "/c",
                _ => "/d",
            }))
        });
        let expected = ["/a", "/b", "/c/native", "/d/pulse/native"];
        assert_eq!(found, expected.map(PathBuf::from));
    }
}
