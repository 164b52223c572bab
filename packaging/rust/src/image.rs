use crate::boundary::{c_path, checked, copy_text, latest_message, made};
use crate::{ffi, Error, Result};
use std::path::Path;
use std::{fmt, slice};

/// A picture as 0xAARRGGBB words, row by row from the top. Stage3D takes it to be premultiplied.
#[derive(Clone, PartialEq, Eq)]
pub struct Image {
    width: i32,
    height: i32,
    pixels: Vec<u32>, // exactly width * height, on which the library relies
}

impl Image {
    pub fn new(width: u32, height: u32, pixels: Vec<u32>) -> Result<Self> {
        match (i32::try_from(width), i32::try_from(height)) {
            (Ok(width), Ok(height)) if width as u64 * height as u64 == pixels.len() as u64 => {
                Ok(Image { width, height, pixels })
            }
            _ => Err(Error::new(format!("a {width}x{height} image cannot have {} pixels", pixels.len()))),
        }
    }

    /// From four bytes a pixel, top row first, with no padding.
    pub fn from_rgba(width: u32, height: u32, bytes: &[u8]) -> Result<Self> {
        let pixels = bytes.chunks_exact(4);
        if !pixels.remainder().is_empty() {
            return Err(Error::new(format!("{} bytes are no whole number of pixels", bytes.len())));
        }
        let word = |rgba: &[u8]| u32::from_be_bytes([rgba[3], rgba[0], rgba[1], rgba[2]]);
        Self::new(width, height, pixels.map(word).collect())
    }

    /// Pixels pass to and from a file as they are: nothing is premultiplied.
    pub fn load(file: impl AsRef<Path>) -> Result<Self> {
        unsafe { Self::take(ffi::s3dref_image_load(c_path(file.as_ref())?.as_ptr())) }
    }

    pub fn save(&self, png: impl AsRef<Path>) -> Result<()> {
        checked(unsafe { ffi::s3dref_image_save(&self.view(), c_path(png.as_ref())?.as_ptr()) })
    }

    pub fn width(&self) -> u32 {
        self.width as u32
    }

    pub fn height(&self) -> u32 {
        self.height as u32
    }

    pub fn pixels(&self) -> &[u32] {
        &self.pixels
    }

    pub fn pixels_mut(&mut self) -> &mut [u32] {
        &mut self.pixels
    }

    /// What `s3dref render --hash` prints.
    pub fn hash(&self) -> Result<String> {
        let mut digits = [0; 17];
        checked(unsafe { ffi::s3dref_image_hash(&self.view(), digits.as_mut_ptr()) })?;
        Ok(unsafe { copy_text(digits.as_ptr()) })
    }

    /// What differs, if the sizes do, or more than `max_pixels` have a channel over `tolerance` away.
    pub fn difference(&self, actual: &Image, tolerance: u8, max_pixels: u32) -> Result<Option<String>> {
        let status =
            unsafe { ffi::s3dref_check(&self.view(), &actual.view(), tolerance.into(), max_pixels.into()) };
        checked(status)?;
        Ok((status == ffi::S3DREF_DIFFERENT).then(latest_message))
    }

    pub(crate) fn view(&self) -> ffi::Image {
        ffi::Image { width: self.width, height: self.height, pixels: self.pixels.as_ptr() }
    }

    /// Copies and frees what the library has just returned.
    pub(crate) unsafe fn take(returned: *mut ffi::Image) -> Result<Self> {
        let ffi::Image { width, height, pixels } = *made(returned)?;
        let pixels = match width as usize * height as usize {
            0 => Vec::new(),
            count => slice::from_raw_parts(pixels, count).to_vec(),
        };
        ffi::s3dref_image_free(returned);
        Ok(Image { width, height, pixels })
    }
}

impl fmt::Debug for Image {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "a {}x{} image ({})", self.width, self.height, self.hash().unwrap_or_default())
    }
}
