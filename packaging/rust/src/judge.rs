use crate::boundary::{c_path, checked, copy_lines, latest_message};
use crate::{ffi, Error, Image, Result};
use std::os::raw::c_char;
use std::panic::Location;
use std::path::Path;
use std::{ptr, thread};

/// Which GPUs count as conformant.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Precision {
    #[default]
    Desktop = ffi::S3DREF_DESKTOP as isize,
    Strict = ffi::S3DREF_STRICT as isize,
    Mobile = ffi::S3DREF_MOBILE as isize,
}

/// What is known of the GPU that drew an image. What is left out is searched for.
#[derive(Clone, Debug, Default)]
pub struct Gpu {
    pub precision: Precision,
    pub subpixel_bits: Option<u8>,
    /// Such as `vec![1, 4]`.
    pub sample_counts: Vec<u8>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Passed,
    /// No conformant GPU draws this.
    Failed,
    /// Nothing is out of range, but too little is known to pass it.
    Inconclusive,
}

#[derive(Clone, Debug)]
#[must_use = "a wrong frame is a verdict, not an error"]
#[non_exhaustive]
pub struct Verdict {
    pub outcome: Outcome,
    /// The diagnosis: the likely draw, a usual suspect if one explains it, and where the pictures are.
    pub message: String,
    pub failed_pixels: i64,
    /// From 0 to 1.
    pub judged_share: f64,
    /// Such as a dropped draw. The message has them too.
    pub warnings: Vec<String>,
}

pub trait Judge {
    /// Whether a conformant GPU could have drawn `actual` as the latest frame. What is no pass writes
    /// `PICTURES.actual.png`, and likewise `reference`, `low`, `high`, `failures` and `widths`.
    fn judge(&self, actual: &Image, gpu: &Gpu, pictures: Option<&Path>) -> Result<Verdict>;
}

pub fn judge_with(
    gpu: &Gpu,
    pictures: Option<&Path>,
    judge: impl FnOnce(&ffi::Gpu, *const c_char, &mut ffi::Verdict) -> i32,
) -> Result<Verdict> {
    if !gpu.sample_counts.iter().all(|count| count.is_power_of_two()) {
        return Err(Error::new(format!("no GPU has the sample counts {:?}", gpu.sample_counts)));
    }
    let gpu = ffi::Gpu {
        precision: gpu.precision as i32,
        subpixel_bits: gpu.subpixel_bits.map_or(0, i32::from),
        sample_counts: gpu.sample_counts.iter().fold(0, |all, &count| all | i32::from(count)),
    };
    let pictures = pictures.map(c_path).transpose()?;
    let mut figures = ffi::Verdict { failed_pixels: 0, judged_share: 0.0 };
    checked(judge(&gpu, pictures.as_ref().map_or(ptr::null(), |path| path.as_ptr()), &mut figures))?;
    Ok(Verdict {
        outcome: match unsafe { ffi::s3dref_outcome() } {
            ffi::S3DREF_PASSED => Outcome::Passed,
            ffi::S3DREF_INCONCLUSIVE => Outcome::Inconclusive,
            _ => Outcome::Failed,
        },
        message: latest_message(),
        failed_pixels: figures.failed_pixels,
        judged_share: figures.judged_share,
        warnings: unsafe { copy_lines(ffi::s3dref_warnings()) },
    })
}

/// `assert_conforms!(context_or_scene, image)` panics with the diagnosis unless a conformant GPU could have
/// drawn the image as the latest frame. It then leaves pictures, and a context's scene, in `s3dref-failures/`.
/// A third argument may describe the [`Gpu`].
#[macro_export]
macro_rules! assert_conforms {
    ($judge:expr, $actual:expr $(,)?) => {
        $crate::assert_conforms!($judge, $actual, $crate::Gpu::default())
    };
    ($judge:expr, $actual:expr, $gpu:expr $(,)?) => {{
        use $crate::Judge as _;
        // Outside the closure, the arguments may use `?`.
        match (&$judge, &$actual, &$gpu) {
            (judge, actual, gpu) => $crate::assert_conforms_at(module_path!(), |pictures| {
                judge.judge(actual, gpu, Some(pictures))
            }),
        }
    }};
}

#[track_caller]
pub fn assert_conforms_at(module: &str, judge: impl FnOnce(&Path) -> Result<Verdict>) {
    // A test's thread has its name.
    let thread = thread::current();
    let test = thread.name().filter(|&name| name != "main").unwrap_or(module);
    let name = format!("{test}.{}", Location::caller().line()).replace("::", ".");
    let name = name.replace(|letter: char| !letter.is_alphanumeric() && letter != '.', "_");
    match judge(&Path::new("s3dref-failures").join(name)) {
        Ok(verdict) if verdict.outcome == Outcome::Passed => {
            verdict.warnings.iter().for_each(|warning| eprintln!("s3dref: warning: {warning}"));
        }
        Ok(verdict) => panic!("the frame does not conform: {}", verdict.message),
        Err(error) => panic!("the frame could not be judged: {error}"),
    }
}
