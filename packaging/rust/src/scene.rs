use crate::boundary::{c_path, copy_lines, made};
use crate::judge::judge_with;
use crate::{ffi, Error, Gpu, Image, Judge, Result, Verdict};
use std::path::Path;
use std::ptr;

/// Stage3D calls with all their data, as [`Context::save`](crate::Context::save) and `s3dref record` write them.
#[derive(Debug)]
pub struct Scene(*mut ffi::Scene);

// A scene never changes, and the library keeps its messages for each thread.
unsafe impl Send for Scene {}
unsafe impl Sync for Scene {}

impl Scene {
    pub fn load(file: impl AsRef<Path>) -> Result<Self> {
        made(unsafe { ffi::s3dref_scene_load(c_path(file.as_ref())?.as_ptr()) }).map(Scene)
    }

    /// Such a scene can read no file.
    pub fn parse(json: &str) -> Result<Self> {
        made(unsafe { ffi::s3dref_scene_parse(json.as_ptr().cast(), json.len(), ptr::null()) }).map(Scene)
    }

    pub fn frame_count(&self) -> usize {
        unsafe { ffi::s3dref_scene_frame_count(self.0) as usize }
    }

    /// Frames count from 0.
    pub fn render(&self, frame: usize) -> Result<Image> {
        unsafe { Image::take(ffi::s3dref_scene_render(self.0, frame_number(frame)?)) }
    }

    /// What Flash would have kept quiet about, such as a dropped draw, in this thread's latest render.
    pub fn latest_warnings() -> Vec<String> {
        unsafe { copy_lines(ffi::s3dref_warnings()) }
    }

    /// [`Judge::judge`] for another frame than the last.
    pub fn judge_frame(
        &self,
        frame: usize,
        actual: &Image,
        gpu: &Gpu,
        pictures: Option<&Path>,
    ) -> Result<Verdict> {
        self.judge_at(frame_number(frame)?, actual, gpu, pictures)
    }

    fn judge_at(&self, frame: i32, actual: &Image, gpu: &Gpu, pictures: Option<&Path>) -> Result<Verdict> {
        judge_with(gpu, pictures, |gpu, pictures, figures| unsafe {
            ffi::s3dref_scene_judge(self.0, frame, &actual.view(), gpu, pictures, figures)
        })
    }
}

fn frame_number(frame: usize) -> Result<i32> {
    i32::try_from(frame).map_err(|_| Error::new(format!("there is no frame {frame}")))
}

impl Judge for Scene {
    fn judge(&self, actual: &Image, gpu: &Gpu, pictures: Option<&Path>) -> Result<Verdict> {
        self.judge_at(ffi::S3DREF_LAST_FRAME, actual, gpu, pictures)
    }
}

impl Drop for Scene {
    fn drop(&mut self) {
        unsafe { ffi::s3dref_scene_free(self.0) }
    }
}
