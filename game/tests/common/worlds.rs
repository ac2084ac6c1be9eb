//! Small worlds of 16 px tiles, as the text of their files.

use serde_json::json;

/// The rooms' size is the view's, unless they say otherwise.
pub const GAME: &str =
    "jumpline = 2\nlevels = ['w.world']\n[tuning]\nview_width = 320\nview_height = 192\n";

#[derive(Clone)]
pub struct Room {
    pub name: String,
    pub at: [i32; 2],
    /// In tiles.
    pub size: [i32; 2],
    pub color: [u8; 4],
    /// What the map holds before its objects, such as properties and layers.
    pub head: String,
    pub objects: Vec<String>,
}

impl Room {
    pub fn empty(name: &str, at: [i32; 2]) -> Self {
        Self {
            name: format!("{name}.tmx"),
            at,
            size: [20, 12],
            color: [40, 40, 40, 255],
            head: String::new(),
            objects: Vec::new(),
        }
    }

    /// With a floor at 160.
    pub fn new(name: &str, at: [i32; 2]) -> Self {
        Self::empty(name, at).with("solid", [0, 160, 320, 32], &[])
    }

    /// Adds an object, whose name is its class.
    pub fn with(
        mut self,
        class: &str,
        [x, y, width, height]: [i32; 4],
        properties: &[(&str, &str)],
    ) -> Self {
        let property =
            |(name, value): &(&str, &str)| format!(r#"<property name="{name}" value="{value}"/>"#);
        let (id, properties) = (
            self.objects.len() + 1,
            String::from_iter(properties.iter().map(property)),
        );
        self.objects.push(format!(
            r#"<object id="{id}" name="{class}" type="{class}" x="{x}" y="{y}" width="{width}" height="{height}">
            <properties>{properties}</properties></object>"#
        ));
        self
    }

    fn text(&self) -> String {
        let ([width, height], [red, green, blue, _]) = (self.size, self.color);
        format!(
            r##"<map orientation="orthogonal" width="{width}" height="{height}" tilewidth="16" tileheight="16"
            backgroundcolor="#{red:02x}{green:02x}{blue:02x}">{}<objectgroup>{}</objectgroup></map>"##,
            self.head,
            self.objects.concat()
        )
    }
}

/// `game.toml`, `w.world` and its rooms.
pub fn files(rooms: &[Room]) -> Vec<(String, Vec<u8>)> {
    let entry = |room: &Room| json!({ "fileName": room.name, "x": room.at[0], "y": room.at[1] });
    let world = json!({ "type": "world", "maps": Vec::from_iter(rooms.iter().map(entry)) });
    let own = [
        ("game.toml".into(), GAME.into()),
        ("w.world".into(), world.to_string().into()),
    ];
    let rooms = rooms
        .iter()
        .map(|room| (room.name.clone(), room.text().into()));
    own.into_iter().chain(rooms).collect()
}
