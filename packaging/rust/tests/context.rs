use s3dref::*;
use std::path::Path;
use std::time::Duration;

fn filled(colour: u32) -> Image {
    Image::new(32, 32, vec![colour; 32 * 32]).unwrap()
}

/// It has drawn a red texture over all of its back buffer. The resources are dropped by then.
fn drawn() -> Result<Context> {
    let context = Context::new(Profile::Baseline)?;
    context.set_enable_error_checking(true)?;
    context.configure_back_buffer(32, 32, 0, true)?;
    context.clear([0.0; 4], 1.0, 9, ClearMask::COLOR | ClearMask::DEPTH | ClearMask::STENCIL)?;
    {
        let program = context.create_program()?;
        let vertex = assemble(ProgramType::Vertex, 1, "mov op, va0\nmov v0, va0")?;
        program.upload(&vertex, &assemble(ProgramType::Fragment, 1, "tex oc, v0, fs0 <2d>")?)?;
        context.set_program(Some(&program))?;
        let corners = context.create_vertex_buffer(3, 2, BufferUsage::StaticDraw)?;
        corners.upload_from_vector(&[-1.0, -1.0, -1.0, 3.0, 3.0, -1.0], 0, 3)?;
        context.set_vertex_buffer_at(0, Some(&corners), 0, VertexFormat::Float2)?;
        let texture = context.create_texture(32, 32, TextureFormat::Bgra, false, 0)?;
        texture.upload_from_bitmap_data(&filled(0xFFFF0000), 0)?;
        assert_eq!(texture.read_pixels(0, 0)?, filled(0xFFFF0000));
        context.set_texture_at(0, Some(&texture))?;
    }
    let indices = context.create_index_buffer(3, BufferUsage::StaticDraw)?;
    indices.upload_from_vector(&[0, 1, 2], 0, 3)?;
    context.draw_triangles(&indices, 0, -1)?;
    Ok(context)
}

#[test]
fn draws_and_reads_back() -> Result<()> {
    let context = drawn()?;
    assert_eq!(context.copy_back_buffer()?, filled(0xFFFF0000));
    assert_eq!(context.read_depth_stencil()?, vec![9; 32 * 32]);
    let mut bitmap = Image::from_rgba(2, 1, &[1, 2, 3, 4, 0, 0, 0, 0])?;
    context.draw_to_bitmap_data(&mut bitmap, None, [1.0, 0.0])?;
    assert_eq!(bitmap.pixels(), [0x04010203, 0xFFFF0000]);
    context.present()?;
    assert_eq!(context.front_buffer()?.difference(&filled(0xFFFE0000), 1, 0)?, None);
    assert!(context.front_buffer()?.difference(&filled(0xFFFE0000), 0, 0)?.is_some());
    Ok(())
}

#[test]
fn gives_flashs_errors_and_warnings() -> Result<()> {
    let context = drawn()?;
    context.present()?;
    assert_eq!(context.present().unwrap_err().number, Some(3692));
    context.set_enable_error_checking(false)?;
    context.present()?;
    assert!(context.take_warnings()?[0].contains("#3692"));

    let program = context.create_program()?;
    assert_eq!(drawn()?.set_program(Some(&program)).unwrap_err().number, None);
    drop(context);
    assert_eq!(program.upload(&[], &[]).unwrap_err().number, Some(3694));
    Ok(())
}

#[test]
fn refuses_what_the_library_could_not_read_safely() {
    assert!(Image::new(2, 2, vec![0; 3]).is_err());
    assert!(Image::new(1 << 31, 0, Vec::new()).is_err());
    assert!(Image::from_rgba(1, 1, &[0; 5]).is_err());
    assert!(Scene::load("a\0b").is_err());
    assert!(assemble(ProgramType::Vertex, 1, "mov op, va0\0").is_err());
}

#[test]
fn records_a_scene_that_gives_the_same_frame() -> Result<()> {
    let context = drawn()?;
    context.set_blend_factors(BlendFactor::OneMinusDestinationAlpha, BlendFactor::SourceColor)?;
    context.present()?;
    let file = Path::new(env!("CARGO_TARGET_TMPDIR")).join("scène.json");
    context.save(&file)?;
    assert!(std::fs::read_to_string(&file).unwrap().contains(r#""oneMinusDestinationAlpha", "sourceColor""#));
    let scene = Scene::load(file)?;
    assert_eq!((scene.frame_count(), scene.render(0)?), (1, context.front_buffer()?));
    assert!(scene.render(usize::MAX).is_err());
    assert_conforms!(&scene, &filled(0xFFFF0000));
    assert_eq!(scene.judge_frame(0, &filled(0xFF0000FF), &Gpu::default(), None)?.failed_pixels, 32 * 32);
    Ok(())
}

#[test]
fn fails_a_wrong_frame_with_its_cause_and_pictures() -> Result<()> {
    let context = drawn()?;
    context.present()?;
    let gpu = Gpu { precision: Precision::Strict, subpixel_bits: Some(8), sample_counts: vec![1, 4] };
    assert_conforms!(context, filled(0xFFFF0000), gpu);
    assert!(context.judge(&filled(0), &Gpu { sample_counts: vec![3], ..gpu }, None).is_err());

    let panic = std::panic::catch_unwind(|| assert_conforms!(context, filled(0xFF0000FF))).unwrap_err();
    let message = panic.downcast_ref::<String>().unwrap();
    assert!(message.contains("red and blue are swapped"), "{message}");
    let file = |role| message.lines().find_map(|line| line.trim().strip_prefix(role)).unwrap();
    assert_eq!(Image::load(file("actual: "))?, filled(0xFF0000FF));
    assert_eq!(Scene::load(file("scene: "))?.render(0)?, Image::load(file("reference: "))?);
    Ok(())
}

#[test]
#[should_panic(expected = "could not be judged: there is no frame")]
fn does_not_pass_what_it_cannot_judge() {
    assert_conforms!(drawn().unwrap(), filled(0xFFFF0000));
}

#[test]
fn stops_at_its_time_limit() -> Result<()> {
    let context = drawn()?;
    context.set_time_limit(Some(Duration::MAX))?;
    context.present()?;
    context.set_time_limit(Some(Duration::ZERO))?;
    std::thread::sleep(Duration::from_millis(1));
    assert!(context.front_buffer().unwrap_err().message.contains("time limit"));
    Ok(())
}
