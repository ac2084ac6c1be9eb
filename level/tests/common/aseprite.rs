//! Aseprite files, written by hand from the format's description.
#![allow(dead_code, reason = "each target uses its own part")]

fn words(numbers: &[u16]) -> Vec<u8> {
    numbers.iter().flat_map(|it| it.to_le_bytes()).collect()
}

fn sized(body: &[u8]) -> Vec<u8> {
    [&(body.len() as u32 + 4).to_le_bytes(), body].concat()
}

fn text(name: &str) -> Vec<u8> {
    [&words(&[name.len() as u16]), name.as_bytes()].concat()
}

/// `kind` is 0 for a plain layer, 1 for a group and 2 for a tilemap.
pub fn layer(is_visible: bool, kind: u16, depth: u16, blend_mode: u16) -> Vec<u8> {
    let head = words(&[
        0x2004,
        is_visible.into(),
        kind,
        depth,
        0,
        0,
        blend_mode,
        255,
        0,
    ]);
    sized(&[head, text("Art"), vec![0; 4]].concat())
}

/// A rectangle of one colour, given as its x, y, width and height.
pub fn cel(layer: u16, [x, y, width, height]: [u16; 4], color: [u8; 4], opacity: u8) -> Vec<u8> {
    let pixels = color.repeat(usize::from(width) * usize::from(height));
    let head = words(&[
        0x2005,
        layer,
        x,
        y,
        opacity.into(),
        0,
        0,
        0,
        0,
        width,
        height,
    ]);
    sized(&[head, pixels].concat())
}

pub fn linked_cel(layer: u16, frame: u16) -> Vec<u8> {
    sized(&words(&[0x2005, layer, 0, 0, 0x01ff, 0, 0, 0, 0, frame]))
}

/// Each tag's name, first frame, last frame and direction.
pub fn tags(all: &[(&str, u16, u16, u16)]) -> Vec<u8> {
    let mut body = words(&[0x2018, all.len() as u16, 0, 0, 0, 0]);
    for &(name, from, to, direction) in all {
        body.extend([words(&[from, to, direction]), vec![0; 11], text(name)].concat());
    }
    sized(&body)
}

/// Each frame is its milliseconds and its chunks.
pub fn file([width, height]: [u16; 2], frames: &[(u16, Vec<Vec<u8>>)]) -> Vec<u8> {
    let mut body = words(&[0xa5e0, frames.len() as u16, width, height, 32, 1]);
    body.resize(124, 0);
    for (millis, chunks) in frames {
        let head = words(&[0xf1fa, chunks.len() as u16, *millis, 0, 0, 0]);
        body.extend(sized(&[head, chunks.concat()].concat()));
    }
    sized(&body)
}

/// Frames of 16x16, each with an 8x12 figure of one colour. Frame N lasts 10 N + 50 ms.
pub fn figures(colors: &[[u8; 4]], named: &[(&str, u16, u16, u16)]) -> Vec<u8> {
    let frames = (0..).zip(colors).map(|(index, color)| {
        let head = (index == 0).then(|| vec![layer(true, 0, 0, 0), tags(named)]);
        let figure = vec![cel(0, [4, 4, 8, 12], *color, 255)];
        (50 + 10 * index, [head.unwrap_or_default(), figure].concat())
    });
    file([16, 16], &Vec::from_iter(frames))
}
