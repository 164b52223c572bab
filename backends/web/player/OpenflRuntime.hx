import haxe.io.Bytes;
import js.Syntax;
import js.lib.Uint8Array;

/** OpenFL's JavaScript build. Its classes are reached at run time, so that any build of it will do. **/
class OpenflRuntime implements Runtime {
	static final LACKS = ~/^Version must be 1$|^Opcode \d+$|^target\.\w+ is not a function$/;

	final openfl:Dynamic;
	final stage:Dynamic;
	final overlay:Dynamic;

	public function new(openfl:Dynamic, stage:Dynamic) {
		this.openfl = openfl;
		this.stage = stage;
		overlay = stage.addChild(Syntax.construct(openfl.display.Bitmap));
	}

	/** What the page calls. **/
	@:expose("scenePlayer") static function scenePlayer(openfl:Dynamic, stage:Dynamic) {
		final remote = new Remote(new OpenflRuntime(openfl, stage));
		return {start: bundle -> remote.start(Bytes.ofData(bundle)), step: remote.step};
	}

	public function stage3D(index:Int):Dynamic {
		return stage.stage3Ds[index];
	}

	public function setBackground(colour:Int) {
		stage.color = colour;
	}

	public function setOverlay(bitmap:Dynamic) {
		overlay.bitmapData = bitmap;
	}

	public function byteArray(bytes:Bytes):Dynamic {
		final array = openfl.utils.ByteArray.fromArrayBuffer(bytes.getData().slice(0)); // a copy, which OpenFL does not take for its own Bytes
		array.endian = "littleEndian";
		return array;
	}

	public function numbers(values:Array<Float>):Dynamic {
		return openfl.Vector.ofArray(values);
	}

	public function integers(values:Array<Float>):Dynamic {
		return numbers(values);
	}

	public function matrix(rawData:Array<Float>):Dynamic {
		return Syntax.construct(openfl.geom.Matrix3D, numbers(rawData));
	}

	public function rectangle(x:Float, y:Float, width:Float, height:Float):Dynamic {
		return Syntax.construct(openfl.geom.Rectangle, x, y, width, height);
	}

	public function point(x:Float, y:Float):Dynamic {
		return Syntax.construct(openfl.geom.Point, x, y);
	}

	// The bytes go straight into the image: `setPixels` would round them twice.
	public function bitmap(width:Int, height:Int, ?bgra:Bytes):Dynamic {
		final bitmap:Dynamic = Syntax.construct(openfl.display.BitmapData, width, height, true, 0);
		if (bgra == null) return bitmap;
		swapRedAndBlue(new Uint8Array(bgra.getData()), bitmap.image.get_data());
		bitmap.image.buffer.premultiplied = true;
		bitmap.image.dirty = true; // or its canvas, from which OpenFL resizes it, stays empty
		return bitmap;
	}

	public function pixelsOf(bitmap:Dynamic):Bytes {
		final bgra = new Uint8Array(Std.int(4 * bitmap.width * bitmap.height));
		swapRedAndBlue(bitmap.image.get_data(), bgra);
		return Bytes.ofData(bgra.buffer);
	}

	public function meansUnsupported(error:Dynamic):Bool {
		return error.message != null && LACKS.match(error.message);
	}

	static function swapRedAndBlue(from:Uint8Array, to:Uint8Array) {
		for (at in 0...from.length) to[at & 1 == 1 ? at : at ^ 2] = from[at];
	}
}
