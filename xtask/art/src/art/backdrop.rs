//! The parallax layers behind a level. Each is a screen high, and all but the light repeat sideways.

use std::f32::consts::TAU;

use fastrand::Rng;

use super::palette::{Cave, Color, Light, Outdoors, letter};
use super::picture::{Picture, from_middle};

const WIDTH: i32 = 480;
const HEIGHT: i32 = 240;

/// The layers by name, from the back to the front.
pub fn layers(outdoors: &Outdoors) -> [(&'static str, Picture); 5] {
    [
        ("sky", sky(outdoors)),
        ("light", light(outdoors)),
        ("clouds", clouds(outdoors)),
        ("mountains", mountains(outdoors)),
        ("forest", forest(outdoors)),
    ]
}

fn sky(outdoors: &Outdoors) -> Picture {
    let bands = Picture::from_fn(WIDTH, HEIGHT, |x, y| {
        // A chequered strip softens each change of colour.
        let band = (y + (x + y) % 2 * 4) / 30;
        outdoors
            .sky
            .get(band as usize)
            .or(outdoors.sky.last())
            .copied()
    });
    let (count, lowest) = match outdoors.light {
        Light::Moon => (110, 150),
        Light::LowSun => (24, 50),
        Light::HighSun => (0, 0),
    };
    let mut random = Rng::with_seed(7);
    (0..count).fold(bands, |sky, index| {
        let star = match index % 12 {
            0 => ".z. zwz .z.",
            1..=3 => "S",
            _ => "z",
        };
        sky.with(
            &Picture::drawn(star),
            random.i32(0..WIDTH - 3),
            random.i32(0..lowest),
        )
    })
}

fn light(outdoors: &Outdoors) -> Picture {
    let (side, left, top) = match outdoors.light {
        Light::Moon => (26, 318, 30),
        Light::LowSun => (52, 250, 96),
        Light::HighSun => (32, 316, 24),
    };
    let radius = side as f32 / 2.0;
    let disc = Picture::from_fn(side, side, |x, y| {
        let [dx, dy] = from_middle(side, x, y);
        let shade = match (outdoors.light, dx.hypot(dy)) {
            (_, distance) if distance > radius => '.',
            (Light::Moon, _) => match (dx + 7.0).hypot(dy + 4.0) {
                ..11.0 => '.',
                ..13.0 => 'S',
                _ => 's',
            },
            (_, distance) if distance > radius - 3.0 => 'c',
            _ => 'w',
        };
        letter(shade)
    });
    Picture::new(400, HEIGHT).with(&disc, left, top)
}

fn clouds(outdoors: &Outdoors) -> Picture {
    let mut random = Rng::with_seed(3);
    let mut layer = Picture::new(WIDTH, HEIGHT);
    for (left, top, puffs) in [
        (20, 44, 5),
        (130, 78, 3),
        (205, 26, 4),
        (300, 66, 6),
        (420, 20, 3),
    ] {
        let mut cloud = Picture::new(100, 22);
        for index in 0..puffs {
            let side = 14 + 6 * index.min(puffs - 1 - index) + random.i32(0..6);
            let puff = Picture::from_fn(side, side, |x, y| {
                let [dx, dy] = from_middle(side, x, y);
                let is_lit = (dx + 1.0).hypot(dy + 4.0) < side as f32 / 2.0 && dy < 1.0;
                (dx.hypot(dy) < side as f32 / 2.0).then_some(outdoors.cloud[usize::from(is_lit)])
            });
            cloud = cloud.with(&puff, 12 + index * 11 - side / 2, 22 - side * 2 / 3);
        }
        layer = layer.with_wrapped(&cloud, left, top);
    }
    layer
}

fn mountains(outdoors: &Outdoors) -> Picture {
    let peaks = [
        (150, 126),
        (290, 138),
        (415, 122),
        (60, 98),
        (215, 106),
        (365, 112),
        (470, 140),
    ];
    peaks
        .into_iter()
        .fold(Picture::new(WIDTH, HEIGHT), |layer, (middle, top)| {
            let peak = Picture::from_fn(300, HEIGHT - top, |x, y| {
                let across = x - 150;
                let rough =
                    |at: i32, size: i32| (at + middle).rem_euclid(2 * size).abs_diff(size) as i32;
                let is_inside = y >= across.abs() * 4 / 5 + rough(across, 11) / 3;
                let is_lit = across > rough(y, 7) - 4 - y / 5;
                let is_snow = top + y < 120 + rough(across, 4);
                is_inside.then_some(outdoors.mountain[usize::from(is_lit) + usize::from(is_snow)])
            });
            layer.with_wrapped(&peak, (middle - 150).rem_euclid(WIDTH), top)
        })
}

fn forest(outdoors: &Outdoors) -> Picture {
    let mut random = Rng::with_seed(11);
    let mut layer = Picture::new(WIDTH, HEIGHT);
    for (row, &color) in (0..).zip(outdoors.forest.iter().rev()) {
        let ground = |x: i32| {
            let turn = TAU * x as f32 / WIDTH as f32 + row as f32 * 2.0;
            176 + row * 19 + (7.0 * (2.0 * turn).sin() + 3.0 * (5.0 * turn).sin()) as i32
        };
        let hill = Picture::from_fn(WIDTH, HEIGHT, |x, y| (y >= ground(x)).then_some(color));
        layer = layer.with(&hill, 0, 0);
        for _ in 0..46 - row * 12 {
            let (x, height) = (random.i32(0..WIDTH), random.i32(12..22) + row * 7);
            let tree = fir(height, color);
            layer = layer.with_wrapped(&tree, x, ground(x + tree.width() / 2) + 4 - height);
        }
    }
    layer
}

fn fir(height: i32, color: Color) -> Picture {
    Picture::from_fn(height, height, |x, y| {
        let reach = y / 5 + y % 5 * y.min(8) / 12;
        ((x - height / 2).abs() <= reach).then_some(color)
    })
}

/// A cave's layers by name, from the back to the front.
pub fn cave_layers(cave: &Cave) -> [(&'static str, Picture); 3] {
    let [far, near] = cave.pillars;
    [
        ("gloom", gloom(cave)),
        ("far", dripstones(far, 5, 30)),
        ("near", dripstones(near, 9, 4)),
    ]
}

fn gloom(cave: &Cave) -> Picture {
    let bands = Picture::from_fn(WIDTH, HEIGHT, |x, y| {
        let band = (y.min(HEIGHT - 1 - y) + (x + y) % 2 * 5) / 42;
        cave.gloom.get(band as usize).copied()
    });
    let mut random = Rng::with_seed(5);
    (0..40).fold(bands, |gloom, index| {
        let spore = Picture::from_fn(1, 1, |_, _| Some(cave.mood.leaf[usize::from(index < 12)]));
        gloom.with(&spore, random.i32(0..WIDTH), random.i32(50..HEIGHT - 50))
    })
}

/// A roof and a floor of this thickness, with spikes of rock of which some meet as pillars.
fn dripstones([shade, lit]: [Color; 2], seed: u64, thickness: i32) -> Picture {
    let mut random = Rng::with_seed(seed);
    let mut layer = Picture::from_fn(WIDTH, HEIGHT, |_, y| {
        (y.min(HEIGHT - 1 - y) < thickness + 24).then_some(shade)
    });
    for index in 0..20 {
        let is_pillar = index % 5 == 0;
        let [above, below] = [(); 2].map(|()| match is_pillar {
            true => random.i32(140..170),
            false => thickness + random.i32(40..84),
        });
        let girth = random.i32(16..26);
        let spikes = Picture::from_fn(2 * girth, HEIGHT, |x, y| {
            // In steps, as dripping leaves them.
            let y = y - y % 3;
            let reach = |from_root: i32, length: i32| {
                let left = (length - from_root).max(0);
                girth * left * (left + length) / (2 * length * length)
            };
            let reach = reach(y, above).max(reach(HEIGHT - y, below));
            let reach = reach + if is_pillar { 3 } else { 0 };
            let across = x - girth;
            (across.abs() < reach).then_some(if across < 3 - reach { lit } else { shade })
        });
        layer = layer.with_wrapped(&spikes, index * 24 + random.i32(0..14), 0);
    }
    layer
}
