import haxe.io.Bytes;

/**
	A plain scene and its side files in one run of bytes. Each file is a name and then a content, and each of those
	follows its length, a little-endian 32-bit word. The scene comes first.
**/
class Bundle {
	public final scene:Dynamic;

	final bytes:Bytes;
	final starts = new Map<String, Int>();

	public function new(bytes:Bytes) {
		this.bytes = bytes;
		var json = null;
		var at = 0;
		while (at < bytes.length) {
			final name = bytes.getString(at + 4, bytes.getInt32(at));
			at += 4 + bytes.getInt32(at);
			starts[name] = at + 4;
			if (json == null) json = bytes.getString(at + 4, bytes.getInt32(at));
			at += 4 + bytes.getInt32(at);
		}
		scene = PlainJson.parse(json);
	}

	/** A fresh copy of what a `base64` or `file` value holds. **/
	public function read(value:Dynamic):Bytes {
		if (value.base64 != null) return haxe.crypto.Base64.decode(value.base64);
		return bytes.sub(starts[value.file] + (value.offset : Int), value.length);
	}
}
