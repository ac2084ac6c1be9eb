//! Music that is decoded as it plays, and starts again with no seam.
//!
//! kira loops by seeking, which leaves the Vorbis decoder to blend the last block into the first and
//! so makes a click. Here each time round has a new decoder.

use std::io::{self, Cursor};
use std::sync::Arc;

use kira::Frame;
use kira::sound::FromFileError;
use kira::sound::streaming::Decoder;
use symphonia::core::codecs::CodecParameters;
use symphonia::core::codecs::audio::AudioDecoder;
use symphonia::core::errors::Error as DecodeError;
use symphonia::core::formats::probe::Hint;
use symphonia::core::formats::{FormatReader, TrackType};
use symphonia::core::io::MediaSourceStream;
use symphonia::default::{get_codecs, get_probe};

/// A WAV or Ogg file, over and over.
pub(super) struct Looping {
    file: Arc<[u8]>,
    pass: Pass,
}

impl Looping {
    pub(super) fn new(file: Arc<[u8]>) -> Result<Self, FromFileError> {
        Pass::new(&file)?.next_frames()?.ok_or_else(empty)?;
        let pass = Pass::new(&file)?;
        Ok(Self { file, pass })
    }
}

impl Decoder for Looping {
    type Error = FromFileError;

    fn sample_rate(&self) -> u32 {
        self.pass.sample_rate
    }

    fn num_frames(&self) -> usize {
        usize::MAX
    }

    fn decode(&mut self) -> Result<Vec<Frame>, FromFileError> {
        // A file that is cut short or damaged loops as far as it goes.
        if let Ok(Some(frames)) = self.pass.next_frames() {
            return Ok(frames);
        }
        self.seek(0)?;
        self.pass.next_frames()?.ok_or_else(empty)
    }

    /// kira decodes onwards from the frame that this returns.
    fn seek(&mut self, _: usize) -> Result<usize, FromFileError> {
        self.pass = Pass::new(&self.file)?;
        Ok(0)
    }
}

/// One time through the file.
struct Pass {
    reader: Box<dyn FormatReader>,
    decoder: Box<dyn AudioDecoder>,
    track: u32,
    sample_rate: u32,
}

impl Pass {
    fn new(file: &Arc<[u8]>) -> Result<Self, FromFileError> {
        let source = Box::new(Cursor::new(file.clone()));
        let source = MediaSourceStream::new(source, Default::default());
        let hint = Hint::default();
        let reader = get_probe().probe(&hint, source, Default::default(), Default::default())?;
        let track = reader.default_track(TrackType::Audio);
        let track = track.ok_or(FromFileError::NoDefaultTrack)?;
        let Some(CodecParameters::Audio(codec)) = &track.codec_params else {
            return Err(FromFileError::NoDefaultTrack);
        };
        let sample_rate = codec.sample_rate.filter(|rate| *rate > 0);
        Ok(Self {
            decoder: get_codecs().make_audio_decoder(codec, &Default::default())?,
            track: track.id,
            sample_rate: sample_rate.ok_or(FromFileError::UnknownSampleRate)?,
            reader,
        })
    }

    /// At least one frame, or None at the end.
    fn next_frames(&mut self) -> Result<Option<Vec<Frame>>, FromFileError> {
        while let Some(packet) = self.reader.next_packet()? {
            if packet.track_id != self.track {
                continue;
            }
            let mut channels = Vec::<Vec<f32>>::new();
            match self.decoder.decode(&packet) {
                Ok(block) => block.copy_to_vecs_planar(&mut channels),
                Err(DecodeError::DecodeError(_)) => continue,
                Err(error) => return Err(error.into()),
            }
            let (left, right) = match &channels[..] {
                [mono] => (mono, mono),
                [left, right] => (left, right),
                _ => return Err(FromFileError::UnsupportedChannelConfiguration),
            };
            if !left.is_empty() {
                let pairs = left.iter().zip(right);
                return Ok(Some(pairs.map(|(l, r)| Frame::new(*l, *r)).collect()));
            }
        }
        Ok(None)
    }
}

fn empty() -> FromFileError {
    io::Error::other("it is empty").into()
}

#[cfg(test)]
mod tests {
    use std::f32::consts::TAU;

    use super::*;

    /// Fifty whole waves of 200 Hz at half of full scale, in 44,100 Hz Ogg Vorbis.
    const HUM: &[u8] = include_bytes!("hum.ogg");

    #[test]
    fn a_seamless_ogg_stays_one_wave_from_loop_to_loop() {
        let mut music = Looping::new(HUM.into()).unwrap();
        let frames = std::iter::repeat_with(|| music.decode().unwrap()).flatten();
        for (index, frame) in frames.take(44_100).enumerate() {
            let wave = 0.5 * (TAU * 200.0 * index as f32 / 44_100.0).sin();
            assert!((frame.left - wave).abs() < 0.03, "frame {index}");
        }
    }

    #[test]
    fn a_file_that_is_cut_short_is_refused_or_plays_on() {
        let whole = include_bytes!("../../../assets/music/day.ogg");
        let lengths = [0, 100, 3000, 12_000];
        let opened = lengths.map(|length| Looping::new(whole[..length].into()).ok());
        assert!(opened[0].is_none() && opened[3].is_some());
        for mut music in opened.into_iter().flatten() {
            assert!((0..300).all(|_| !music.decode().unwrap().is_empty()));
        }
    }
}
