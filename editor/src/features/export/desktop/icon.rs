//! The game's icon, in the formats that file managers read.

use std::io;
use std::sync::Arc;

use image::imageops::{self, FilterType};
use image::{DynamicImage, RgbaImage};
use jumpline_game::player::DEFAULT_ICON;
use jumpline_level::Error;
use jumpline_level::files::{Disk, Files};
use jumpline_level::game_file::GameFile;
use jumpline_level::level::Image;

const WINDOWS_SIZES: [u32; 5] = [256, 64, 48, 32, 16];
const MAC_TYPES: [icns::IconType; 4] = [
    icns::IconType::RGBA32_16x16_2x,
    icns::IconType::RGBA32_128x128,
    icns::IconType::RGBA32_256x256,
    icns::IconType::RGBA32_512x512,
];

pub(super) struct Icon(DynamicImage);

impl Icon {
    pub(super) fn of(game: &GameFile) -> Result<Self, Error> {
        let disk: Arc<dyn Files> = Arc::new(Disk);
        let path = game.icon().map(|icon| game.resolve(&Disk, icon));
        let own = path.and_then(|path| Image::load(&disk, &path).pixels().cloned());
        let picture = own.map_or_else(|| image::load_from_memory(DEFAULT_ICON), |it| Ok(it.into()));
        picture
            .map(Self)
            .map_err(|cause| Error::new(game.path(), cause))
    }

    pub(super) fn to_ico(&self) -> io::Result<Vec<u8>> {
        let (mut sizes, mut bytes) = (ico::IconDir::new(ico::ResourceType::Icon), Vec::new());
        for size in WINDOWS_SIZES {
            let image = ico::IconImage::from_rgba_data(size, size, self.square(size));
            // As a PNG, an opaque picture would lose the alpha channel that Windows expects.
            sizes.add_entry(ico::IconDirEntry::encode_as_bmp(&image)?);
        }
        sizes.write(&mut bytes)?;
        Ok(bytes)
    }

    pub(super) fn to_icns(&self) -> io::Result<Vec<u8>> {
        let (mut sizes, mut bytes) = (icns::IconFamily::new(), Vec::new());
        for kind in MAC_TYPES {
            let (format, size) = (icns::PixelFormat::RGBA, kind.pixel_width());
            let image = icns::Image::from_data(format, size, size, self.square(size))?;
            sizes.add_icon_with_type(&image, kind)?;
        }
        sizes.write(&mut bytes)?;
        Ok(bytes)
    }

    /// The picture in the middle of a clear square, as RGBA. Pixel art stays sharp as it grows.
    fn square(&self, size: u32) -> Vec<u8> {
        let filter = match self.0.width().max(self.0.height()) <= size {
            true => FilterType::Nearest,
            false => FilterType::CatmullRom,
        };
        let fitted = self.0.resize(size, size, filter).into_rgba8();
        let [x, y] = [fitted.width(), fitted.height()].map(|side| i64::from(size - side) / 2);
        let mut square = RgbaImage::new(size, size);
        imageops::replace(&mut square, &fitted, x, y);
        square.into_raw()
    }
}
