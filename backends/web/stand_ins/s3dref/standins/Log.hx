package s3dref.standins;

import flash.Vector;
import flash.display.BitmapData;
import flash.geom.Rectangle;
import flash.net.URLLoader;
import flash.net.URLRequest;
import flash.utils.ByteArray;
import flash.utils.Dictionary;

/**
	The calls so far, which record/movie/call_log.cpp reads. A call is its viewport, its receiver's number (0 for
	the context), its name, and all the arguments that a scene's call of that name has. One that creates a resource
	ends with that resource's number. Nothing may throw between the start of a call and its end.
**/
class Log {
	static var only:Log;
	static var unfilled:Dictionary; // the bitmaps that `drawToBitmapData` should have filled

	var out:ByteArray;

	public static function call(viewport:Int, receiver:Int, name:String):Log {
		if (only == null) only = new Log();
		only.out.writeByte(viewport);
		only.out.writeInt(receiver);
		only.out.writeUTF(name);
		return only;
	}

	public static function noteUnfilled(bitmap:BitmapData) {
		if (unfilled == null) unfilled = new Dictionary(true);
		untyped unfilled[bitmap] = true;
	}

	/** The page takes this request, and ends the recording. **/
	public static function reportIfUnfilled(bitmap:BitmapData) {
		if (unfilled != null && untyped unfilled[bitmap] == true) new URLLoader().load(new URLRequest("s3dref-log/unfilled"));
	}

	function new() {
		restart();
	}

	public function bool(value:Bool):Log {
		out.writeBoolean(value);
		return this;
	}

	public function int(value:Int):Log {
		out.writeInt(value);
		return this;
	}

	public function number(value:Float):Log {
		out.writeDouble(value);
		return this;
	}

	public function name(value:String):Log {
		out.writeUTF(value == null ? "" : value);
		return this;
	}

	public function resource(value:Resource):Log {
		return int(value == null ? 0 : value.id);
	}

	/** No more than `wanted`, as the rest has no effect. **/
	public function numbers(values:Vector<Float>, wanted:Int):Log {
		final count = fewest(values.length, wanted);
		final bytes = int(count).out;
		for (at in 0...count) bytes.writeFloat(values[at]);
		return this;
	}

	public function integers(values:Vector<UInt>, wanted:Int):Log {
		final count = fewest(values.length, wanted);
		final bytes = int(count).out;
		for (at in 0...count) bytes.writeUnsignedInt(values[at]);
		return this;
	}

	/** The part that the call reads, so the call's offset becomes 0. **/
	public function bytes(data:ByteArray, offset:Int, wanted:Int):Log {
		// Even a call that reads nothing is refused unless a byte follows the offset.
		final count = offset < 0 ? 0 : fewest((data.length : Int) - offset, wanted == 0 ? 1 : wanted);
		int(count);
		if (count > 0) out.writeBytes(data, offset, count);
		return this;
	}

	/** Both as `getPixels` gives them: one for its red, green and blue, and one for its alpha unless that is 255. **/
	public function bitmap(area:Rectangle, colours:ByteArray, alphas:Null<ByteArray>):Log {
		int(cast area.width).int(cast area.height).out.writeBytes(colours);
		bool(alphas != null);
		if (alphas != null) out.writeBytes(alphas);
		return this;
	}

	public function rectangle(value:Rectangle):Log {
		bool(value != null);
		return value == null ? this : number(value.x).number(value.y).number(value.width).number(value.height);
	}

	/** The page takes this request, and counts the frames. `x` and `y` are the viewport's place. **/
	public function send(frames:Int, x = 0.0, y = 0.0) {
		final request = new URLRequest("s3dref-log/" + frames + "/" + Math.round(x) + "/" + Math.round(y));
		request.method = "POST";
		request.contentType = "application/octet-stream";
		request.data = out;
		new URLLoader().load(request);
		restart();
	}

	function restart() {
		out = new ByteArray();
		out.endian = LITTLE_ENDIAN;
	}

	static function fewest(available:Int, wanted:Int):Int {
		return available < 0 ? 0 : wanted < 0 || wanted > available ? available : wanted;
	}
}
