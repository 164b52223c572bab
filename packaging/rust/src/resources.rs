use crate::{ffi, Image, Result};

macro_rules! resources {
    ($($(#[$doc:meta])* $name:ident)*) => {$(
        $(#[$doc])*
        ///
        /// Once it is dropped, it lives on for as long as its context has it bound.
        #[derive(Debug)]
        pub struct $name(pub(crate) *mut ffi::Resource);

        impl $name {
            methods! {
                /// Frees it at once, even if it is bound.
                fn dispose() = s3dref_resource_dispose();
            }
        }

        impl Drop for $name {
            fn drop(&mut self) {
                unsafe { ffi::s3dref_resource_free(self.0) }
            }
        }

        impl Handle for $name {
            fn handle(&self) -> *mut ffi::Resource {
                self.0
            }
        }
    )*};
}

resources! {
    /// A `VertexBuffer3D`.
    VertexBuffer
    /// An `IndexBuffer3D`.
    IndexBuffer
    /// A `Program3D`.
    Program
    /// A texture whose sides are powers of two.
    Texture
    /// Its sides 0 to 5 are +X, -X, +Y, -Y, +Z and -Z.
    CubeTexture
    /// A texture of any size, with no mipmaps.
    RectangleTexture
    /// A texture that shows opaque frames.
    VideoTexture
}

/// Other crates cannot name it, so all handles are the library's.
pub trait Handle {
    fn handle(&self) -> *mut ffi::Resource;
}

pub fn handle_of<Resource: Handle + ?Sized>(resource: Option<&Resource>) -> *const ffi::Resource {
    resource.map_or(std::ptr::null(), |resource| resource.handle())
}

/// Any kind of texture.
pub trait TextureBase: Handle {
    /// What a level holds, at 8 bits a channel.
    fn read_pixels(&self, side: i32, miplevel: i32) -> Result<Image> {
        unsafe { Image::take(ffi::s3dref_texture_read_pixels(self.handle(), side, miplevel)) }
    }
}

impl TextureBase for Texture {}
impl TextureBase for CubeTexture {}
impl TextureBase for RectangleTexture {}
impl TextureBase for VideoTexture {}

impl VertexBuffer {
    methods! {
        fn upload_from_vector(data: &[f32], start_vertex: i32, num_vertices: i32)
            = s3dref_vertex_buffer_upload_from_vector(data.as_ptr(), data.len(), start_vertex, num_vertices);
        fn upload_from_byte_array(data: &[u8], offset: i32, start_vertex: i32, num_vertices: i32)
            = s3dref_vertex_buffer_upload_from_byte_array(
                data.as_ptr(), data.len(), offset, start_vertex, num_vertices);
    }
}

impl IndexBuffer {
    methods! {
        /// The low 16 bits of each count.
        fn upload_from_vector(data: &[u32], start_offset: i32, count: i32)
            = s3dref_index_buffer_upload_from_vector(data.as_ptr(), data.len(), start_offset, count);
        fn upload_from_byte_array(data: &[u8], offset: i32, start_offset: i32, count: i32)
            = s3dref_index_buffer_upload_from_byte_array(data.as_ptr(), data.len(), offset, start_offset, count);
    }
}

impl Program {
    methods! {
        /// AGAL bytecode, such as [`assemble`](crate::assemble) gives.
        fn upload(vertex: &[u8], fragment: &[u8])
            = s3dref_program_upload(vertex.as_ptr(), vertex.len(), fragment.as_ptr(), fragment.len());
    }
}

impl Texture {
    methods! {
        fn upload_from_bitmap_data(source: &Image, miplevel: i32)
            = s3dref_texture_upload_from_bitmap_data(&source.view(), miplevel);
        fn upload_from_bitmap_data_async(source: &Image, miplevel: i32)
            = s3dref_texture_upload_from_bitmap_data_async(&source.view(), miplevel);
        fn upload_from_byte_array(data: &[u8], offset: i32, miplevel: i32)
            = s3dref_texture_upload_from_byte_array(data.as_ptr(), data.len(), offset, miplevel);
        fn upload_from_byte_array_async(data: &[u8], offset: i32, miplevel: i32)
            = s3dref_texture_upload_from_byte_array_async(data.as_ptr(), data.len(), offset, miplevel);
        fn upload_compressed_texture_from_byte_array(data: &[u8], offset: i32, is_async: bool)
            = s3dref_texture_upload_compressed_texture_from_byte_array(
                data.as_ptr(), data.len(), offset, is_async.into());
    }
}

impl CubeTexture {
    methods! {
        fn upload_from_bitmap_data(source: &Image, side: i32, miplevel: i32)
            = s3dref_cube_texture_upload_from_bitmap_data(&source.view(), side, miplevel);
        fn upload_from_byte_array(data: &[u8], offset: i32, side: i32, miplevel: i32)
            = s3dref_cube_texture_upload_from_byte_array(data.as_ptr(), data.len(), offset, side, miplevel);
        fn upload_compressed_texture_from_byte_array(data: &[u8], offset: i32, is_async: bool)
            = s3dref_cube_texture_upload_compressed_texture_from_byte_array(
                data.as_ptr(), data.len(), offset, is_async.into());
    }
}

impl RectangleTexture {
    methods! {
        fn upload_from_bitmap_data(source: &Image)
            = s3dref_rectangle_texture_upload_from_bitmap_data(&source.view());
        fn upload_from_bitmap_data_async(source: &Image)
            = s3dref_rectangle_texture_upload_from_bitmap_data_async(&source.view());
        fn upload_from_byte_array(data: &[u8], offset: i32)
            = s3dref_rectangle_texture_upload_from_byte_array(data.as_ptr(), data.len(), offset);
        fn upload_from_byte_array_async(data: &[u8], offset: i32)
            = s3dref_rectangle_texture_upload_from_byte_array_async(data.as_ptr(), data.len(), offset);
    }
}

impl VideoTexture {
    methods! {
        /// Takes the place of `attachNetStream` and `attachCamera`.
        fn upload_frame(frame: &Image) = s3dref_video_texture_upload_frame(&frame.view());
    }
}
