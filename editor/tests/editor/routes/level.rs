//! Small levels for the search: two banks with something between them.

/// A level 640 px wide whose spawn is on the left bank and whose goal is on the right one.
pub fn banks(gap: u32, more: &str) -> String {
    let far = 192 + gap;
    format!(
        r#"<map orientation="orthogonal" width="20" height="12" tilewidth="32" tileheight="32" nextobjectid="20">
<objectgroup id="1" name="Objects">
<object id="1" type="spawn" x="48" y="160"><point/></object>
<object id="2" type="solid" x="0" y="160" width="192" height="224"/>
<object id="3" type="solid" x="{far}" y="160" width="{}" height="224"/>
<object id="4" type="goal" x="608" y="128" width="32" height="32"/>{more}
</objectgroup></map>"#,
        640 - far
    )
}

/// Turns a gap of 96 px into a pit that is too deep to jump out of.
pub const PIT_FLOOR: &str =
    r#"<object id="5" type="solid" x="192" y="352" width="96" height="32"/>"#;
/// A coin in the solid rock of the left bank.
pub const BURIED_COIN: &str =
    r#"<object id="6" type="coin" x="64" y="256" width="16" height="16"/>"#;
/// With the map's edge, these shut the goal in.
pub const SEAL: &str = r#"<object id="7" type="solid" x="544" y="64" width="16" height="96"/>
<object id="8" type="solid" x="544" y="64" width="96" height="16"/>"#;

/// A closed hall with the spawn in its middle, one key to the right of that, and the goal beyond.
pub fn hall(more: &[&str]) -> String {
    format!(
        r#"<map orientation="orthogonal" width="20" height="6" tilewidth="32" tileheight="32" nextobjectid="20">
<properties><property name="jumpline" type="int" value="2"/></properties>
<objectgroup id="1" name="Objects">
<object id="1" type="spawn" x="272" y="160"><point/></object>
<object id="2" type="solid" x="0" y="160" width="640" height="32"/>
<object id="3" type="solid" x="0" y="0" width="640" height="96"/>
<object id="4" type="goal" x="608" y="128" width="32" height="32"/>
<object id="5" type="key" x="352" y="128" width="24" height="24"/>{}
</objectgroup></map>"#,
        more.concat()
    )
}

/// Shuts off an empty end of the hall.
pub const LEFT_LOCK: &str = r#"<object id="6" type="lock" x="96" y="96" width="32" height="64"/>"#;
/// Shuts off the goal.
pub const RIGHT_LOCK: &str =
    r#"<object id="7" type="lock" x="480" y="96" width="32" height="64"/>"#;
/// It is required, and off the way.
pub const SKIPPED_COIN: &str = r#"<object id="8" type="coin" x="192" y="136" width="16" height="16">
<properties><property name="required" type="bool" value="true"/></properties></object>"#;
