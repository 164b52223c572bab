//! Failures and text, to and from the C library.

use crate::ffi;
use std::ffi::{CStr, CString};
use std::os::raw::c_char;
use std::path::Path;
use std::{fmt, ptr};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    /// The number of the error that Flash throws here, such as 3692.
    pub number: Option<i32>,
    pub message: String,
}

pub type Result<T> = std::result::Result<T, Error>;

impl Error {
    pub(crate) fn new(message: String) -> Self {
        Error { number: None, message }
    }

    fn latest() -> Self {
        let number = unsafe { ffi::s3dref_error_number() };
        Error { number: (number != 0).then_some(number), message: latest_message() }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.message)
    }
}

impl std::error::Error for Error {}

pub fn checked(status: i32) -> Result<()> {
    if status == ffi::S3DREF_ERROR {
        return Err(Error::latest());
    }
    Ok(())
}

pub fn made<T>(pointer: *mut T) -> Result<*mut T> {
    if pointer.is_null() {
        return Err(Error::latest());
    }
    Ok(pointer)
}

/// For a function that measures when it is given no array.
pub fn filled<T: Clone + Default>(fill: impl Fn(*mut T, &mut usize) -> i32) -> Result<Vec<T>> {
    let mut length = 0;
    checked(fill(ptr::null_mut(), &mut length))?;
    let mut elements = vec![T::default(); length];
    checked(fill(elements.as_mut_ptr(), &mut length))?;
    Ok(elements)
}

pub fn or_null<T>(value: Option<&T>) -> *const T {
    value.map_or(ptr::null(), |value| value)
}

pub fn latest_message() -> String {
    unsafe { copy_text(ffi::s3dref_message()) }
}

pub unsafe fn copy_text(text: *const c_char) -> String {
    CStr::from_ptr(text).to_string_lossy().into_owned()
}

pub unsafe fn copy_lines(text: *const c_char) -> Vec<String> {
    copy_text(text).lines().map(String::from).collect()
}

pub fn c_path(path: &Path) -> Result<CString> {
    let text = path.to_str().and_then(|text| CString::new(text).ok());
    text.ok_or_else(|| Error::new(format!("{path:?}: a path must be UTF-8, with no zero byte")))
}

/// Methods that pass `self.0` and their arguments to a C function, and give its status or the resource it made.
macro_rules! methods {
    ($($(#[$doc:meta])* fn $name:ident($($parameter:ident: $type:ty),*) $(-> $made:ident)?
       = $function:ident($($argument:expr),*);)*) => {$(
        $(#[$doc])*
        #[allow(clippy::too_many_arguments)] // they are ActionScript's
        pub fn $name(&self, $($parameter: $type),*) -> $crate::Result<methods!(@type $($made)?)> {
            let result = unsafe { $crate::ffi::$function(self.0, $($argument),*) };
            methods!(@wrap result $($made)?)
        }
    )*};
    (@type) => { () };
    (@type $made:ident) => { $made };
    (@wrap $status:ident) => { $crate::boundary::checked($status) };
    (@wrap $pointer:ident $made:ident) => { $crate::boundary::made($pointer).map($made) };
}
