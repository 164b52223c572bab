/** Throws unless each constant that Haxe lists for Stage3D has the value that its name spells. **/
class Constants {
	static final IRREGULAR = [
		"ALL" => "7", "COLOR" => "1", "DEPTH" => "2", "STENCIL" => "4", "BGRA_PACKED" => "bgraPacked4444", "BGR_PACKED" => "bgrPacked565",
		"CLAMP_U_REPEAT_V" => "clamp_u_repeat_v", "REPEAT_U_CLAMP_V" => "repeat_u_clamp_v"
	];

	#if macro
	static function fieldsOf(type:String) {
		return switch haxe.macro.Context.getType(type) {
			case TAbstract(kind, _): kind.get().impl.get().statics.get();
			case TInst(kind, _): kind.get().statics.get();
			case _: [];
		}
	}
	#else
	static function main() {
		final wrong = [];
		for (constant in listed()) {
			final words = constant[1].toLowerCase().split("_");
			final spelt = words.shift() + [for (word in words) word.charAt(0).toUpperCase() + word.substr(1)].join("");
			final value = Reflect.field(Type.resolveClass(constant[0]), constant[1]);
			if (Std.string(value) != (IRREGULAR.exists(constant[1]) ? IRREGULAR[constant[1]] : spelt)) wrong.push(constant[1]);
		}
		throw new flash.errors.Error('${listed().length} constants, wrong: [${wrong.join(" ")}]');
	}
	#end

	static macro function listed() {
		final kinds = "BlendFactor BufferUsage ClearMask CompareMode FillMode MipFilter Profile ProgramType RenderMode StencilAction "
			+ "TextureFilter TextureFormat TriangleFace VertexBufferFormat WrapMode";
		final types = [for (kind in kinds.split(" ")) 'flash.display3D.Context3D$kind'];
		return macro $v{[for (type in types) for (field in fieldsOf(type)) [type, field.name]]};
	}
}
