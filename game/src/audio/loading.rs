//! Opens a piece of music without holding up a frame.

pub(super) use self::platform::Loading;

#[cfg(not(target_arch = "wasm32"))]
mod platform {
    use std::path::Path;
    use std::sync::Arc;

    use jumpline_level::Error;
    use jumpline_level::files::Files;

    use crate::audio::music::{Data, open};
    use crate::task::Task;

    pub(in crate::audio) struct Loading(Task<Result<Data, Error>>);

    impl Loading {
        pub(in crate::audio) fn start(files: &Arc<dyn Files>, path: &Path) -> Self {
            let (files, path) = (files.clone(), path.to_owned());
            Self(Task::start(move || open(&*files, &path)))
        }

        /// Call this once a frame. It returns whether `finish` has nothing left to wait for.
        pub(in crate::audio) fn advance(&mut self) -> bool {
            self.0.is_done()
        }

        pub(in crate::audio) fn finish(self, _: &dyn Files, _: &Path) -> Result<Data, Error> {
            self.0.finish()
        }
    }
}

/// A page has no threads, but the browser decodes on one of its own.
#[cfg(target_arch = "wasm32")]
mod platform {
    use std::cell::OnceCell;
    use std::path::Path;
    use std::rc::Rc;
    use std::sync::Arc;

    use jumpline_level::Error;
    use jumpline_level::files::Files;
    use kira::Frame;
    use wasm_bindgen::JsCast;
    use wasm_bindgen_futures::{JsFuture, spawn_local};
    use web_sys::js_sys::Uint8Array;
    use web_sys::{AudioBuffer, OfflineAudioContext};

    use crate::audio::music::{Data, open};

    const SAMPLE_RATE: u32 = 44_100;
    const SAMPLES_PER_FRAME: usize = 1 << 16;

    pub(in crate::audio) struct Loading {
        /// The browser's answer, which is None if it cannot decode the file.
        decoded: Rc<OnceCell<Option<AudioBuffer>>>,
        frames: Vec<Frame>,
    }

    impl Loading {
        pub(in crate::audio) fn start(files: &Arc<dyn Files>, path: &Path) -> Self {
            let (decoded, bytes) = (Rc::new(OnceCell::new()), files.read(path).ok());
            let answer = decoded.clone();
            spawn_local(async move { _ = answer.set(decode(bytes).await) });
            let frames = Vec::new();
            Self { decoded, frames }
        }

        /// Call this once a frame. It returns whether `finish` has nothing left to wait for.
        pub(in crate::audio) fn advance(&mut self) -> bool {
            let Some(Some(buffer)) = self.decoded.get() else {
                return self.decoded.get().is_some();
            };
            let start = self.frames.len();
            let missing = buffer.length() as usize - start;
            self.frames.reserve_exact(missing);
            let [left, right] = [0, buffer.number_of_channels().min(2) - 1].map(|channel| {
                let mut samples = vec![0.0; missing.min(SAMPLES_PER_FRAME)];
                let (channel, start) = (channel as i32, start as u32);
                _ = buffer.copy_from_channel_with_start_in_channel(&mut samples, channel, start);
                samples
            });
            let pairs = left.into_iter().zip(right);
            (self.frames).extend(pairs.map(|(left, right)| Frame::new(left, right)));
            missing <= SAMPLES_PER_FRAME
        }

        /// What the browser cannot decode, our own decoder may, and otherwise says why not.
        pub(in crate::audio) fn finish(
            self,
            files: &dyn Files,
            path: &Path,
        ) -> Result<Data, Error> {
            if self.frames.is_empty() {
                return open(files, path);
            }
            Ok(Data {
                sample_rate: SAMPLE_RATE,
                frames: self.frames.into(),
                settings: Default::default(),
                slice: None,
            })
        }
    }

    async fn decode(bytes: Option<Vec<u8>>) -> Option<AudioBuffer> {
        let new = OfflineAudioContext::new_with_number_of_channels_and_length_and_sample_rate;
        let (context, bytes) = (
            new(2, 1, SAMPLE_RATE as f32).ok()?,
            Uint8Array::from(&*bytes?),
        );
        let promise = context.decode_audio_data(&bytes.buffer()).ok()?;
        Some(JsFuture::from(promise).await.ok()?.unchecked_into())
    }
}
