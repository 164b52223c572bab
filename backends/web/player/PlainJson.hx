using StringTools;

/**
	Reads JSON that s3dref has written, and so checks nothing. Ruffle's own `JSON.parse` wraps whole numbers to 32 bits,
	which turns 1e30 and -0 into 0.
**/
class PlainJson {
	final text:String;
	var at = 0;

	public static function parse(text:String):Dynamic {
		return new PlainJson(text).value();
	}

	function new(text:String) {
		this.text = text;
	}

	function value():Dynamic {
		switch peek() {
			case "{".code:
				final object = {};
				while (continues("}".code)) {
					final key = string();
					at = text.indexOf(":", at) + 1;
					Reflect.setField(object, key, value());
				}
				return object;
			case "[".code:
				return [while (continues("]".code)) value()];
			case '"'.code:
				return string();
			case "t".code:
				return word("true", true);
			case "f".code:
				return word("false", false);
			case "n".code:
				return word("null", null);
			default:
				return number();
		}
	}

	// Steps over a bracket or a comma, and tells whether an item follows.
	function continues(closer:Int):Bool {
		if (peek() != closer) at++;
		if (peek() != closer) return true;
		at++;
		return false;
	}

	function string():String {
		final start = at;
		at = text.indexOf('"', start + 1) + 1;
		final simple = text.substring(start + 1, at - 1);
		if (simple.indexOf("\\") < 0) return simple;
		at = start + 1;
		while (text.fastCodeAt(at) != '"'.code) at += text.fastCodeAt(at) == "\\".code ? 2 : 1;
		return haxe.Json.parse(text.substring(start, ++at));
	}

	function number():Float {
		final start = at;
		var code = 0;
		do code = text.fastCodeAt(++at) while (code != ",".code && code != "]".code && code != "}".code);
		return Std.parseFloat(text.substring(start, at));
	}

	function word(spelling:String, meaning:Dynamic):Dynamic {
		at += spelling.length;
		return meaning;
	}

	function peek():Int {
		while (text.fastCodeAt(at) <= " ".code) at++;
		return text.fastCodeAt(at);
	}
}
