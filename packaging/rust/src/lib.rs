#![doc = include_str!("../README.md")]

mod ffi {
    include!(concat!(env!("OUT_DIR"), "/ffi.rs"));
}

#[macro_use]
mod boundary;
mod context;
mod image;
mod judge;
mod resources;
mod scene;

pub use boundary::{Error, Result};
pub use context::{assemble, ClearMask, Context, Options};
pub use ffi::{
    BlendFactor, BlockFamily, BufferUsage, CompareMode, ContextProperties, FillMode, MipFilter, Profile,
    ProgramType, Rectangle, StencilAction, TestOrder, TextureFilter, TextureFormat, TriangleFace,
    VertexFormat, WrapMode,
};
pub use image::Image;
pub use judge::{Gpu, Judge, Outcome, Precision, Verdict};
pub use resources::{
    CubeTexture, IndexBuffer, Program, RectangleTexture, Texture, TextureBase, VertexBuffer, VideoTexture,
};
pub use scene::Scene;

#[doc(hidden)]
pub use judge::assert_conforms_at;

/// Of the library that is linked.
pub fn version() -> String {
    unsafe { boundary::copy_text(ffi::s3dref_version()) }
}

/// Names the arithmetic that decides a frame's bits. It rises only when a wrong result is corrected.
pub fn rules_revision() -> i32 {
    unsafe { ffi::s3dref_rules_revision() }
}
