//! Whole games: making one, the sample, and the list of levels.

use super::*;
use jumpline::ActionId;

const FOLDER: &str = "A new or empty folder";

fn new_game(folder: &str) -> Session {
    let mut session = Session::empty();
    session.action(ActionId::NEW_GAME);
    answer(&mut session, FOLDER, folder);
    wait_for_tabs(&mut session, 1);
    session
}

fn sample() -> Session {
    let mut session = Session::empty();
    session.action(ActionId::OPEN_SAMPLE_GAME);
    wait_for_tabs(&mut session, 1);
    session
}

fn save_as_mine(session: &mut Session) {
    session.action(ActionId::SAVE);
    answer(session, FOLDER, "mine");
}

#[test]
fn levels_are_added_reordered_and_renamed_with_their_runs() {
    let mut session = new_game("Moon Hop");
    assert_eq!(session.editor().title(), "01.tmx - Moon Hop - Jumpline");
    let game = session.dir().join("Moon Hop");
    fs::write(game.join("levels/01.run"), "30 right\n").unwrap();

    session.click_label("Levels panel");
    session.click_label("Add level");
    session.click_label("Create");
    assert!(!session.level().tilesets().is_empty() && session.level().problems().is_empty());
    session.click_label("Play level earlier");
    assert_eq!(listed(&session), ["levels/02.tmx", "levels/01.tmx"]);

    session.click_label("2.  01.tmx");
    draw(&mut session);
    session.click_label("Rename level");
    answer(&mut session, "File name", "02");
    assert!(game.join("levels/01.tmx").exists(), "that name is taken");
    answer(&mut session, "File name", "crater");
    assert_eq!(listed(&session), ["levels/02.tmx", "levels/crater.tmx"]);
    assert_eq!(read(&game, "levels/crater.run"), "30 right\n");
    assert!(!game.join("levels/01.tmx").exists() && is_unsaved(&session));
    let on_disk = read(&game, "game.toml");
    assert!(
        on_disk.contains("crater.tmx") && !on_disk.contains("02.tmx"),
        "other edits wait for a save"
    );

    session.action(ActionId::SAVE_ALL);
    assert_eq!(read(&game, "levels/crater.tmx").as_bytes(), session.bytes());
    assert!(read(&game, "game.toml").contains("02.tmx") && !is_unsaved(&session));
}

#[test]
fn a_new_level_looks_like_the_one_before_and_can_be_given_a_title() {
    let mut session = new_game("mine");
    let outline = |session: &Session| {
        let layers = session.level().layers().iter();
        Vec::from_iter(layers.map(|it| (it.source().name.clone(), it.parallax, it.image.is_some())))
    };
    let first = outline(&session);
    session.action(ActionId::NEW_LEVEL);
    session.click_label("Create");
    assert!(session.tab().name() == "02.tmx" && session.level().problems().is_empty());
    assert_eq!(outline(&session), first);

    session.action(ActionId::LEVEL_PROPERTIES);
    session.fill("Title", "The Well");
    let title = session.level().map().properties().get("title");
    assert_eq!(title.and_then(|title| title.as_str()), Some("The Well"));
    assert_eq!(read(session.dir(), "mine/.gitignore"), "/export/\n");
}

#[test]
fn a_new_level_takes_the_roles_of_layers_whatever_they_are_called() {
    let layers = r#"<imagelayer name="Backdrop"><image source="sky.png"/></imagelayer>
        <layer name="Backdrop"><properties><property name="role" value="hazard"/></properties></layer>"#;
    let map = map_with("").replace("<objectgroup", &format!("{layers}<objectgroup"));
    let files = [("game.toml", "levels = ['a.tmx']"), ("a.tmx", &map)];
    let mut session = Session::with_texts(&files, "a.tmx");
    session.action(ActionId::NEW_LEVEL);
    session.click_label("Create");
    let level = session.level();
    let tiles = level.layers().iter().find(|layer| layer.tiles().is_some());
    assert_eq!(session.tab().name(), "02.tmx");
    assert_eq!(level.layer_role(tiles.unwrap().key).role.name(), "hazard");
}

#[test]
fn the_sample_is_a_copy_and_saving_it_writes_the_whole_game() {
    let mut session = Session::empty();
    session.click_label("Open Sample Game");
    wait_for_tabs(&mut session, 1);
    assert!(session.tab().is_untitled() && !is_unsaved(&session));
    session.action(ActionId::CLOSE_LEVEL);
    assert!(
        session.workspace().tab().is_none(),
        "there was nothing to lose"
    );

    session.action(ActionId::OPEN_SAMPLE_GAME);
    wait_for_tabs(&mut session, 1);
    draw(&mut session);
    let edited = session.bytes();
    save_as_mine(&mut session);
    assert!(session.tab().path().starts_with(session.dir().join("mine")) && !is_unsaved(&session));
    assert_eq!(fs::read(session.tab().path()).unwrap(), edited);
    let sample = include_str!("../../../../assets/game.toml");
    assert!(!sample.contains(session.level().game().unwrap().id().unwrap()));
    let is_saved = |level| session.dir().join("mine").join(level).is_file();
    assert!(listed(&session).iter().all(is_saved));
    assert!(session.level().dependencies().iter().all(|it| it.is_file()));
}

#[test]
fn saving_the_sample_keeps_the_history_of_its_level_and_its_game() {
    let mut session = sample();
    let (bytes, order) = (session.bytes(), listed(&session).to_vec());
    draw(&mut session);
    session.click_label("Levels panel");
    session.click_label("Play level later");
    save_as_mine(&mut session);
    assert!(listed(&session) != order && !is_unsaved(&session));
    session.undo();
    session.undo();
    assert_eq!((session.bytes(), listed(&session)), (bytes, &order[..]));
    session.action(ActionId::REDO);
    session.action(ActionId::REDO);
    assert!(!is_unsaved(&session));
}

#[test]
fn saving_the_sample_keeps_its_playtest() {
    let mut session = sample();
    session.action(ActionId::PLAY);
    session.frames(20);
    session.key(Key::Escape);
    let ticks = |session: &Session| Some(session.editor().playtest().recording()?.ticks());
    let played = ticks(&session);
    assert!(played > Some(0));
    save_as_mine(&mut session);
    session.frames(2);
    assert!(!session.tab().is_untitled());
    assert_eq!(ticks(&session), played);
}

#[test]
fn a_game_with_no_levels_offers_to_make_one() {
    let folder = tempfile::TempDir::new().unwrap();
    fs::write(folder.path().join("game.toml"), "levels = []\n").unwrap();
    let mut session = Session::in_dir(folder, Some("."));
    session.click_label("Create");
    session.action(ActionId::SAVE);
    assert_eq!(
        read(session.dir(), "game.toml"),
        "levels = [\"levels/01.tmx\"]\n"
    );
}

#[test]
fn a_new_games_level_is_on_the_grid_and_the_terrain_brush_builds_on_its_ground() {
    let mut session = new_game("mine");
    assert_eq!(session.level().spawn().unwrap()[1], 13.0 * 32.0);
    let ground = |session: &Session| {
        let mut layers = session.level().layers().iter();
        let layer = layers
            .find(|layer| layer.source().name == "Ground")
            .unwrap();
        assert_eq!(layer.offset, [0.0; 2]);
        [12, 13].map(|row| layer.tiles().unwrap().get(22, row).number())
    };
    let [air, grass] = ground(&session);
    session.tab_mut().look_at([720.0, 400.0]);
    session.key(Key::T);
    session.click([720.0, 400.0]);
    let [top, below] = ground(&session);
    assert!(air == 0 && grass != 0 && top != 0 && below != grass);
}

#[test]
fn the_list_of_levels_follows_the_level_on_show() {
    let mut session = sample();
    save_as_mine(&mut session);
    session.click_label("Levels panel");
    session.click_label("Add level");
    session.click_label("Create");
    wait_for_tabs(&mut session, 2);
    session.frames(3);
    let last = format!("{}.  {}", listed(&session).len(), session.tab().name());
    assert!(session.has_label(&last), "{last}");
}
