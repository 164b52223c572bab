package s3dref.standins;

import flash.display.BitmapData;
import flash.events.Event;
import flash.geom.Rectangle;
import flash.utils.ByteArray;

/** Logs each kind of upload up to the arguments that differ between textures. **/
class TextureBase extends Resource {
	final width:Int;
	final height:Int;
	final bytesPerTexel:Int;

	public function new(context:Context3D, width:Int, height:Int, format:String) {
		super(context);
		this.width = width;
		this.height = height;
		bytesPerTexel = format == "rgbaHalfFloat" ? 8 : format == "bgraPacked4444" || format == "bgrPacked565" ? 2 : 4;
	}

	// Engines upload every mip level from a bitmap as large as the first, of which only a corner counts.
	function logBitmap(name:String, source:BitmapData, level:Int):Log {
		Runtime.refuseNull(source, "source");
		Log.reportIfUnfilled(source);
		final area = source.rect.intersection(new Rectangle(0, 0, atLevel(width, level), atLevel(height, level)));
		final pixels = source.getPixels(area);
		if (!source.transparent) return log(name).bitmap(area, pixels, null);
		final colours = overBlack(source, area);
		return log(name).bitmap(area, colours, pixels);
	}

	// These are the premultiplied colours, which `getPixels` loses by dividing them by alpha.
	static function overBlack(source:BitmapData, area:Rectangle):ByteArray {
		final black = new BitmapData(cast area.width, cast area.height, false, 0);
		black.copyPixels(source, area, new flash.geom.Point(), null, null, true);
		final pixels = black.getPixels(area);
		black.dispose();
		return pixels;
	}

	function logTexels(name:String, data:ByteArray, offset:Int, level:Int):Log {
		Runtime.refuseNull(data, "data");
		return log(name).bytes(data, offset, bytesPerTexel * atLevel(width, level) * atLevel(height, level)).int(0);
	}

	function logAtf(data:ByteArray, offset:Int, async:Bool) {
		Runtime.refuseNull(data, "data");
		log("uploadCompressedTextureFromByteArray").bytes(data, offset, data.length).int(0).bool(async);
		if (async) announceReady();
	}

	function announceReady() {
		Runtime.later(() -> dispatchEvent(new Event(Event.TEXTURE_READY)));
	}

	static function atLevel(side:Int, level:Int):Int {
		return side >> level > 1 ? side >> level : 1;
	}
}
