use crate::boundary::{c_path, checked, copy_lines, filled, made, or_null};
use crate::judge::judge_with;
use crate::resources::handle_of;
use crate::*;
use std::ffi::CString;
use std::mem::MaybeUninit;
use std::ops::BitOr;
use std::path::Path;
use std::time::Duration;

#[derive(Clone, Copy, Debug)]
pub struct Options {
    /// For the context's own frames. Judging always uses [`TestOrder::Gpu`].
    pub order: TestOrder,
    /// Which of an ATF file's encodings is shown.
    pub blocks: BlockFamily,
    /// 0: one for each core.
    pub threads: u16,
    /// Without it memory stays flat, but nothing can be saved or judged.
    pub recording: bool,
}

impl Default for Options {
    fn default() -> Self {
        Options { order: TestOrder::Documented, blocks: BlockFamily::Dxt, threads: 0, recording: true }
    }
}

/// `Context3DClearMask`. Join several with `|`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ClearMask(pub u32);

impl ClearMask {
    pub const COLOR: Self = Self(ffi::S3DREF_CLEAR_COLOR as u32);
    pub const DEPTH: Self = Self(ffi::S3DREF_CLEAR_DEPTH as u32);
    pub const STENCIL: Self = Self(ffi::S3DREF_CLEAR_STENCIL as u32);
    pub const ALL: Self = Self(ffi::S3DREF_CLEAR_ALL as u32);
}

impl BitOr for ClearMask {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

/// AGAL text, of version 1, 2 or 3, to bytecode.
pub fn assemble(program_type: ProgramType, version: i32, text: &str) -> Result<Vec<u8>> {
    let text = CString::new(text).map_err(|_| Error::new("AGAL text cannot hold a zero byte".to_string()))?;
    filled(|code, length| unsafe { ffi::s3dref_assemble(program_type, version, text.as_ptr(), code, length) })
}

/// `flash.display3D.Context3D`, with its methods, parameters and errors. As in Flash, a bad clear, draw or
/// present is an error only with [error checking](Self::set_enable_error_checking), and otherwise a
/// [warning](Self::take_warnings).
///
/// Dropping it disposes of it. It and its resources stay on the thread that made them:
///
/// ```compile_fail,E0277
/// let context = s3dref::Context::new(s3dref::Profile::Baseline).unwrap();
/// let program = context.create_program().unwrap();
/// std::thread::spawn(move || program.dispose());
/// ```
#[derive(Debug)]
pub struct Context(*mut ffi::Context);

impl Context {
    pub fn new(profile: Profile) -> Result<Self> {
        Self::with_options(profile, Options::default())
    }

    pub fn with_options(profile: Profile, options: Options) -> Result<Self> {
        let options = ffi::ContextOptions {
            order: options.order,
            blocks: options.blocks,
            threads: options.threads.into(),
            no_recording: (!options.recording).into(),
        };
        made(unsafe { ffi::s3dref_context_new(profile, &options) }).map(Context)
    }

    // Properties and frames.
    methods! {
        fn set_enable_error_checking(value: bool) = s3dref_context_set_enable_error_checking(value.into());
        fn set_ignore_resource_limits(value: bool) = s3dref_context_set_ignore_resource_limits(value.into());
        fn set_max_back_buffer_width(value: i32) = s3dref_context_set_max_back_buffer_width(value);
        fn set_max_back_buffer_height(value: i32) = s3dref_context_set_max_back_buffer_height(value);
        fn configure_back_buffer(width: i32, height: i32, anti_alias: i32, depth_and_stencil: bool)
            = s3dref_context_configure_back_buffer(width, height, anti_alias, depth_and_stencil.into());
        fn clear(rgba: [f64; 4], depth: f64, stencil: u32, mask: ClearMask)
            = s3dref_context_clear(rgba[0], rgba[1], rgba[2], rgba[3], depth, stencil, mask.0);
        /// A `num_triangles` of -1 draws all that follow.
        fn draw_triangles(indices: &IndexBuffer, first_index: i32, num_triangles: i32)
            = s3dref_context_draw_triangles(indices.0, first_index, num_triangles);
        fn draw_triangles_instanced(indices: &IndexBuffer, instances: i32, first_index: i32, num_triangles: i32)
            = s3dref_context_draw_triangles_instanced(indices.0, instances, first_index, num_triangles);
        fn present() = s3dref_context_present();
        fn dispose() = s3dref_context_dispose();
    }

    // Making resources.
    methods! {
        fn create_vertex_buffer(num_vertices: i32, data32_per_vertex: i32, usage: BufferUsage) -> VertexBuffer
            = s3dref_context_create_vertex_buffer(num_vertices, data32_per_vertex, usage);
        fn create_vertex_buffer_for_instances(
            num_vertices: i32, data32_per_vertex: i32, instances_per_element: i32, usage: BufferUsage
        ) -> VertexBuffer = s3dref_context_create_vertex_buffer_for_instances(
            num_vertices, data32_per_vertex, instances_per_element, usage);
        fn create_index_buffer(num_indices: i32, usage: BufferUsage) -> IndexBuffer
            = s3dref_context_create_index_buffer(num_indices, usage);
        fn create_program() -> Program = s3dref_context_create_program();
        fn create_texture(width: i32, height: i32, format: TextureFormat, for_target: bool, streaming_levels: i32)
            -> Texture = s3dref_context_create_texture(width, height, format, for_target.into(), streaming_levels);
        fn create_cube_texture(size: i32, format: TextureFormat, for_target: bool, streaming_levels: i32)
            -> CubeTexture = s3dref_context_create_cube_texture(size, format, for_target.into(), streaming_levels);
        fn create_rectangle_texture(width: i32, height: i32, format: TextureFormat, for_target: bool)
            -> RectangleTexture = s3dref_context_create_rectangle_texture(width, height, format, for_target.into());
        fn create_video_texture() -> VideoTexture = s3dref_context_create_video_texture();
    }

    // Shader inputs.
    methods! {
        fn set_program(program: Option<&Program>) = s3dref_context_set_program(handle_of(program));
        fn set_vertex_buffer_at(index: i32, buffer: Option<&VertexBuffer>, offset: i32, format: VertexFormat)
            = s3dref_context_set_vertex_buffer_at(index, handle_of(buffer), offset, format);
        fn set_texture_at(sampler: i32, texture: Option<&dyn TextureBase>)
            = s3dref_context_set_texture_at(sampler, handle_of(texture));
        fn set_sampler_state_at(sampler: i32, wrap: WrapMode, filter: TextureFilter, mipfilter: MipFilter)
            = s3dref_context_set_sampler_state_at(sampler, wrap, filter, mipfilter);
        /// A `registers` of -1 takes as many as the data fills.
        fn set_program_constants_from_vector(program: ProgramType, first: i32, data: &[f32], registers: i32)
            = s3dref_context_set_program_constants_from_vector(program, first, data.as_ptr(), data.len(), registers);
        fn set_program_constants_from_byte_array(
            program: ProgramType, first: i32, registers: i32, data: &[u8], offset: i32
        ) = s3dref_context_set_program_constants_from_byte_array(
            program, first, registers, data.as_ptr(), data.len(), offset);
        /// `matrix` is a `Matrix3D`'s `rawData`: column by column.
        fn set_program_constants_from_matrix(program: ProgramType, first: i32, matrix: &[f32; 16], transposed: bool)
            = s3dref_context_set_program_constants_from_matrix(program, first, matrix.as_ptr(), transposed.into());
    }

    // Targets and fixed-function state.
    methods! {
        fn set_render_to_back_buffer() = s3dref_context_set_render_to_back_buffer();
        fn set_render_to_texture(
            texture: Option<&dyn TextureBase>, depth_and_stencil: bool, anti_alias: i32, side: i32, output: i32
        ) = s3dref_context_set_render_to_texture(
            handle_of(texture), depth_and_stencil.into(), anti_alias, side, output);
        fn set_culling(face: TriangleFace) = s3dref_context_set_culling(face);
        fn set_fill_mode(mode: FillMode) = s3dref_context_set_fill_mode(mode);
        fn set_scissor_rectangle(rectangle: Option<Rectangle>)
            = s3dref_context_set_scissor_rectangle(or_null(rectangle.as_ref()));
        fn set_depth_test(depth_mask: bool, compare: CompareMode)
            = s3dref_context_set_depth_test(depth_mask.into(), compare);
        fn set_stencil_reference_value(value: u32, read_mask: u32, write_mask: u32)
            = s3dref_context_set_stencil_reference_value(value, read_mask, write_mask);
        fn set_stencil_actions(
            face: TriangleFace, compare: CompareMode, on_both_pass: StencilAction, on_depth_fail: StencilAction,
            on_stencil_fail: StencilAction
        ) = s3dref_context_set_stencil_actions(face, compare, on_both_pass, on_depth_fail, on_stencil_fail);
        fn set_blend_factors(source: BlendFactor, destination: BlendFactor)
            = s3dref_context_set_blend_factors(source, destination);
        fn set_color_mask(red: bool, green: bool, blue: bool, alpha: bool)
            = s3dref_context_set_color_mask(red.into(), green.into(), blue.into(), alpha.into());
    }

    pub fn properties(&self) -> Result<ContextProperties> {
        let mut properties = MaybeUninit::uninit();
        checked(unsafe { ffi::s3dref_context_get_properties(self.0, properties.as_mut_ptr()) })?;
        Ok(unsafe { properties.assume_init() })
    }

    /// As in AIR, each alpha is raised to the largest channel.
    pub fn draw_to_bitmap_data(
        &self,
        bitmap: &mut Image,
        source: Option<Rectangle>,
        to: [f64; 2],
    ) -> Result<()> {
        let ffi::Image { width, height, .. } = bitmap.view();
        let (length, pixels) = (bitmap.pixels().len(), bitmap.pixels_mut().as_mut_ptr());
        let source = or_null(source.as_ref());
        checked(unsafe {
            ffi::s3dref_context_draw_to_bitmap_data(
                self.0, pixels, length, width, height, source, to[0], to[1],
            )
        })
    }

    /// All of the back buffer, with its alpha as stored. Like a present, this is a frame.
    pub fn copy_back_buffer(&self) -> Result<Image> {
        let ContextProperties { back_buffer_width: width, back_buffer_height: height, .. } =
            self.properties()?;
        let mut pixels = vec![0; width as usize * height as usize];
        let (length, whole) = (pixels.len(), or_null(None));
        checked(unsafe {
            ffi::s3dref_context_copy_back_buffer(
                self.0,
                pixels.as_mut_ptr(),
                length,
                width,
                height,
                whole,
                0.0,
                0.0,
            )
        })?;
        Image::new(width as u32, height as u32, pixels)
    }

    /// What the latest present showed.
    pub fn front_buffer(&self) -> Result<Image> {
        unsafe { Image::take(ffi::s3dref_context_front_buffer(self.0)) }
    }

    /// The back buffer's `depth << 8 | stencil`, row by row, with a pixel's samples side by side.
    pub fn read_depth_stencil(&self) -> Result<Vec<u32>> {
        filled(|samples, length| unsafe { ffi::s3dref_context_read_depth_stencil(self.0, samples, length) })
    }

    /// Writes the calls so far as one scene file.
    pub fn save(&self, file: impl AsRef<Path>) -> Result<()> {
        checked(unsafe { ffi::s3dref_context_save(self.0, c_path(file.as_ref())?.as_ptr()) })
    }

    /// What Flash would have kept quiet about since this was last called, such as a dropped draw.
    pub fn take_warnings(&self) -> Result<Vec<String>> {
        let lines = made(unsafe { ffi::s3dref_context_take_warnings(self.0) } as *mut _)?;
        Ok(unsafe { copy_lines(lines) })
    }

    methods! {
        /// From now, by the clock. Past it, work is abandoned, and all fails but saving and taking the warnings.
        fn set_time_limit(limit: Option<Duration>) = s3dref_context_set_time_limit(
            limit.map_or(0.0, |limit| limit.as_secs_f64().clamp(1e-9, 1e9)));
    }
}

/// The latest frame is that of a present, or of a copy of the back buffer. Beside the pictures goes
/// `PICTURES.json`, the scene.
impl Judge for Context {
    fn judge(&self, actual: &Image, gpu: &Gpu, pictures: Option<&Path>) -> Result<Verdict> {
        judge_with(gpu, pictures, |gpu, pictures, figures| unsafe {
            ffi::s3dref_context_judge(self.0, &actual.view(), gpu, pictures, figures)
        })
    }
}

impl Drop for Context {
    fn drop(&mut self) {
        unsafe { ffi::s3dref_context_free(self.0) }
    }
}
