//! The shapes that an object can have.

use serde::Deserialize;

use super::Color;
use super::keyword::keywords;
use super::xml::{Element, Fault, parse_measure};

/// The shape of an object.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum Shape {
    /// A box of the object's size.
    #[default]
    Rectangle,
    /// The ellipse within that box.
    Ellipse,
    /// That box with two round ends.
    Capsule,
    /// The object's position alone.
    Point,
    /// A closed outline, relative to the object's position.
    Polygon(Vec<[f64; 2]>),
    /// An open line, relative to the object's position.
    Polyline(Vec<[f64; 2]>),
    /// Words within the box.
    Text(Box<Text>),
}

impl Shape {
    /// Whether `element` is one that gives an object its shape.
    pub(crate) fn is_shape(element: &Element) -> bool {
        matches!(
            element.name(),
            "ellipse" | "capsule" | "point" | "polygon" | "polyline" | "text"
        )
    }

    /// The shape that an object's element gives itself.
    pub(crate) fn read(object: &Element) -> Result<Option<Self>, Fault> {
        let Some(element) = object.children().find(|child| Self::is_shape(child)) else {
            return Ok(None);
        };
        let points = || {
            let attributes = element.attributes();
            attributes.require("points", attributes.parse("points", parse_points)?)
        };
        Ok(Some(match element.name() {
            "ellipse" => Self::Ellipse,
            "capsule" => Self::Capsule,
            "point" => Self::Point,
            "polygon" => Self::Polygon(points()?),
            "polyline" => Self::Polyline(points()?),
            _ => Self::Text(Box::new(Text::read(element)?)),
        }))
    }
}

fn parse_points(text: &str) -> Result<Vec<[f64; 2]>, String> {
    let point = |pair: &str| {
        let (x, y) = pair.split_once(',').ok_or("expected points, as x,y x,y")?;
        Ok([parse_measure(x)?, parse_measure(y)?])
    };
    text.split_ascii_whitespace().map(point).collect()
}

/// The words of a text object, and how they are set.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Text {
    /// The words.
    pub text: String,
    /// The name of the font.
    pub font_family: String,
    /// The height of the font.
    pub pixel_size: f64,
    /// Whether lines break at the object's width.
    pub wrap: bool,
    /// The colour of the letters.
    pub color: Color,
    /// Whether they are bold.
    pub bold: bool,
    /// Whether they are italic.
    pub italic: bool,
    /// Whether a line runs under them.
    pub underline: bool,
    /// Whether a line runs through them.
    pub strikeout: bool,
    /// Whether they are kerned.
    pub kerning: bool,
    /// Where lines stand from left to right.
    pub halign: HAlign,
    /// Where lines stand from top to bottom.
    pub valign: VAlign,
}

impl Default for Text {
    fn default() -> Self {
        Self::new("")
    }
}

impl Text {
    /// `text` in TMX's default style.
    pub fn new(text: impl Into<String>) -> Self {
        Self {
            text: text.into(),
            font_family: "sans-serif".into(),
            pixel_size: 16.0,
            wrap: false,
            color: Color::rgb(0, 0, 0),
            bold: false,
            italic: false,
            underline: false,
            strikeout: false,
            kerning: true,
            halign: HAlign::Left,
            valign: VAlign::Top,
        }
    }

    pub(crate) fn read(element: &Element) -> Result<Self, Fault> {
        let attributes = element.attributes();
        let plain = Self::new(element.content());
        Ok(Self {
            text: plain.text,
            font_family: attributes.text("fontfamily").unwrap_or(plain.font_family),
            pixel_size: attributes.size("pixelsize")?.unwrap_or(plain.pixel_size),
            wrap: attributes.flag("wrap")?.unwrap_or(plain.wrap),
            color: attributes.color("color")?.unwrap_or(plain.color),
            bold: attributes.flag("bold")?.unwrap_or(plain.bold),
            italic: attributes.flag("italic")?.unwrap_or(plain.italic),
            underline: attributes.flag("underline")?.unwrap_or(plain.underline),
            strikeout: attributes.flag("strikeout")?.unwrap_or(plain.strikeout),
            kerning: attributes.flag("kerning")?.unwrap_or(plain.kerning),
            halign: attributes.keyword("halign")?,
            valign: attributes.keyword("valign")?,
        })
    }
}

keywords! {
    /// Where lines of text stand from left to right.
    pub enum HAlign {
        /// At the left.
        Left = "left",
        /// In the middle.
        Center = "center",
        /// At the right.
        Right = "right",
        /// Stretched to both sides.
        Justify = "justify",
    }
}

keywords! {
    /// Where lines of text stand from top to bottom.
    pub enum VAlign {
        /// At the top.
        Top = "top",
        /// In the middle.
        Center = "center",
        /// At the bottom.
        Bottom = "bottom",
    }
}
