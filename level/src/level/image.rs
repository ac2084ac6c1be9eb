//! Pictures that a map or a tileset names.

use std::borrow::Cow;
use std::fmt;
use std::io::Cursor;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, OnceLock};

use image::{ImageFormat, ImageReader, RgbaImage};

use crate::Error;
#[cfg(not(target_arch = "wasm32"))]
use crate::aseprite::{Aseprite, is_aseprite};
use crate::document::Color;
use crate::files::Files;

/// The longest side of an image, in pixels.
pub const MAX_IMAGE_SIDE: u32 = 32_768;
/// The most pixels in an image.
pub const MAX_IMAGE_PIXELS: u64 = 8192 * 8192;

/// An image file, decoded when its pixels are first needed. Clones share everything.
#[derive(Clone)]
pub struct Image(Arc<Inner>);

struct Inner {
    id: u64,
    path: PathBuf,
    key: Option<Color>,
    is_embedded: bool,
    content: Option<Arc<Content>>,
    error: Option<Error>,
}

struct Content {
    bytes: Vec<u8>,
    size: [u32; 2],
    pixels: OnceLock<Option<RgbaImage>>,
    /// How decoding went, once it has been tried.
    verdict: OnceLock<Result<(), Error>>,
}

impl Image {
    /// Reads the file's header. If that fails, the image is missing and [`error`](Self::error) says why.
    pub fn load(files: &Arc<dyn Files>, path: &Path) -> Self {
        Self::load_keyed(&**files, path, None)
    }

    /// As [`load`](Self::load), with pixels of the colour `key` made transparent.
    pub(super) fn load_keyed(files: &dyn Files, path: &Path, key: Option<Color>) -> Self {
        Self::new(files.read(path), path, key, false)
    }

    /// An image that a map or a tileset holds. `name` is what messages call it.
    pub(super) fn embedded(bytes: &[u8], name: &Path, key: Option<Color>) -> Self {
        Self::new(Ok(bytes.into()), name, key, true)
    }

    fn new(
        bytes: Result<Vec<u8>, Error>,
        path: &Path,
        key: Option<Color>,
        is_embedded: bool,
    ) -> Self {
        static NEXT_ID: AtomicU64 = AtomicU64::new(0);
        let content = bytes.and_then(|bytes| {
            Ok(Arc::new(Content {
                size: checked_size(&bytes).map_err(|cause| Error::new(path, cause))?,
                bytes,
                pixels: OnceLock::new(),
                verdict: OnceLock::new(),
            }))
        });
        Self(Arc::new(Inner {
            id: NEXT_ID.fetch_add(1, Ordering::Relaxed),
            path: path.to_owned(),
            key,
            is_embedded,
            error: content.as_ref().err().cloned(),
            content: content.ok(),
        }))
    }

    /// The file as it is now or, while that cannot be read, these pixels and the reason.
    pub(super) fn reloaded(&self, files: &dyn Files) -> Self {
        let fresh = Self::load_keyed(files, self.path(), self.0.key);
        if fresh.decoded().is_some() || self.is_missing() {
            return fresh;
        }
        Self(Arc::new(Inner {
            path: self.0.path.clone(),
            content: self.0.content.clone(),
            error: fresh.error().cloned(),
            ..*self.0
        }))
    }

    pub(super) fn is_same(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }

    /// A number that no other pixels in this process have, to key a texture on.
    pub fn id(&self) -> u64 {
        self.0.id
    }

    /// The file.
    pub fn path(&self) -> &Path {
        &self.0.path
    }

    /// Whether a map or a tileset holds it, so that its [`path`](Self::path) is only a name.
    pub fn is_embedded(&self) -> bool {
        self.0.is_embedded
    }

    /// The colour that stands for transparency.
    pub fn key(&self) -> Option<Color> {
        self.0.key
    }

    /// The width and height, or zeros if it is missing.
    pub fn size(&self) -> [u32; 2] {
        self.0
            .content
            .as_ref()
            .map_or([0; 2], |content| content.size)
    }

    /// Whether the file is absent, or is no image that can be read.
    pub fn is_missing(&self) -> bool {
        self.0.content.is_none()
    }

    /// Why the file could not be read the last time that was tried.
    pub fn error(&self) -> Option<&Error> {
        let decoding = || self.0.content.as_ref()?.verdict.get()?.as_ref().err();
        self.0.error.as_ref().or_else(decoding)
    }

    /// The pixels, with straight alpha and the colour key applied.
    pub fn pixels(&self) -> Option<&RgbaImage> {
        let content = self.0.content.as_ref()?;
        content.pixels.get_or_init(|| self.decode()).as_ref()
    }

    /// As [`pixels`](Self::pixels), but they are not kept, so their memory goes with the caller's.
    pub fn decoded(&self) -> Option<Cow<'_, RgbaImage>> {
        match self.0.content.as_ref()?.pixels.get() {
            Some(kept) => kept.as_ref().map(Cow::Borrowed),
            None => self.decode().map(Cow::Owned),
        }
    }

    /// Whether it decodes. If that has never been tried, this asks for its [`pixels`](Self::pixels).
    pub fn can_be_drawn(&self) -> bool {
        let verdict = self.0.content.as_ref().and_then(|it| it.verdict.get());
        verdict.map_or_else(|| self.pixels().is_some(), Result::is_ok)
    }

    fn decode(&self) -> Option<RgbaImage> {
        let content = self.0.content.as_ref()?;
        if content.verdict.get().is_some_and(Result::is_err) {
            return None;
        }
        let pixels = decode(&content.bytes, self.0.key).map_err(|e| Error::new(self.path(), e));
        (content.verdict).get_or_init(|| pixels.as_ref().map(drop).map_err(Error::clone));
        pixels.ok()
    }
}

impl fmt::Debug for Image {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Image({:?}, {:?})", self.path(), self.size())
    }
}

fn checked_size(bytes: &[u8]) -> Result<[u32; 2], String> {
    #[cfg(not(target_arch = "wasm32"))]
    if is_aseprite(bytes) {
        return Ok(Aseprite::parse(bytes)?.size());
    }
    let format = image::guess_format(bytes).ok();
    let format = format.filter(ImageFormat::reading_enabled);
    let format = format.ok_or("this is not a PNG, JPEG, GIF, BMP or WebP image")?;
    let mut reader = ImageReader::with_format(Cursor::new(bytes), format);
    reader.no_limits();
    let (width, height) = reader
        .into_dimensions()
        .map_err(|error| error.to_string())?;
    if width.max(height) > MAX_IMAGE_SIDE || u64::from(width) * u64::from(height) > MAX_IMAGE_PIXELS
    {
        return Err(format!(
            "the image size of {width}x{height} is over the limit of {MAX_IMAGE_SIDE} px a side \
             and {MAX_IMAGE_PIXELS} pixels in all"
        ));
    }
    // Decoding waits until the image is drawn, but the commonest damage shows without it.
    let end: &[u8] = match format {
        ImageFormat::Png => b"IEND",
        ImageFormat::Jpeg => b"\xff\xd9",
        _ => return Ok([width, height]),
    };
    if !bytes.windows(end.len()).rev().any(|window| window == end) {
        return Err("the image is cut short".into());
    }
    Ok([width, height])
}

fn unkeyed(bytes: &[u8]) -> Result<RgbaImage, String> {
    // An export packs an Aseprite file as a PNG, so the web has no need to read one.
    #[cfg(not(target_arch = "wasm32"))]
    if is_aseprite(bytes) {
        return Aseprite::parse(bytes)?.picture();
    }
    let image = image::load_from_memory(bytes).map_err(|error| error.to_string())?;
    Ok(image.into_rgba8())
}

fn decode(bytes: &[u8], key: Option<Color>) -> Result<RgbaImage, String> {
    let mut pixels = unkeyed(bytes)?;
    if let Some(key) = key {
        let key = [key.red, key.green, key.blue];
        for pixel in pixels.pixels_mut().filter(|pixel| pixel.0[..3] == key) {
            pixel.0 = [0; 4];
        }
    }
    Ok(pixels)
}
