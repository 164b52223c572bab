//! Translates the little C that s3dref's headers use.

/// Any other function that the crate leaves unwrapped is a warning.
const NOT_WRAPPED: [&str; 2] = ["s3dref_check_ranges", "s3dref_scene_render_all"];

pub fn translate(headers: &str) -> String {
    let mut rust = String::new();
    let mut enum_name = None;
    for statement in statements(headers) {
        let body = statement.split(['{', '}']).nth(1);
        match (&statement.split_whitespace().collect::<Vec<_>>()[..], body) {
            (["typedef", "int", name], _) => enum_name = Some(name.to_string()),
            (["typedef", "struct", name, ..], _) => rust += &structure(name, body),
            (["enum", ..], Some(values)) => match enum_name.take() {
                Some(name) => rust += &enumeration(&name, values),
                None => rust.extend(values.split(',').map(constant)),
            },
            _ => rust += &function(&statement),
        }
    }
    rust
}

fn statements(headers: &str) -> Vec<String> {
    let code: String =
        headers.split("/*").map(|part| part.split_once("*/").map_or(part, |(_, after)| after)).collect();
    let lines = code.lines().filter(|line| !line.starts_with('#') && !["extern \"C\" {", "}"].contains(line));
    let mut depth = 0;
    let is_end = |letter| {
        depth += i32::from(letter == '{') - i32::from(letter == '}');
        letter == ';' && depth == 0
    };
    lines.collect::<Vec<_>>().join(" ").trim().split_terminator(is_end).map(String::from).collect()
}

/// "BlendFactor" for "blend_factor" or "BLEND_FACTOR".
fn camel_case(name: &str) -> String {
    name.split('_').map(|word| word[..1].to_uppercase() + &word[1..].to_lowercase()).collect()
}

fn type_of(c_type: &str) -> String {
    if let Some(target) = c_type.strip_suffix('*') {
        return match target.strip_prefix("const ") {
            Some(target) => format!("*const {}", type_of(target)),
            None => format!("*mut {}", type_of(target)),
        };
    }
    let rust = match c_type {
        "char" => "std::os::raw::c_char",
        "double" => "f64",
        "float" => "f32",
        "int" => "i32",
        "int64_t" => "i64",
        "size_t" => "usize",
        "uint8_t" => "u8",
        "uint32_t" => "u32",
        "uint64_t" => "u64",
        _ => return camel_case(c_type.strip_prefix("s3dref_").expect(c_type)),
    };
    rust.to_string()
}

/// "data: *const f32" for "const float* data".
fn variable(declaration: &str) -> String {
    let (c_type, name) = declaration.trim().rsplit_once(' ').expect(declaration);
    match name.split_once('[') {
        Some((name, _)) => format!("{name}: {}", type_of(&format!("{c_type}*"))),
        None => format!("{name}: {}", type_of(c_type)),
    }
}

fn constant(definition: &str) -> String {
    let (name, value) = definition.split_once('=').expect(definition);
    format!("#[allow(dead_code)] pub const {name}: i32 = {value};\n")
}

fn enumeration(name: &str, values: &str) -> String {
    let variants: Vec<_> =
        values.split(',').map(|value| camel_case(&value.trim()[name.len() + 1..])).collect();
    format!(
        "#[repr(i32)] #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)] pub enum {} {{ {} }}\n",
        type_of(name),
        variants.join(", ")
    )
}

fn structure(name: &str, body: Option<&str>) -> String {
    let fields = body.map_or("_opaque: [u8; 0]".to_string(), |body| {
        let fields: Vec<_> = body.trim().split_terminator(';').map(variable).collect();
        format!("pub {}", fields.join(", pub "))
    });
    format!("#[repr(C)] #[derive(Clone, Copy, Debug)] pub struct {} {{ {fields} }}\n", type_of(name))
}

fn function(prototype: &str) -> String {
    let (head, parameters) = prototype.trim().trim_end_matches(')').split_once('(').expect(prototype);
    let (result, name) = head.rsplit_once(' ').expect(prototype);
    if NOT_WRAPPED.contains(&name) {
        return String::new();
    }
    let parameters: Vec<_> = parameters.split(',').filter(|&text| text != "void").map(variable).collect();
    let result = if result == "void" { String::new() } else { format!("-> {}", type_of(result)) };
    format!("extern \"C\" {{ pub fn {name}({}) {result}; }}\n", parameters.join(", "))
}
