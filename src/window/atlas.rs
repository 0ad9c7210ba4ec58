//! A texture atlas: one texture with every piece of text in use, so that all text is one draw call.
//!
//! Without a graphics card each triangle counts, so a piece is several letters where it can be.
//! Pieces are packed from left to right, in rows.

use std::collections::HashMap;

use glam::{Vec2, vec2};
use macroquad::texture::{FilterMode, Image, Texture2D};

use crate::scene::{Area, Glyph, GlyphCache};

const SIDE_PX: usize = 2048;
/// The atlas is cleared once its rows pass this line, which leaves room for one frame's new text.
const FULL_AT_PX: usize = SIDE_PX * 3 / 4;
/// Between pieces, so that none bleeds into its neighbour.
const GAP_PX: usize = 1;

/// One piece of text in the atlas.
#[derive(Clone, Copy)]
pub struct AtlasEntry {
    /// Where to draw it, in pixels from the left end of the baseline.
    pub bounds: Area,
    /// Where it is in the texture, from 0 to 1.
    pub uv: Area,
}

/// Where the next piece goes.
#[derive(Default)]
struct Cursor {
    x: usize,
    y: usize,
    next_row_y: usize,
}

pub struct Atlas {
    pub texture: Texture2D,
    glyph_cache: GlyphCache,
    /// By font size, and then by text.
    entries: HashMap<u16, HashMap<String, AtlasEntry>>,
    cursor: Cursor,
}

impl Atlas {
    pub fn new() -> Self {
        let transparent = vec![0; SIDE_PX * SIDE_PX * 4];
        let texture = Texture2D::from_rgba8(SIDE_PX as u16, SIDE_PX as u16, &transparent);
        texture.set_filter(FilterMode::Nearest);
        Self {
            texture,
            glyph_cache: GlyphCache::default(),
            entries: HashMap::new(),
            cursor: Cursor::default(),
        }
    }

    /// Call before a frame's text. Resizing the window leaves letters of many sizes behind.
    pub fn clear_if_full(&mut self) {
        if self.cursor.next_row_y > FULL_AT_PX {
            self.entries.clear();
            self.cursor = Cursor::default();
        }
    }

    /// `None` if the piece is blank, or if there is no room for it.
    pub fn get_or_insert(&mut self, piece: &str, font_size: u16) -> Option<AtlasEntry> {
        if let Some(entries) = self.entries.get(&font_size)
            && let Some(&entry) = entries.get(piece)
        {
            return Some(entry);
        }

        let glyph = self.glyph_cache.piece(piece, font_size);
        let (x, y) = self.cursor.allocate(&glyph)?;
        upload(&self.texture, x, y, &glyph);

        let corner = vec2(x as f32, y as f32);
        let size = vec2(glyph.width as f32, glyph.height as f32);
        let uv = Area { min: corner / SIDE_PX as f32, max: (corner + size) / SIDE_PX as f32 };
        let entry = AtlasEntry { bounds: glyph.area_at(Vec2::ZERO), uv };
        self.entries.entry(font_size).or_default().insert(piece.to_owned(), entry);
        Some(entry)
    }
}

impl Cursor {
    /// Takes room for a glyph, and returns the x and y of its top left corner.
    fn allocate(&mut self, glyph: &Glyph) -> Option<(usize, usize)> {
        if self.x + glyph.width > SIDE_PX {
            self.x = 0;
            self.y = self.next_row_y;
        }
        let fits = self.x + glyph.width <= SIDE_PX && self.y + glyph.height <= SIDE_PX;
        if !fits || glyph.coverage.is_empty() {
            return None;
        }

        let corner = (self.x, self.y);
        self.x += glyph.width + GAP_PX;
        self.next_row_y = self.next_row_y.max(self.y + glyph.height + GAP_PX);
        Some(corner)
    }
}

/// Glyphs are stored in white, and take their colour from the vertices that draw them.
fn upload(texture: &Texture2D, x: usize, y: usize, glyph: &Glyph) {
    let white_with_alpha = |&alpha: &u8| [u8::MAX, u8::MAX, u8::MAX, alpha];
    let bytes = glyph.coverage.iter().flat_map(white_with_alpha).collect();
    let image = Image { bytes, width: glyph.width as u16, height: glyph.height as u16 };
    texture.update_part(&image, x as i32, y as i32, glyph.width as i32, glyph.height as i32);
}
