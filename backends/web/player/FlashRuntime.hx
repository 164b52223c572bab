import flash.Memory;
import flash.Vector;
import flash.display.Bitmap;
import flash.display.BitmapData;
import flash.display.Stage;
import flash.geom.Matrix3D;
import flash.geom.Point;
import flash.geom.Rectangle;
import flash.utils.ByteArray;
import haxe.io.Bytes;

class FlashRuntime implements Runtime {
	// No such function, property (to set, to get) or class; too many arguments.
	static final LACKS = [1006, 1056, 1069, 1065, 1063];

	final stage:Stage;
	final overlay = new Bitmap();

	public function new(stage:Stage) {
		this.stage = stage;
		stage.align = TOP_LEFT;
		stage.scaleMode = NO_SCALE;
		stage.addChild(overlay);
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
		final array:ByteArray = bytes.getData();
		array.endian = LITTLE_ENDIAN;
		array.position = 0;
		return array;
	}

	public function numbers(values:Array<Float>):Dynamic {
		return Vector.ofArray(values);
	}

	public function integers(values:Array<Float>):Dynamic {
		final vector = new Vector<UInt>();
		for (value in values) vector.push(cast value);
		return vector;
	}

	public function matrix(rawData:Array<Float>):Dynamic {
		return new Matrix3D(numbers(rawData));
	}

	public function rectangle(x:Float, y:Float, width:Float, height:Float):Dynamic {
		return new Rectangle(x, y, width, height);
	}

	public function point(x:Float, y:Float):Dynamic {
		return new Point(x, y);
	}

	// A BitmapData takes only straight colours, so each is the one that premultiplies to the byte wanted.
	public function bitmap(width:Int, height:Int, ?bgra:Bytes):Dynamic {
		final bitmap = new BitmapData(width, height, true, 0);
		if (bgra == null) return bitmap;
		final pixels:ByteArray = byteArray(bgra);
		scaleColours(pixels, true);
		bitmap.setPixels(bitmap.rect, pixels);
		return bitmap;
	}

	public function pixelsOf(bitmap:Dynamic):Bytes {
		final pixels:ByteArray = byteArray(Bytes.alloc(0));
		for (pixel in (bitmap : BitmapData).getVector(bitmap.rect)) pixels.writeUnsignedInt(pixel);
		final length = pixels.length;
		scaleColours(pixels, false);
		return Bytes.ofData(pixels).sub(0, length);
	}

	public function meansUnsupported(error:Dynamic):Bool {
		return LACKS.contains(error.errorID);
	}

	// Divides each colour by its alpha, or multiplies it. The array may grow, to the least that Memory takes.
	static function scaleColours(bgra:ByteArray, divide:Bool) {
		final end:Int = bgra.length;
		if (end < 1024) bgra.length = 1024;
		Memory.select(bgra);
		var at = 0;
		while (at < end) {
			final alpha = Memory.getByte(at + 3);
			if (alpha != 255 && alpha != 0) {
				final factor = divide ? 255 / alpha : alpha / 255;
				for (channel in at...at + 3) {
					final level = Std.int(Memory.getByte(channel) * factor + 0.5);
					Memory.setByte(channel, level < 255 ? level : 255);
				}
			}
			at += 4;
		}
	}
}
