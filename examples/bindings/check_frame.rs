//! Checks whether a conformant GPU could have drawn a PNG file as a scene's last frame, through the C API.
//!
//! Usage: check_frame SCENE IMAGE.png

use std::ffi::{c_void, CStr, CString};
use std::os::raw::{c_char, c_int};
use std::process::ExitCode;
use std::ptr::{null, null_mut};

const LAST_FRAME: c_int = -1;
const ERROR: c_int = 2;

#[link(name = "s3dref_c")]
extern "C" {
    fn s3dref_message() -> *const c_char;
    fn s3dref_scene_load(file: *const c_char) -> *mut c_void;
    fn s3dref_scene_free(scene: *mut c_void);
    fn s3dref_image_load(png: *const c_char) -> *mut c_void;
    fn s3dref_image_free(image: *mut c_void);
    fn s3dref_check_ranges(
        scene: *const c_void,
        frame: c_int,
        actual: *const c_void,
        gpu: *const c_void,
        verdict: *mut c_void,
    ) -> c_int;
}

/// The status, and the message that goes with it.
fn check_frame(scene_file: &CStr, image_file: &CStr) -> (c_int, String) {
    let mut status = ERROR;
    unsafe {
        let scene = s3dref_scene_load(scene_file.as_ptr());
        if !scene.is_null() {
            let image = s3dref_image_load(image_file.as_ptr());
            if !image.is_null() {
                status = s3dref_check_ranges(scene, LAST_FRAME, image, null(), null_mut());
            }
            s3dref_image_free(image);
        }
        s3dref_scene_free(scene);
        let message = CStr::from_ptr(s3dref_message());
        (status, message.to_string_lossy().into_owned())
    }
}

fn main() -> ExitCode {
    let files: Vec<CString> = std::env::args().skip(1).flat_map(CString::new).collect();
    let (status, message) = match &files[..] {
        [scene, image] => check_frame(scene, image),
        _ => (ERROR, "usage: check_frame SCENE IMAGE.png".to_string()),
    };
    println!("{message}");
    ExitCode::from(status as u8)
}
