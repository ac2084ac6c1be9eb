//! What a thing sends out.

use std::sync::Arc;

use jumpline_level::vocabulary::{EMIT, EMIT_ANGLE, EMIT_EVERY, EMIT_SPEED, PUSHABLE, WALK};
use jumpline_physics::{TICKS_PER_SECOND, Vec2};

use super::{Parts, Reader};

const USUAL_INTERVAL: u32 = 2 * TICKS_PER_SECOND;
/// In tiles a second.
const USUAL_SPEED: f64 = 5.0;

#[derive(Debug)]
pub(crate) struct Emitter {
    pub shot: Arc<Parts>,
    pub every: u32,
    /// The tick of the first shot.
    pub first: u32,
    pub velocity: Vec2,
}

impl Emitter {
    pub(super) fn read(reader: &mut Reader<'_>) -> Option<Self> {
        let (level, properties) = (reader.level, reader.properties);
        let kind = level.kinds().get(EMIT.text(properties)?)?;
        let mut shot = Parts::read_passive(level, kind.role, Some(kind), &kind.parts);
        if [&EMIT, &WALK, &PUSHABLE]
            .iter()
            .any(|it| it.get(&kind.parts).is_some())
        {
            let fault = "goes in a straight line, so it cannot have `emit`, `walk` or `pushable`";
            shot.faults.push(fault.to_owned());
        }
        let faults = shot.faults.drain(..);
        (reader.faults).extend(faults.map(|fault| format!("emits `{}`, which {fault}", kind.name)));

        let every = reader.ticks(&EMIT_EVERY).unwrap_or(USUAL_INTERVAL).max(1);
        let speed =
            (reader.speed(&EMIT_SPEED)).unwrap_or_else(|| reader.tiles_a_second(USUAL_SPEED));
        let (sin, cos) = libm::sincos(EMIT_ANGLE.number(properties).unwrap_or(0.0).to_radians());
        Some(Self {
            shot: Arc::new(shot),
            every,
            first: (-i64::from(reader.phase())).rem_euclid(every.into()) as u32,
            velocity: Vec2::from_px(speed.px() * cos, speed.px() * sin),
        })
    }
}
