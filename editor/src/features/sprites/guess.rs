//! What can be told of a picture from its name and its opaque pixels.

use image::RgbaImage;

use super::states::words;

/// No frame is guessed to be smaller than this.
const SMALLEST_FRAME: usize = 8;
/// Frames may touch a little: a cut can cross this share of what a line crosses on average.
const MOST_CROSSED: f64 = 0.15;

fn is_opaque(pixels: &RgbaImage, x: u32, y: u32) -> bool {
    pixels.get_pixel_checked(x, y).is_some_and(|it| it[3] >= 32)
}

/// The size of the frames in the picture whose file has this `stem`.
pub(super) fn frame_size(stem: &str, pixels: &RgbaImage) -> [u32; 2] {
    let (width, height) = pixels.dimensions();
    if let Some(size) = size_in_name(stem, [width, height]) {
        return size;
    }
    match [0, 1].map(|axis| pitch(pixels, axis)) {
        // Frames that fill their cells leave no gaps to go by.
        size if size == [width, height] && width >= 3 * height && width.is_multiple_of(height) => {
            [height; 2]
        }
        size => size,
    }
}

/// As in `Run (32x32)` or `run_strip6`.
fn size_in_name(stem: &str, [width, height]: [u32; 2]) -> Option<[u32; 2]> {
    let words = words(stem);
    let stated = words.windows(3).filter(|run| run[1] == "x");
    let stated = stated.filter_map(|run| Some([run[0].parse().ok()?, run[2].parse().ok()?]));
    let counted = words.windows(2).filter(|run| run[0] == "strip");
    let counted =
        counted.filter_map(|run| Some([width.checked_div(run[1].parse().ok()?)?, height]));
    (stated.chain(counted))
        .find(|&[wide, high]| width.is_multiple_of(wide) && height.is_multiple_of(high))
}

/// The shortest step that divides an axis evenly, cuts through no art, and leaves no frame out.
fn pitch(pixels: &RgbaImage, axis: usize) -> u32 {
    let length = <[u32; 2]>::from(pixels.dimensions())[axis] as usize;
    // For each line across the axis: whether it has art, and how much of that goes on from the last.
    let (mut filled, mut crossed) = (vec![false; length], vec![0.0; length]);
    for (x, y, _) in pixels
        .enumerate_pixels()
        .filter(|(x, y, _)| is_opaque(pixels, *x, *y))
    {
        let mut before = [x, y];
        let line = before[axis] as usize;
        before[axis] = before[axis].wrapping_sub(1);
        filled[line] = true;
        crossed[line] += f64::from(u8::from(is_opaque(pixels, before[0], before[1])));
    }
    let usual = crossed.iter().sum::<f64>() / filled.iter().filter(|it| **it).count().max(1) as f64;
    let fits = |step: &usize| {
        let has_art = Vec::from_iter(filled.chunks(*step).map(|band| band.contains(&true)));
        let bands = has_art.iter().take_while(|it| **it).count();
        let cuts = Vec::from_iter(crossed.iter().step_by(*step).take(bands).skip(1).copied());
        bands > 1
            && !has_art[bands..].contains(&true)
            && cuts.iter().sum::<f64>() <= MOST_CROSSED * usual * cuts.len() as f64
            && cuts.iter().all(|cut| *cut <= usual / 2.0)
    };
    let mut steps = (SMALLEST_FRAME..length).filter(|step| length.is_multiple_of(*step));
    steps.find(fits).unwrap_or(length) as u32
}

/// The left, top, right and bottom of the opaque pixels in a part of a picture, from its corner.
pub(super) fn opaque_part(
    pixels: &RgbaImage,
    [left, top, width, height]: [u32; 4],
) -> Option<[u32; 4]> {
    let width = width.min(pixels.width().saturating_sub(left));
    let height = height.min(pixels.height().saturating_sub(top));
    let all = (0..height).flat_map(|y| (0..width).map(move |x| [x, y]));
    let opaque = all.filter(|[x, y]| is_opaque(pixels, left + x, top + y));
    (opaque.map(|[x, y]| [x, y, x + 1, y + 1])).reduce(|a, b| {
        [
            a[0].min(b[0]),
            a[1].min(b[1]),
            a[2].max(b[2]),
            a[3].max(b[3]),
        ]
    })
}

/// As [`opaque_part`], without what is thin and sticks out above or to a side, such as ears or a tail.
pub(super) fn body_part(pixels: &RgbaImage, rect: [u32; 4]) -> Option<[u32; 4]> {
    let [left, top, right, bottom] = opaque_part(pixels, rect)?;
    let is_art = |x: u32, y: u32| is_opaque(pixels, rect[0] + x, rect[1] + y);
    let columns = (left..right).map(|x| (top..bottom).filter(|y| is_art(x, *y)).count());
    let rows = (top..bottom).map(|y| (left..right).filter(|x| is_art(*x, y)).count());
    let thick = |counts: Vec<usize>| {
        let most = *counts.iter().max()?;
        let is_thick = |count: &usize| *count * 2 >= most;
        Some(
            [
                counts.iter().position(is_thick)?,
                counts.iter().rposition(is_thick)? + 1,
            ]
            .map(|it| it as u32),
        )
    };
    let ([first, end], [highest, _]) = (thick(columns.collect())?, thick(rows.collect())?);
    Some([left + first, top + highest, left + end, bottom])
}

#[cfg(test)]
mod tests {
    use image::Rgba;

    use super::*;

    #[test]
    fn frames_are_found_in_sheets_strips_and_single_pictures() {
        // A frame's size, the frames in each row, and the clear pixels around the art in a frame.
        for (frame, rows, clear) in [
            ([33, 32], &[4, 6, 4, 1][..], [6, 5]),
            ([36, 28], &[6], [1, 0]),
            ([64, 64], &[8, 3], [25, 20]),
            ([16, 16], &[1, 1, 1], [2, 2]),
            ([22, 33], &[1], [0, 0]),
            ([16, 16], &[4], [0, 0]),
            ([48, 48], &[1], [10, 10]),
        ] {
            let size = [
                rows.iter().max().unwrap() * frame[0],
                rows.len() as u32 * frame[1],
            ];
            let pixels = RgbaImage::from_fn(size[0], size[1], |x, y| {
                let is_in = |axis: usize, at: u32| {
                    (clear[axis]..frame[axis] - clear[axis]).contains(&(at % frame[axis]))
                };
                let is_art =
                    x / frame[0] < rows[(y / frame[1]) as usize] && is_in(0, x) && is_in(1, y);
                Rgba([255 * u8::from(is_art); 4])
            });
            assert_eq!(frame_size("hero", &pixels), frame);
        }
    }

    #[test]
    fn a_body_is_without_its_ears_and_its_tail() {
        let is_art = |x, y| {
            matches!(
                (x, y),
                (6..14, 5..17) | (0..6, 12..14) | (7, 1..5) | (8, 17..19)
            )
        };
        let pixels = RgbaImage::from_fn(20, 20, |x, y| Rgba([255 * u8::from(is_art(x, y)); 4]));
        assert_eq!(opaque_part(&pixels, [0, 0, 20, 20]), Some([0, 1, 14, 19]));
        assert_eq!(body_part(&pixels, [0, 0, 20, 20]), Some([6, 5, 14, 19]));
    }

    #[test]
    fn a_size_in_the_name_counts_if_it_fits() {
        let pixels = RgbaImage::from_pixel(96, 40, Rgba([255; 4]));
        for (stem, size) in [
            ("Run (32x20)", [32, 20]),
            ("run_strip6", [16, 40]),
            ("run_strip0 0x0 7x7", [96, 40]),
        ] {
            assert_eq!(frame_size(stem, &pixels), size);
        }
    }
}
