//! How a blob level looks.

use super::camera::Focus;
use crate::Stage;
use crate::draw::DrawList;
use crate::rules::blobs::Blobs;

pub(super) fn focus(_stage: &Stage, blobs: &Blobs) -> Focus {
    Focus {
        at: blobs.position().px(),
        zoom: 1.0,
        lead: [0.0; 2],
    }
}

pub(super) fn draw(
    _list: &mut DrawList,
    _stage: &Stage,
    _previous: &Blobs,
    _current: &Blobs,
    _alpha: f32,
) {
}
