//! plotters as a cell imports it: the crate itself, with a bitmap back end that needs no system
//! fonts.

pub use ::plotters::*;

/// plotters' prelude.
pub mod prelude {
    pub use super::backend::BitMapBackend;
    pub use super::evcxr::{evcxr_bitmap_figure, evcxr_figure};
    pub use ::plotters::prelude::*;
}

/// plotters' back ends.
pub mod backend {
    pub use crate::figure::bitmap::BitMapBackend;
    pub use ::plotters::backend::*;
}

/// Figures that show in a cell.
pub mod evcxr {
    pub use ::plotters::evcxr::*;

    use super::backend::BitMapBackend;
    use crate::figure::bitmap::png_of;
    use ::plotters::backend::SVGBackend;
    use ::plotters::coord::Shift;
    use ::plotters::drawing::{DrawingArea, IntoDrawingArea};
    use ::plotters::style::WHITE;
    use base64::Engine;
    use base64::engine::general_purpose::STANDARD as BASE64;

    /// A picture in pixels.
    pub struct Bitmap {
        png: Vec<u8>,
        style: String,
    }

    type Drawn = Result<(), Box<dyn std::error::Error>>;

    /// plotters' function of this name, on white, since its black lines would vanish in a dark theme.
    pub fn evcxr_figure(
        size: (u32, u32),
        draw: impl FnOnce(DrawingArea<SVGBackend, Shift>) -> Drawn,
    ) -> SVGWrapper {
        ::plotters::evcxr::evcxr_figure(size, |root| {
            root.fill(&WHITE)?;
            draw(root)
        })
    }

    /// Like `evcxr_figure`, in pixels, which keeps a figure of very many marks small. It panics if
    /// `draw` fails.
    pub fn evcxr_bitmap_figure(
        size: (u32, u32),
        draw: impl FnOnce(DrawingArea<BitMapBackend, Shift>) -> Drawn,
    ) -> Bitmap {
        let mut pixels = vec![u8::MAX; 3 * size.0 as usize * size.1 as usize];
        draw(BitMapBackend::with_buffer(&mut pixels, size).into_drawing_area())
            .expect("the drawing failed");
        Bitmap {
            png: png_of(size, &pixels).expect("the picture has no pixels"),
            style: String::new(),
        }
    }

    impl Bitmap {
        /// Sets the picture's CSS, such as `width: 60%`.
        #[must_use]
        pub fn style(self, style: impl Into<String>) -> Bitmap {
            Bitmap { style: style.into(), ..self }
        }

        /// Shows the picture in a notebook.
        pub fn evcxr_display(&self) {
            let (png, style) = (BASE64.encode(&self.png), crate::text::escape::html(&self.style));
            let html = format!(
                "<img alt=\"A figure\" style=\"{style}\" src=\"data:image/png;base64,{png}\">"
            );
            let picture =
                if style.is_empty() { ("image/png", &*png) } else { ("text/html", &*html) };
            crate::notebook::channel::show(&[("text/plain", "A figure"), picture]);
        }
    }
}
