//! A player's test harness in small. Each command goes to the player's own renderer and to a [`Context`], so the
//! screenshot and its scene come from one run.
//!
//! `cargo run --example mirror` passes. With `-- --faulty` the renderer is half a pixel out, as under
//! Direct3D 9, and is told so.

use s3dref::{
    assemble, assert_conforms, BufferUsage, ClearMask, Context, Image, Profile, ProgramType, Result,
    VertexFormat,
};

const SIZE: usize = 64;

/// What the player's Stage3D code sends to its renderer.
enum Command {
    Clear([f32; 4]),
    Triangle { corners: [[f32; 2]; 3], colour: [f32; 4] },
    Present,
}

/// The renderer under test. A real one would drive a GPU.
struct Renderer {
    back: Vec<[f32; 4]>,
    shown: Vec<u8>,
    pixel_centre: f64,
}

impl Renderer {
    fn new(is_faulty: bool) -> Self {
        Renderer {
            back: vec![[0.0; 4]; SIZE * SIZE],
            shown: Vec::new(),
            pixel_centre: if is_faulty { 0.0 } else { 0.5 },
        }
    }

    fn execute(&mut self, command: &Command) {
        match *command {
            Command::Clear(colour) => self.back.fill(colour),
            Command::Triangle { corners, colour } => self.fill(corners, colour),
            Command::Present => {
                self.shown = self.back.iter().flatten().map(|value| (value * 255.0).round() as u8).collect();
            }
        }
    }

    fn fill(&mut self, corners: [[f32; 2]; 3], colour: [f32; 4]) {
        let half = SIZE as f64 / 2.0;
        let [a, b, c] = corners.map(|[x, y]| [(1.0 + f64::from(x)) * half, (1.0 - f64::from(y)) * half]);
        for (index, pixel) in self.back.iter_mut().enumerate() {
            let (x, y) =
                ((index % SIZE) as f64 + self.pixel_centre, (index / SIZE) as f64 + self.pixel_centre);
            let side = |from: [f64; 2], to: [f64; 2]| {
                (to[0] - from[0]) * (y - from[1]) > (to[1] - from[1]) * (x - from[0])
            };
            if side(a, b) == side(b, c) && side(b, c) == side(c, a) {
                *pixel = colour;
            }
        }
    }
}

/// The same commands, as Stage3D calls.
struct Mirror {
    context: Context,
}

impl Mirror {
    fn new() -> Result<Self> {
        let context = Context::new(Profile::Baseline)?;
        context.set_enable_error_checking(true)?;
        context.configure_back_buffer(SIZE as i32, SIZE as i32, 0, false)?;
        let program = context.create_program()?;
        program.upload(
            &assemble(ProgramType::Vertex, 1, "mov op, va0")?,
            &assemble(ProgramType::Fragment, 1, "mov oc, fc0")?,
        )?;
        context.set_program(Some(&program))?;
        Ok(Mirror { context })
    }

    fn execute(&self, command: &Command) -> Result<()> {
        let context = &self.context;
        match *command {
            Command::Clear(colour) => context.clear(colour.map(f64::from), 1.0, 0, ClearMask::ALL),
            Command::Triangle { corners, colour } => {
                let vertices = context.create_vertex_buffer(3, 2, BufferUsage::StaticDraw)?;
                vertices.upload_from_vector(&corners.concat(), 0, 3)?;
                let indices = context.create_index_buffer(3, BufferUsage::StaticDraw)?;
                indices.upload_from_vector(&[0, 1, 2], 0, 3)?;
                context.set_vertex_buffer_at(0, Some(&vertices), 0, VertexFormat::Float2)?;
                context.set_program_constants_from_vector(ProgramType::Fragment, 0, &colour, 1)?;
                context.draw_triangles(&indices, 0, 1)
            }
            Command::Present => context.present(),
        }
    }
}

/// Plays a movie's commands, and judges each frame.
fn play(mut renderer: Renderer) -> Result<()> {
    let mirror = Mirror::new()?;
    for tip in [-0.4, 0.1, 0.6] {
        for command in [
            Command::Clear([0.1, 0.1, 0.3, 1.0]),
            Command::Triangle {
                corners: [[-0.9, -0.8], [tip, 0.9], [0.8, -0.6]],
                colour: [1.0, 0.6, 0.0, 1.0],
            },
            Command::Triangle {
                corners: [[-0.7, 0.7], [0.9, 0.5], [tip, -0.9]],
                colour: [0.2, 0.8, 0.4, 1.0],
            },
            Command::Present,
        ] {
            renderer.execute(&command);
            mirror.execute(&command)?;
        }
        assert_conforms!(mirror.context, Image::from_rgba(SIZE as u32, SIZE as u32, &renderer.shown)?);
    }
    Ok(())
}

fn main() -> Result<()> {
    play(Renderer::new(std::env::args().any(|word| word == "--faulty")))?;
    println!("Each frame conforms.");
    Ok(())
}

#[test]
fn the_renderer_conforms() -> Result<()> {
    play(Renderer::new(false))
}

#[test]
#[should_panic(expected = "shifted half a pixel")]
fn a_faulty_renderer_is_told_its_fault() {
    play(Renderer::new(true)).unwrap();
}
