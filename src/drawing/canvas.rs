//! A picture put together from parts, so that what many pictures share is drawn once.

use resvg::tiny_skia::{Pixmap, Transform};

use super::png::parse;

#[derive(Clone)]
pub struct Canvas(Pixmap);

impl Canvas {
    pub fn of(svg: &str) -> Result<Self, String> {
        let tree = parse(svg)?;
        let size = tree.size().to_int_size();
        let mut pixmap = Pixmap::new(size.width(), size.height()).ok_or("the picture has no size")?;
        resvg::render(&tree, Transform::identity(), &mut pixmap.as_mut());
        Ok(Canvas(pixmap))
    }

    pub fn draw(&mut self, svg: &str) -> Result<(), String> {
        resvg::render(&parse(svg)?, Transform::identity(), &mut self.0.as_mut());
        Ok(())
    }

    /// `part` must lie wholly inside. The library's own way resamples, which takes longer than all the rest of a card.
    pub fn stamp(&mut self, part: &Canvas, left: u32, top: u32) {
        let (width, part_width) = (self.0.width() as usize * 4, part.0.width() as usize * 4);
        let rows = self.0.data_mut().chunks_exact_mut(width).skip(top as usize);
        for (row, part_row) in rows.zip(part.0.data().chunks_exact(part_width)) {
            let (below, above) = (row[left as usize * 4..].as_chunks_mut::<4>().0, part_row.as_chunks::<4>().0);
            for (below, above) in below.iter_mut().zip(above).filter(|(_, above)| above[3] > 0) {
                let through = u16::from(255 - above[3]);
                *below = std::array::from_fn(|at| above[at] + (u16::from(below[at]) * through / 255) as u8);
            }
        }
    }

    /// For a picture that is opaque all over.
    pub fn to_png(&self) -> Result<Vec<u8>, png::EncodingError> {
        let pixels: Vec<[u8; 3]> = self.0.data().as_chunks::<4>().0.iter().map(|&[r, g, b, _]| [r, g, b]).collect();
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, self.0.width(), self.0.height());
        encoder.set_color(png::ColorType::Rgb);
        encoder.set_compression(png::Compression::Fast);
        encoder.set_filter(png::Filter::Up);
        encoder.write_header()?.write_image_data(pixels.as_flattened())?;
        bytes.shrink_to_fit();
        Ok(bytes)
    }
}
