//! A figure as files.

use super::format::{pdf, png, svg, tikz};
use super::scene::Item;
use super::{Figure, LAYER_DPI, PNG_DPI, layout};
use crate::Result;
use crate::error::{choose, invalid};
use crate::file::{self, Draft, Folder};
use crate::text::remark;
use std::path::Path;

#[derive(Clone, Copy, PartialEq)]
enum Format {
    Svg,
    Png,
    Pdf,
    Tikz,
}

const FORMATS: [(&str, Format); 5] = [
    ("svg", Format::Svg),
    ("png", Format::Png),
    ("pdf", Format::Pdf),
    ("tex", Format::Tikz),
    ("tikz", Format::Tikz),
];

impl Figure {
    /// Writes `.svg`, `.png`, `.pdf`, or `.tex` for TikZ, whose raster layers become files beside
    /// it. A stream such as `-` takes SVG.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        self.write(path.as_ref(), format_of(path.as_ref())?)
    }

    /// Like [`save`](Self::save), in the format `svg`, `png`, `pdf` or `tex` whatever the path ends
    /// in.
    pub fn save_as(&self, path: impl AsRef<Path>, format: &str) -> Result<()> {
        self.write(path.as_ref(), choose("figure format", format, &FORMATS)?)
    }

    /// The files that [`save`](Self::save) would write under this name.
    pub(crate) fn drafts(&self, name: &str) -> Result<Vec<Draft>> {
        let path = Path::new(name);
        let mut drafts = Vec::new();
        let bytes = self.encode(path, format_of(path)?, &mut drafts)?;
        drafts.push(Draft::new(name, bytes));
        Ok(drafts)
    }

    /// The TikZ picture of a figure that has no raster layer.
    pub(crate) fn tikz(&self) -> Result<String> {
        tikz::write(
            &layout::compose(self, LAYER_DPI)?,
            Path::new(""),
            &mut Vec::new(),
            &mut Vec::new(),
        )
    }

    fn write(&self, path: &Path, format: Format) -> Result<()> {
        let mut rasters = Vec::new();
        let bytes = self.encode(path, format, &mut rasters)?;
        let write_figure = || file::write(path, |out| Ok(out.write_all(&bytes)?));
        if file::is_stream(path) && !rasters.is_empty() {
            return Err(invalid!(
                "this TikZ figure needs PNG files beside it; write it to a file, or as PDF"
            ));
        }
        if file::is_stream(path) || format != Format::Tikz {
            return write_figure();
        }
        let owner = format!("{}.tex", tikz::tex_safe_stem(path));
        let beside = Folder::open(path.parent().unwrap_or(path), &owner)?;
        rasters.iter().try_for_each(|raster| beside.admit_draft(raster))?;
        rasters.iter().try_for_each(|raster| beside.write_draft(raster))?;
        write_figure()?;
        beside.finish()
    }

    fn encode(&self, path: &Path, format: Format, rasters: &mut Vec<Draft>) -> Result<Vec<u8>> {
        let scene = layout::compose(self, if format == Format::Png { PNG_DPI } else { LAYER_DPI })?;
        let mut remarks = scene.remarks.clone();
        let bytes = match format {
            Format::Svg => svg::write(&scene, 1.0, svg::Letters::Outlined)?.into_bytes(),
            Format::Png => png::write(&scene, self.dpi.unwrap_or(PNG_DPI))?,
            Format::Pdf => pdf::write(&scene)?,
            Format::Tikz => tikz::write(&scene, path, rasters, &mut remarks)?.into_bytes(),
        };
        let has_raster = scene.items.iter().any(|item| matches!(item, Item::Image { .. }));
        if self.dpi.is_some() && format != Format::Png && !has_raster {
            remarks.push("the dpi changes nothing, since the figure has no raster layer".into());
        }
        remark::print(&remarks);
        Ok(bytes)
    }
}

fn format_of(path: &Path) -> Result<Format> {
    let extension = path.extension().unwrap_or_default().to_string_lossy();
    match FORMATS.iter().find(|format| format.0.eq_ignore_ascii_case(&extension)) {
        Some(&(_, format)) => Ok(format),
        None if extension.is_empty() && file::is_stream(path) => Ok(Format::Svg),
        None => Err(invalid!(
            "{} names no figure format; end it in .svg, .png, .pdf or .tex",
            path.display()
        )),
    }
}
