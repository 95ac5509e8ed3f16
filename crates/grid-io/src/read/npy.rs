//! A `.npy` array: a header that is a Python dictionary, then the values.

use std::io::Cursor;

use grid_core::text::{Geometry, Reader, Sheet};
use itertools::iproduct;
use npyz::half::f16;
use npyz::{DType, Deserialize, NpyFile, TypeChar};

use super::claims::{self, damaged, unsupported};
use super::error::ReadError;

pub(super) fn read(bytes: &[u8], reader: &Reader) -> Result<Sheet, ReadError> {
    let data = checked_data(bytes)?;
    let file = NpyFile::new(Cursor::new(bytes)).map_err(damaged)?;
    let DType::Plain(number_type) = file.dtype() else {
        return Err(unsupported("an array of records"));
    };
    let array = Array { file, data, reader };
    #[expect(
        clippy::cast_precision_loss,
        reason = "the reader refuses a label that is not exact"
    )]
    match (number_type.type_char(), number_type.size_field()) {
        (TypeChar::Bool, 1) => array.read(|value: bool| f64::from(value)),
        (TypeChar::Int, 1) => array.read(|value: i8| f64::from(value)),
        (TypeChar::Int, 2) => array.read(|value: i16| f64::from(value)),
        (TypeChar::Int, 4) => array.read(|value: i32| f64::from(value)),
        (TypeChar::Int, 8) => array.read(|value: i64| value as f64),
        (TypeChar::Uint, 1) => array.read(|value: u8| f64::from(value)),
        (TypeChar::Uint, 2) => array.read(|value: u16| f64::from(value)),
        (TypeChar::Uint, 4) => array.read(|value: u32| f64::from(value)),
        (TypeChar::Uint, 8) => array.read(|value: u64| value as f64),
        (TypeChar::Float, 2) => array.read(|value: f16| f64::from(value)),
        (TypeChar::Float, 4) => array.read(|value: f32| f64::from(value)),
        (TypeChar::Float, 8) => array.read(|value: f64| value),
        _ => Err(unsupported(format_args!(
            "an array of the type {number_type}; save it as bool, int or float of at most 64 bits"
        ))),
    }
}

/// The bytes after the header. The parser sets aside the length that the header claims, recurses
/// on its brackets and multiplies its sides, so those are checked first.
fn checked_data(bytes: &[u8]) -> Result<&[u8], ReadError> {
    let (length, rest) = match bytes.get(b"\x93NUMPY".len()..) {
        Some([1, _, a, b, rest @ ..]) => (u32::from_le_bytes([*a, *b, 0, 0]), rest),
        Some([_, _, a, b, c, d, rest @ ..]) => (u32::from_le_bytes([*a, *b, *c, *d]), rest),
        _ => return Err(damaged("the array has no header")),
    };
    let Some((header, data)) = rest.split_at_checked(length as usize) else {
        return Err(damaged("the array ends within its header"));
    };
    let header = String::from_utf8_lossy(header);
    if header.trim_end().len() > 1024 || header.matches(['{', '[', '(']).count() > 2 {
        return Err(unsupported("an array of records"));
    }
    let numbers = header
        .split(|mark: char| !mark.is_ascii_digit())
        .filter(|it| !it.is_empty());
    let mut product = Some(1_u64);
    for number in numbers {
        product = product.and_then(|it| it.checked_mul(number.parse::<u64>().ok()?.max(1)));
    }
    if product.is_none() {
        return Err(damaged("the array claims more values than can be counted"));
    }
    Ok(data)
}

struct Array<'a> {
    file: NpyFile<Cursor<&'a [u8]>>,
    data: &'a [u8],
    reader: &'a Reader,
}

impl Array<'_> {
    fn read<T: Deserialize>(self, to_number: impl Fn(T) -> f64) -> Result<Sheet, ReadError> {
        let (sides, strides, geometry) = match (self.file.shape(), self.file.strides()) {
            (&[height, width], &[down, across]) => {
                ([1, height, width], [0, down, across], Geometry::Squares)
            }
            (&[layers, height, width], &[deeper, down, across]) => (
                [layers, height, width],
                [deeper, down, across],
                Geometry::Cubes {
                    layers: layers as usize,
                },
            ),
            (shape, _) => {
                let what =
                    format!("an array of the shape {shape:?}; a grid has two dimensions or three");
                return Err(unsupported(what));
            }
        };
        let size = claims::size(self.file.shape(), self.reader.cell_limit())?;
        let needed = self.file.len() * size_of::<T>() as u64;
        let found = self.data.len() as u64;
        if found != needed {
            return Err(damaged(format_args!(
                "the array needs {needed} bytes of values, and has {found}"
            )));
        }

        let mut values = self.file.data::<T>().map_err(unsupported)?;
        let mut failure = None;
        let places = iproduct!(0..sides[0], 0..sides[1], 0..sides[2]);
        let numbers = places.map_while(|(layer, row, col)| {
            let index = layer * strides[0] + row * strides[1] + col * strides[2];
            let value = values.read_at(index).map_err(|error| failure = Some(error));
            Some(Some(to_number(value.ok()?)))
        });
        let sheet = self.reader.array(size, geometry, numbers);
        match failure {
            Some(error) => Err(damaged(error)),
            None => Ok(sheet?),
        }
    }
}
