//! From a file's bytes to just the cels that show, each known to be safe to draw.

use std::collections::BTreeMap;

use aseprite_loader::binary::blend_mode::BlendMode;
use aseprite_loader::binary::chunk::{Chunk, parse_chunk};
use aseprite_loader::binary::chunks::cel::{CelChunk, CelContent};
use aseprite_loader::binary::chunks::layer::{LayerChunk, LayerType};
use aseprite_loader::binary::color_depth::ColorDepth;
use aseprite_loader::binary::file::File;
use aseprite_loader::binary::header::{Header, parse_header};
use aseprite_loader::binary::image::Image;
use aseprite_loader::binary::palette::create_palette;
use aseprite_loader::binary::raw_frame::RawFrame;
use aseprite_loader::loader::{AsepriteFile, Frame, FrameCel, Layer, Tag};

use super::{MAX_FRAMES, MAX_PIXELS};

const MAX_TAGS: usize = 256;
const MAX_CHUNKS: usize = 1 << 17;
/// A linked cel costs a few bytes in the file, and all its pixels to draw.
const MAX_DRAWN_PIXELS: u64 = 8 * MAX_PIXELS;
/// Deflate cannot make data smaller by more than this factor.
const BEST_COMPRESSION: u64 = 1032;
const CUT_SHORT: &str = "the Aseprite file is cut short";

const LAYERS_CELS_AND_TAGS: [u16; 3] = [0x2004, 0x2005, 0x2018];
const PALETTES: [u16; 3] = [0x0004, 0x0011, 0x2019];
const VISIBLE: u16 = 0x01;
const REFERENCE: u16 = 0x40;
/// The header's flags that say whether layers, and groups, have an opacity.
const LAYER_OPACITY: u32 = 1;
const GROUP_OPACITY: u32 = 2;

pub(super) fn read(bytes: &[u8]) -> Result<AsepriteFile<'_>, String> {
    let (body, header) = parse_header(bytes).map_err(|_| match bytes.len() {
        ..128 if super::is_aseprite(bytes) => CUT_SHORT,
        _ => "this is not an Aseprite file",
    })?;
    check_size([header.width, header.height])?;
    if !(1..=MAX_FRAMES).contains(&header.frames.into()) {
        let count = header.frames;
        return Err(format!(
            "it has {count} frames, and must have from 1 to {MAX_FRAMES}"
        ));
    }
    let raw = frames(body, &header)?;
    let palette =
        (header.color_depth == ColorDepth::Indexed).then(|| create_palette(&header, &raw));
    let palette = palette.transpose().map_err(|_| "its palette is damaged")?;
    let mut file = AsepriteFile {
        file: File {
            header,
            palette,
            layers: Vec::new(),
            frames: Vec::new(),
            tags: Vec::new(),
            slices: Vec::new(),
        },
        layers: Vec::new(),
        frames: Vec::new(),
        tags: tags(&raw)?,
        images: Vec::new(),
    };
    add_frames(&mut file, &raw)?;
    Ok(file)
}

fn check_size([width, height]: [u16; 2]) -> Result<u64, String> {
    match u64::from(width) * u64::from(height) {
        0 => Err("it has a picture with no width or no height".into()),
        pixels @ ..=MAX_PIXELS => Ok(pixels),
        _ => Err(format!(
            "the size of {width}x{height} is over the limit of {MAX_PIXELS} pixels for an Aseprite file"
        )),
    }
}

/// Splits off a frame or a chunk, which begins with its own length.
fn split(bytes: &[u8], least: usize) -> Option<(&[u8], &[u8])> {
    let length = u32::from_le_bytes(*bytes.first_chunk()?) as usize;
    bytes.split_at_checked(length).filter(|_| length >= least)
}

/// Only the chunks that make the picture are parsed.
fn frames<'a>(mut body: &'a [u8], header: &Header) -> Result<Vec<RawFrame<'a>>, String> {
    let word = |bytes: &[u8], at: usize| u16::from_le_bytes([bytes[at], bytes[at + 1]]);
    let is_indexed = header.color_depth == ColorDepth::Indexed;
    let (mut frames, mut count) = (Vec::new(), 0);
    for number in 1..=header.frames {
        let damaged = || format!("frame {number} of the Aseprite file is damaged");
        let frame;
        (frame, body) = split(body, 16).ok_or(CUT_SHORT)?;
        if word(frame, 4) != 0xf1fa {
            return Err(damaged());
        }
        let (mut rest, mut chunks) = (&frame[16..], Vec::new());
        while !rest.is_empty() {
            let chunk;
            (chunk, rest) = split(rest, 6).ok_or_else(damaged)?;
            let kind = word(chunk, 4);
            if LAYERS_CELS_AND_TAGS.contains(&kind) || is_indexed && PALETTES.contains(&kind) {
                chunks.push(parse_chunk(chunk).map_err(|_| damaged())?.1);
                count += 1;
            }
            if count > MAX_CHUNKS {
                return Err(format!(
                    "it is over the limit of {MAX_CHUNKS} layers and cels"
                ));
            }
        }
        let duration = word(frame, 8);
        frames.push(RawFrame { duration, chunks });
    }
    Ok(frames)
}

fn tags(frames: &[RawFrame<'_>]) -> Result<Vec<Tag>, String> {
    let mut tags = Vec::new();
    for chunk in frames.iter().flat_map(|frame| &frame.chunks) {
        let Chunk::Tags(chunk) = chunk else { continue };
        for tag in &chunk.tags {
            if usize::from(*tag.frames.end()) >= frames.len() {
                return Err(format!(
                    "its tag {:?} reaches past its last frame",
                    tag.name
                ));
            } else if tags.len() == MAX_TAGS {
                return Err(format!("it is over the limit of {MAX_TAGS} tags"));
            }
            tags.push(Tag {
                name: tag.name.to_owned(),
                range: tag.frames.clone(),
                direction: tag.animation_direction,
                repeat: None,
            });
        }
    }
    Ok(tags)
}

fn faded(opacity: u8, by: u8) -> u8 {
    ((u32::from(opacity) * u32::from(by) + 127) / 255) as u8
}

/// Each layer with its opacity, which is 0 if it or one of its groups is hidden.
fn layers<'r, 'a>(frames: &'r [RawFrame<'a>], flags: u32) -> Vec<(&'r LayerChunk<'a>, u8)> {
    let (mut layers, mut groups) = (Vec::new(), Vec::new());
    for chunk in frames.iter().flat_map(|frame| &frame.chunks) {
        let Chunk::Layer(layer) = chunk else { continue };
        let has_opacity = match layer.layer_type {
            LayerType::Group => flags & GROUP_OPACITY != 0,
            _ => flags & LAYER_OPACITY != 0,
        };
        let own = match layer.flags.bits() & (VISIBLE | REFERENCE) {
            VISIBLE if has_opacity => layer.opacity,
            VISIBLE => u8::MAX,
            _ => 0,
        };
        groups.truncate(layer.child_level.into());
        let opacity = faded(own, groups.last().copied().unwrap_or(u8::MAX));
        groups.push(opacity);
        layers.push((layer, opacity));
    }
    layers
}

/// The loader knows no opacity of a cel's own, so each cel gets a layer to itself.
fn add_frames<'a>(file: &mut AsepriteFile<'a>, frames: &[RawFrame<'a>]) -> Result<(), String> {
    let header = file.file.header;
    let layers = layers(frames, header.flags);
    let by_layer = Vec::from_iter(frames.iter().map(|frame| {
        let cels = frame.chunks.iter().filter_map(|chunk| match chunk {
            Chunk::Cel(cel) => Some((cel.layer_index, cel)),
            _ => None,
        });
        BTreeMap::from_iter(cels)
    }));
    let mut drawn = 0;
    for (number, (frame, own)) in (1..).zip(frames.iter().zip(&by_layer)) {
        let damaged = || format!("a cel in frame {number} of the Aseprite file is damaged");
        let mut own = Vec::from_iter(own.values().copied());
        own.sort_by_key(|cel| {
            (
                i32::from(cel.layer_index) + i32::from(cel.z_index),
                cel.z_index,
            )
        });
        let mut cels = Vec::new();
        for cel in own {
            let &(layer, opacity) = layers
                .get(usize::from(cel.layer_index))
                .ok_or_else(damaged)?;
            if opacity == 0 {
                continue;
            }
            check_layer(layer)?;
            let original = match cel.content {
                CelContent::LinkedCel { frame_position } => {
                    let frame = by_layer.get(usize::from(frame_position));
                    *frame
                        .and_then(|it| it.get(&cel.layer_index))
                        .ok_or_else(damaged)?
                }
                _ => cel,
            };
            let image = image(original, header.color_depth)?.ok_or_else(damaged)?;
            drawn += u64::from(image.width) * u64::from(image.height);
            if drawn > MAX_DRAWN_PIXELS {
                return Err(format!(
                    "its cels are over the limit of {MAX_DRAWN_PIXELS} pixels in all"
                ));
            }
            cels.push(FrameCel {
                origin: (cel.x, cel.y),
                size: (image.width, image.height),
                layer_index: file.layers.len(),
                image_index: file.images.len(),
            });
            file.images.push(image);
            file.layers.push(Layer {
                name: String::new(),
                opacity: faded(opacity, cel.opacity),
                blend_mode: layer.blend_mode,
                visible: true,
                layer_type: LayerType::Normal,
            });
        }
        file.frames.push(Frame {
            duration: frame.duration,
            origin: (0, 0),
            cels,
        });
    }
    Ok(())
}

/// Refuses what the loader cannot draw, since leaving it out would give another picture.
fn check_layer(layer: &LayerChunk<'_>) -> Result<(), String> {
    use BlendMode::{Color, Hue, Luminosity, Saturation, SoftLight, Unknown};
    let name = layer.name;
    match (layer.layer_type, layer.blend_mode) {
        (
            LayerType::Normal,
            mode @ (Hue | Saturation | Color | Luminosity | SoftLight | Unknown(_)),
        ) => Err(format!(
            "its layer {name:?} has the blend mode {mode:?}, which cannot be drawn; \
                 merge the layer down in Aseprite"
        )),
        (LayerType::Normal, _) => Ok(()),
        _ => Err(format!(
            "its layer {name:?} is a tilemap, which cannot be drawn; convert it to a plain layer in Aseprite"
        )),
    }
}

/// A cel's pixels, if it has enough bytes for the size that it claims.
fn image<'a>(cel: &CelChunk<'a>, depth: ColorDepth) -> Result<Option<Image<'a>>, String> {
    let CelContent::Image(image) = &cel.content else {
        return Ok(None);
    };
    let length = check_size([image.width, image.height])?
        * match depth {
            ColorDepth::Rgba => 4,
            ColorDepth::Grayscale => 2,
            ColorDepth::Indexed => 1,
            ColorDepth::Unknown(_) => {
                return Err("its colour depth is not one of Aseprite's".into());
            }
        };
    let data = match image.compressed {
        true => (length <= image.data.len() as u64 * BEST_COMPRESSION).then_some(image.data),
        false => image.data.get(..length as usize),
    };
    Ok(data.map(|data| Image { data, ..*image }))
}
