import haxe.io.Bytes;

/** What differs between Flash's classes and OpenFL's. **/
interface Runtime {
	function stage3D(index:Int):Dynamic;
	function setBackground(colour:Int):Void;

	/** Shows a BitmapData, or none, over all else. **/
	function setOverlay(bitmap:Dynamic):Void;

	function byteArray(bytes:Bytes):Dynamic;
	function numbers(values:Array<Float>):Dynamic;
	function integers(values:Array<Float>):Dynamic;
	function matrix(rawData:Array<Float>):Dynamic;
	function rectangle(x:Float, y:Float, width:Float, height:Float):Dynamic;
	function point(x:Float, y:Float):Dynamic;

	/** From premultiplied blue, green, red and alpha bytes, which it may change; transparent if there are none. **/
	function bitmap(width:Int, height:Int, ?bgra:Bytes):Dynamic;

	/** The opposite of `bitmap`. **/
	function pixelsOf(bitmap:Dynamic):Bytes;

	/** Whether what a call threw says that the runtime lacks a feature, and not that the call was wrong. **/
	function meansUnsupported(error:Dynamic):Bool;
}
