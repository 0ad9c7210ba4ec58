//! One texture with every piece of text in use, so that all of it is one draw call. Without a
//! graphics card each triangle counts, so a piece is several letters where it can be.

use std::collections::HashMap;

use glam::{Vec2, vec2};
use macroquad::texture::{FilterMode, Image, Texture2D};

use crate::scene::{Area, Glyph, Typeface};

const SIDE: u16 = 2048;

#[derive(Clone, Copy)]
pub struct Sprite {
    /// In pixels, from the left end of the baseline.
    pub place: Area,
    pub uv: Area,
}

pub struct Atlas {
    pub texture: Texture2D,
    typeface: Typeface,
    /// By size.
    sprites: HashMap<u16, HashMap<String, Sprite>>,
    /// The next free place, and the bottom of the row that it is in.
    pen: (usize, usize),
    shelf_bottom: usize,
}

impl Atlas {
    pub fn new() -> Self {
        let texture = Texture2D::from_rgba8(SIDE, SIDE, &vec![0; usize::from(SIDE).pow(2) * 4]);
        texture.set_filter(FilterMode::Nearest);
        Self {
            texture,
            typeface: Typeface::default(),
            sprites: HashMap::new(),
            pen: (0, 0),
            shelf_bottom: 0,
        }
    }

    /// Call before a frame. Resizing leaves letters of many sizes behind, and this clears them.
    pub fn make_room(&mut self) {
        if self.shelf_bottom > usize::from(SIDE) * 3 / 4 {
            self.sprites.clear();
            (self.pen, self.shelf_bottom) = ((0, 0), 0);
        }
    }

    pub fn sprite(&mut self, piece: &str, size: u16) -> Option<Sprite> {
        if let Some(&sprite) = self.sprites.get(&size).and_then(|known| known.get(piece)) {
            return Some(sprite);
        }
        let glyph = &self.typeface.piece(piece, size);
        if self.pen.0 + glyph.width > SIDE.into() {
            self.pen = (0, self.shelf_bottom);
        }
        let (x, y) = self.pen;
        if glyph.coverage.is_empty()
            || x + glyph.width > SIDE.into()
            || y + glyph.height > SIDE.into()
        {
            return None;
        }
        upload(&self.texture, self.pen, glyph);
        self.pen.0 += glyph.width + 1;
        self.shelf_bottom = self.shelf_bottom.max(y + glyph.height + 1);

        let (corner, extent) =
            (vec2(x as f32, y as f32), vec2(glyph.width as f32, glyph.height as f32));
        let uv = Area { min: corner / f32::from(SIDE), max: (corner + extent) / f32::from(SIDE) };
        let sprite = Sprite { place: glyph.area_at(Vec2::ZERO), uv };
        self.sprites.entry(size).or_default().insert(piece.to_owned(), sprite);
        Some(sprite)
    }
}

fn upload(texture: &Texture2D, (x, y): (usize, usize), glyph: &Glyph) {
    let bytes =
        glyph.coverage.iter().flat_map(|&alpha| [u8::MAX, u8::MAX, u8::MAX, alpha]).collect();
    let image = Image { bytes, width: glyph.width as u16, height: glyph.height as u16 };
    texture.update_part(&image, x as i32, y as i32, glyph.width as i32, glyph.height as i32);
}
