//! Fills any polygon. egui itself fills only convex ones.

use egui::{Color32, Mesh, Pos2, Shape, Stroke, pos2};

/// `pixel` is the size of a screen pixel in points.
pub(super) fn add(points: Vec<Pos2>, color: Color32, pixel: f32, shapes: &mut Vec<Shape>) {
    let is_slanted = |[from, to]: &[Pos2; 2]| from.x != to.x && from.y != to.y;
    if is_convex(&points) && (edges(&points).all(|edge| is_slanted(&edge)) || color.a() < u8::MAX) {
        return shapes.push(Shape::convex_polygon(points, color, Stroke::NONE));
    }
    // Upright and level edges stay hard, so that a slope meets the block beside it with no seam.
    shapes.push(Shape::mesh(slabs(&points, color)));
    if color.is_opaque() {
        let smoothing = edges(&points).filter(is_slanted);
        shapes.extend(smoothing.map(|edge| Shape::line_segment(edge, (pixel, color))));
    }
}

fn edges(points: &[Pos2]) -> impl Iterator<Item = [Pos2; 2]> {
    let next = points.iter().cycle().skip(1);
    points.iter().zip(next).map(|(&from, &to)| [from, to])
}

fn is_convex(points: &[Pos2]) -> bool {
    let turns = edges(points)
        .zip(points.iter().cycle().skip(2))
        .map(|([a, b], &c)| {
            let (first, second) = (b - a, c - b);
            first.x * second.y - first.y * second.x
        });
    let (least, most) = turns.fold((0.0_f32, 0.0_f32), |(least, most), turn| {
        (least.min(turn), most.max(turn))
    });
    least == 0.0 || most == 0.0
}

/// Cuts the polygon at the x of every corner, into trapezoids.
fn slabs(points: &[Pos2], color: Color32) -> Mesh {
    let mut waiting: Vec<[Pos2; 2]> = edges(points)
        .filter(|[from, to]| from.x != to.x)
        .map(|[from, to]| {
            if from.x < to.x {
                [from, to]
            } else {
                [to, from]
            }
        })
        .collect();
    waiting.sort_by(|a, b| b[0].x.total_cmp(&a[0].x));
    let mut cuts: Vec<f32> = points.iter().map(|point| point.x).collect();
    cuts.sort_by(f32::total_cmp);
    cuts.dedup();

    let (mut mesh, mut crossing) = (Mesh::default(), Vec::new());
    for (&left, &right) in cuts.iter().zip(cuts.iter().skip(1)) {
        crossing.retain(|[_, to]: &[Pos2; 2]| to.x > left);
        crossing.extend(std::iter::from_fn(|| {
            waiting.pop_if(|[from, _]| from.x <= left)
        }));
        let middle = left.midpoint(right);
        crossing.sort_by(|a, b| at(*a, middle).y.total_cmp(&at(*b, middle).y));
        for &[top, bottom] in crossing.as_chunks::<2>().0 {
            let first = mesh.vertices.len() as u32;
            for corner in [
                at(top, left),
                at(top, right),
                at(bottom, right),
                at(bottom, left),
            ] {
                mesh.colored_vertex(corner, color);
            }
            mesh.indices
                .extend([0, 1, 2, 0, 2, 3].map(|corner| first + corner));
        }
    }
    mesh
}

fn at([from, to]: [Pos2; 2], x: f32) -> Pos2 {
    pos2(x, from.y + (to.y - from.y) * (x - from.x) / (to.x - from.x))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_concave_polygon_is_covered_exactly_once() {
        let letter_c = [
            (0, 0),
            (9, 0),
            (9, 3),
            (3, 3),
            (3, 6),
            (9, 6),
            (6, 9),
            (0, 9),
        ];
        let points = letter_c.map(|(x, y)| pos2(x as f32, y as f32));
        assert!(!is_convex(&points));
        let mesh = slabs(&points, Color32::WHITE);
        let area = |triangle: [u32; 3]| {
            let [a, b, c] = triangle.map(|index| mesh.vertices[index as usize].pos);
            ((b - a).x * (c - a).y - (b - a).y * (c - a).x).abs() / 2.0
        };
        assert_eq!(mesh.triangles().map(area).sum::<f32>(), 81.0 - 18.0 - 4.5);
    }
}
