//! The plotters back end that records a figure, so that every format is written from one scene.

pub(super) use super::caption::Caption;
use super::clip;
use super::layers::Mapping;
use super::lettering::{Lettering, SMALL};
use super::panel::{Heat, Point};
use super::raster::Raster;
use crate::text::typeset::{Family, Type};
use crate::{Error, Result};
use plotters::coord::Shift;
use plotters::coord::types::RangedCoordf64;
use plotters::prelude::*;
use plotters_backend::{
    BackendColor, BackendCoord, BackendStyle, BackendTextStyle, DrawingErrorKind,
};
use std::cell::RefCell;
use std::convert::Infallible;
use std::rc::Rc;

/// plotters draws on whole pixels, so its pixel is made a tenth of a point.
const PIXELS_PER_POINT: f64 = 10.0;
/// In points. Journals refuse thinner lines, which drop out in print.
const THINNEST_LINE: f64 = 0.3;

/// A length in points, in the units that plotters takes within
/// [`Figure::draw`](super::Figure::draw).
pub fn pt(points: f64) -> u32 {
    (points * PIXELS_PER_POINT).round() as u32
}

/// A plotters chart over one panel.
pub type Chart<'a> = ChartContext<'a, Canvas, Cartesian2d<RangedCoordf64, RangedCoordf64>>;

/// Positions are in points from the top left corner.
pub(super) struct Scene {
    pub width: f64,
    pub height: f64,
    pub title: String,
    pub provenance: String,
    pub items: Vec<Item>,
    pub remarks: Vec<String>,
    /// The panels that consist of cells, each with its place.
    pub heats: Vec<(Heat, Mapping)>,
}

pub(super) enum Item {
    Path { points: Vec<Point>, closed: bool, paint: Paint },
    Circle { center: Point, radius: f64, paint: Paint },
    Text(Caption),
    Image { area: Area, raster: Raster },
}

#[derive(Clone, Copy)]
pub(super) struct Paint {
    pub color: BackendColor,
    /// The width of the outline; without one the shape is filled.
    pub stroke: Option<f64>,
}

impl PartialEq for Paint {
    fn eq(&self, other: &Paint) -> bool {
        let look = |paint: &Paint| (paint.color.rgb, paint.color.alpha, paint.stroke);
        look(self) == look(other)
    }
}

#[derive(Clone, Copy, Default)]
pub(super) struct Area {
    pub left: f64,
    pub top: f64,
    pub width: f64,
    pub height: f64,
}

impl Area {
    pub fn right(&self) -> f64 {
        self.left + self.width
    }

    pub fn bottom(&self) -> f64 {
        self.top + self.height
    }

    pub fn middle(&self) -> Point {
        (self.left + self.width / 2.0, self.top + self.height / 2.0)
    }

    pub fn grown(&self, margin: f64) -> Area {
        Area::around(self.middle(), self.width + 2.0 * margin, self.height + 2.0 * margin)
    }

    pub fn holds(&self, (x, y): Point) -> bool {
        (self.left..=self.right()).contains(&x) && (self.top..=self.bottom()).contains(&y)
    }

    pub fn overlaps(&self, other: Area) -> bool {
        self.left < other.right()
            && other.left < self.right()
            && self.top < other.bottom()
            && other.top < self.bottom()
    }

    pub fn around((x, y): Point, width: f64, height: f64) -> Area {
        Area { left: x - width / 2.0, top: y - height / 2.0, width, height }
    }
}

/// The plotters back end behind every figure.
#[derive(Clone)]
pub struct Canvas {
    size: (u32, u32),
    /// Where its top left corner lies in the scene.
    origin: Point,
    items: Rc<RefCell<Vec<Item>>>,
}

type Drawn = Result<(), DrawingErrorKind<Infallible>>;

fn paint(style: &impl BackendStyle, fill: bool) -> Paint {
    let stroke = (f64::from(style.stroke_width()) / PIXELS_PER_POINT).max(THINNEST_LINE);
    Paint { color: style.color(), stroke: (!fill).then_some(stroke) }
}

/// The type that plotters asks for. No text is smaller than the figure's own.
fn styled_type(style: &impl BackendTextStyle) -> Result<Type, DrawingErrorKind<Infallible>> {
    let family = Family::named(style.family().as_str())
        .map_err(|error| DrawingErrorKind::FontError(error.into()))?;
    Ok(Type::new(family, (style.size() / PIXELS_PER_POINT).max(SMALL)))
}

impl Canvas {
    pub(super) fn new(size: (u32, u32), origin: Point) -> Canvas {
        Canvas { size, origin, items: Rc::default() }
    }

    pub(super) fn take_items(&self) -> Vec<Item> {
        self.items.take()
    }

    fn in_points(&self, (x, y): BackendCoord) -> Point {
        (
            self.origin.0 + f64::from(x) / PIXELS_PER_POINT,
            self.origin.1 + f64::from(y) / PIXELS_PER_POINT,
        )
    }

    fn path(
        &self,
        points: impl IntoIterator<Item = BackendCoord>,
        closed: bool,
        paint: Paint,
    ) -> Drawn {
        let points: Vec<Point> = points.into_iter().map(|point| self.in_points(point)).collect();
        if points.len() > 1 && paint.color.alpha > 0.0 {
            self.items.borrow_mut().push(Item::Path { points, closed, paint });
        }
        Ok(())
    }
}

impl DrawingBackend for Canvas {
    type ErrorType = Infallible;

    fn get_size(&self) -> (u32, u32) {
        self.size
    }

    fn ensure_prepared(&mut self) -> Drawn {
        Ok(())
    }

    fn present(&mut self) -> Drawn {
        Ok(())
    }

    fn draw_pixel(&mut self, (x, y): BackendCoord, color: BackendColor) -> Drawn {
        self.draw_rect((x, y), (x.saturating_add(3), y.saturating_add(3)), &color, true)
    }

    fn draw_line<S: BackendStyle>(
        &mut self,
        from: BackendCoord,
        to: BackendCoord,
        style: &S,
    ) -> Drawn {
        self.path([from, to], false, paint(style, false))
    }

    fn draw_rect<S: BackendStyle>(
        &mut self,
        from: BackendCoord,
        to: BackendCoord,
        style: &S,
        fill: bool,
    ) -> Drawn {
        self.path([from, (to.0, from.1), to, (from.0, to.1)], true, paint(style, fill))
    }

    fn draw_path<S: BackendStyle, I: IntoIterator<Item = BackendCoord>>(
        &mut self,
        path: I,
        style: &S,
    ) -> Drawn {
        self.path(path, false, paint(style, false))
    }

    fn fill_polygon<S: BackendStyle, I: IntoIterator<Item = BackendCoord>>(
        &mut self,
        corners: I,
        style: &S,
    ) -> Drawn {
        self.path(corners, true, paint(style, true))
    }

    fn draw_circle<S: BackendStyle>(
        &mut self,
        center: BackendCoord,
        radius: u32,
        style: &S,
        fill: bool,
    ) -> Drawn {
        let (center, radius) = (self.in_points(center), f64::from(radius) / PIXELS_PER_POINT);
        self.items.borrow_mut().push(Item::Circle { center, radius, paint: paint(style, fill) });
        Ok(())
    }

    fn draw_text<S: BackendTextStyle>(&mut self, text: &str, style: &S, at: BackendCoord) -> Drawn {
        let caption = Caption::styled(text, style, self.in_points(at), styled_type(style)?);
        self.items.borrow_mut().push(Item::Text(caption));
        Ok(())
    }

    fn estimate_text_size<S: BackendTextStyle>(
        &self,
        text: &str,
        style: &S,
    ) -> Result<(u32, u32), DrawingErrorKind<Infallible>> {
        let font = styled_type(style)?;
        Ok((pt(font.set(&text.into()).width), pt(font.size)))
    }
}

impl<E: std::error::Error + Send + Sync> From<DrawingAreaErrorKind<E>> for Error {
    fn from(error: DrawingAreaErrorKind<E>) -> Error {
        Error::Library(format!("plotters: {error}"))
    }
}

/// Draws plotters' elements, with lengths in points.
pub(super) struct Pen {
    pub lettering: Lettering,
    /// The resolution of raster layers.
    pub dpi: u32,
    pub remarks: RefCell<Vec<String>>,
    canvas: Canvas,
    root: DrawingArea<Canvas, Shift>,
}

fn pixel((x, y): Point) -> BackendCoord {
    ((x * PIXELS_PER_POINT).round() as i32, (y * PIXELS_PER_POINT).round() as i32)
}

impl Pen {
    pub fn new(width: f64, height: f64, lettering: Lettering, dpi: u32) -> Pen {
        let canvas = Canvas::new((pt(width), pt(height)), (0.0, 0.0));
        Pen {
            lettering,
            dpi,
            remarks: RefCell::default(),
            root: canvas.clone().into_drawing_area(),
            canvas,
        }
    }

    pub fn line(&self, points: &[Point], color: RGBColor, width: f64) -> Result<()> {
        let pixels: Vec<BackendCoord> = points.iter().copied().map(pixel).collect();
        Ok(self
            .root
            .draw(&PathElement::new(pixels, ShapeStyle::from(color).stroke_width(pt(width))))?)
    }

    pub fn polygon(&self, corners: &[Point], color: impl Color) -> Result<()> {
        Ok(self
            .root
            .draw(&Polygon::new(Vec::from_iter(corners.iter().copied().map(pixel)), color))?)
    }

    pub fn outline(&self, corners: &[Point], color: RGBColor, width: f64) -> Result<()> {
        self.line(&[corners, &corners[..1]].concat(), color, width)
    }

    pub fn rectangle(&self, area: Area, style: ShapeStyle) -> Result<()> {
        Ok(self.root.draw(&Rectangle::new(
            [pixel((area.left, area.top)), pixel((area.right(), area.bottom()))],
            style,
        ))?)
    }

    pub fn circle(&self, center: Point, radius: f64, style: ShapeStyle) -> Result<()> {
        Ok(self.root.draw(&Circle::new(pixel(center), pt(radius), style))?)
    }

    /// Sets the caption in the figure's own font.
    pub fn text(&self, caption: Caption) {
        let font = Type { is_bold: caption.font.is_bold, ..self.lettering.font(caption.font.size) };
        if !caption.label.is_empty() {
            self.extend([Item::Text(Caption { font, ..caption })]);
        }
    }

    /// How many pixels of a raster layer fill a length.
    pub fn pixels(&self, length: f64) -> usize {
        (length * f64::from(self.dpi) / 72.0).ceil() as usize
    }

    pub fn image(&self, area: Area, raster: Raster) {
        self.canvas.items.borrow_mut().push(Item::Image { area, raster });
    }

    pub fn extend(&self, items: impl IntoIterator<Item = Item>) {
        self.canvas.items.borrow_mut().extend(items);
    }

    /// Keeps only that part of a drawing which lies within an area.
    pub fn clipped(&self, area: Area, draw: impl FnOnce() -> Result<()>) -> Result<()> {
        let before = self.canvas.items.borrow().len();
        draw()?;
        let drawn = self.canvas.items.borrow_mut().split_off(before);
        self.extend(drawn.into_iter().flat_map(|item| clip::item(area, item)));
        Ok(())
    }

    pub fn finish(self) -> Vec<Item> {
        self.canvas.items.take()
    }
}
