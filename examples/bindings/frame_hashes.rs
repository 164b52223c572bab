//! Prints the hash of each of a scene's frames, through the C API.
//!
//! Usage: frame_hashes SCENE

use std::ffi::{c_void, CStr, CString};
use std::os::raw::{c_char, c_int};
use std::process::ExitCode;

#[repr(C)]
struct Image {
    width: c_int,
    height: c_int,
    pixels: *const u32,
}

type Receiver = unsafe extern "C" fn(*mut c_void, c_int, *const Image);

#[link(name = "s3dref_c")]
extern "C" {
    fn s3dref_message() -> *const c_char;
    fn s3dref_scene_load(file: *const c_char) -> *mut c_void;
    fn s3dref_scene_render_all(scene: *const c_void, to: Receiver, user: *mut c_void) -> c_int;
    fn s3dref_scene_free(scene: *mut c_void);
    fn s3dref_image_hash(image: *const Image, hash: *mut c_char) -> c_int;
}

unsafe extern "C" fn keep_hash(hashes: *mut c_void, _frame: c_int, image: *const Image) {
    let mut hash = [0; 17];
    s3dref_image_hash(image, hash.as_mut_ptr());
    (*hashes.cast::<Vec<String>>()).push(copy_string(hash.as_ptr()));
}

unsafe fn copy_string(text: *const c_char) -> String {
    CStr::from_ptr(text).to_string_lossy().into_owned()
}

fn frame_hashes(file: String) -> Result<Vec<String>, String> {
    let file = CString::new(file).map_err(|error| error.to_string())?;
    let mut hashes: Vec<String> = Vec::new();
    unsafe {
        let scene = s3dref_scene_load(file.as_ptr());
        let user = std::ptr::addr_of_mut!(hashes).cast();
        let failed = scene.is_null() || s3dref_scene_render_all(scene, keep_hash, user) != 0;
        s3dref_scene_free(scene);
        if failed {
            return Err(copy_string(s3dref_message()));
        }
    }
    Ok(hashes)
}

fn main() -> ExitCode {
    let usage = || "usage: frame_hashes SCENE".to_string();
    let file = std::env::args().nth(1).ok_or_else(usage);
    match file.and_then(frame_hashes) {
        Ok(hashes) => {
            for (frame, hash) in hashes.iter().enumerate() {
                println!("{frame} {hash}");
            }
            ExitCode::SUCCESS
        }
        Err(message) => {
            eprintln!("{message}");
            ExitCode::from(2)
        }
    }
}
