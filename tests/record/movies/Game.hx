import flash.Lib;
import flash.Vector;
import flash.display.BitmapData;
import flash.display.Stage3D;
import flash.display3D.Context3D;
import flash.display3D.textures.RectangleTexture;
import flash.display3D.textures.TextureBase;
import flash.events.Event;
import flash.net.URLLoader;
import flash.net.URLRequest;
import flash.utils.ByteArray;

// Classes of the movie's own whose names and methods are also Stage3D's.

interface Disposable {
	function dispose():Void;
}

class Texture implements Disposable {
	public static var disposals = 0;

	final base:TextureBase;

	public function new(base:TextureBase) {
		this.base = base;
	}

	public function dispose() {
		base.dispose();
		++disposals;
	}
}

class CountedBitmap extends BitmapData {
	override public function dispose() {
		super.dispose();
		++Texture.disposals;
	}
}

/** Reaches Stage3D in each of the ways that engines do. What it observes goes into the fragment constants. **/
class Game {
	static var context:Context3D;
	static var heard = [0.0, 0.0, 0.0, 0.0];

	static function main() {
		Lib.current.addEventListener(Event.ENTER_FRAME, start);
	}

	static function start(_:Event) {
		Lib.current.removeEventListener(Event.ENTER_FRAME, start);
		final stage = Lib.current.stage;
		stage.scaleMode = NO_SCALE;
		stage.align = TOP_LEFT;
		stage.addEventListener("click", (event:flash.events.MouseEvent) -> {
			heard[0] = event.stageX;
			heard[1] = event.stageY;
		});
		stage.addEventListener("keyDown", (event:flash.events.KeyboardEvent) -> heard[2] = event.keyCode);
		stage.addEventListener("mouseWheel", (event:flash.events.MouseEvent) -> heard[3] = event.delta < 0 ? 1 : -1);
		final stage3Ds:Vector<Stage3D> = stage.stage3Ds;
		stage3Ds[1].addEventListener(Event.CONTEXT3D_CREATE, (event:Event) -> {
			context = cast(event.target, Stage3D).context3D;
			load("../secret.txt", _ -> heard[0] = -1);
			load("link.txt", _ -> heard[0] = -1);
			load("../ruffle/package.json", _ -> heard[0] = -1);
			load("neighbour.txt", port -> callOnNeighbour(port.toString()));
			load("vertex.agal", vertex -> load("fragment.agal", fragment -> play(vertex, fragment)));
		});
		stage3Ds[1].requestContext3DMatchingProfiles(Vector.ofArray(["baseline", "standard"]));
		throw new flash.errors.Error("a mistake of the movie's own");
	}

	static function load(name:String, use:ByteArray->Void) {
		final loader = new URLLoader();
		loader.dataFormat = BINARY;
		loader.addEventListener(Event.COMPLETE, _ -> use(loader.data));
		loader.addEventListener("ioError", _ -> {});
		loader.load(new URLRequest(name));
	}

	static function callOnNeighbour(port:String) {
		final url = "http://127.0.0.1:" + port;
		load(url, _ -> heard[0] = -1);
		untyped __global__["flash.net.navigateToURL"](new URLRequest(url), "_self");
		final socket = new flash.net.Socket();
		for (refusal in ["ioError", "securityError"]) socket.addEventListener(refusal, _ -> {});
		socket.connect("127.0.0.1", cast port);
	}

	static function play(vertexCode:ByteArray, fragmentCode:ByteArray) {
		final configure:Dynamic = context.configureBackBuffer;
		if (configure.length > 4) configure.apply(context, ([256, 256, 0, false, false] : Array<Dynamic>));
		context.enableErrorChecking = true;

		final program = context.createProgram();
		program.upload(vertexCode, fragmentCode);
		final corners = context.createVertexBuffer(3, 4);
		corners.uploadFromVector(Vector.ofArray([-1.0, 1, 0, 0, 3, 1, 2, 0, -1, -3, 0, 2, 9, 9]), 0, 3);
		final indices = new ByteArray();
		indices.endian = LITTLE_ENDIAN;
		for (index in [7, 0, 1, 2, 7]) indices.writeShort(index);
		final triangle = context.createIndexBuffer(3);
		triangle.uploadFromByteArray(indices, 2, 0, 3);
		indices.clear();

		final texture = everyTranslucentColour();
		final spare:Dynamic = Reflect.field(context, "createRectangleTexture")(8, 8, "bgra", false);
		final isKnown = (spare is RectangleTexture) && untyped __global__["flash.utils.getQualifiedClassName"](spare) == "flash.display3D.textures::RectangleTexture";
		(new Texture(spare) : Disposable).dispose();

		context.setProgram(program);
		context.setVertexBufferAt(0, corners, 0, FLOAT_2);
		context.setVertexBufferAt(1, corners, 2, FLOAT_2);
		context.setVertexBufferAt(2, null, 0, null);
		context.setTextureAt(0, texture);
		Lib.current.addEventListener(Event.ENTER_FRAME, _ -> {
			context.clear();
			final facts = [Lib.getTimer(), Math.random(), Date.now().getFullYear(), Lib.current.stage.stageWidth];
			context.setProgramConstantsFromVector(FRAGMENT, 0, Vector.ofArray(facts.concat(heard).concat([Texture.disposals, isKnown ? 1 : 0, indices.length, 0])));
			context.drawTriangles(triangle);
			context.drawToBitmapData(new BitmapData(256, 256));
		});
	}

	// Red rises to the right and alpha downwards. Every mip level comes from the whole bitmap.
	static function everyTranslucentColour() {
		final bitmap = new CountedBitmap(256, 256);
		final pixels = new Vector<UInt>();
		for (at in 0...256 * 256) pixels.push((at >> 8) << 24 | (at & 255) << 16);
		bitmap.setVector(bitmap.rect, pixels);
		final texture = context.createTexture(256, 256, BGRA, false);
		for (level in 0...9) texture.uploadFromBitmapData(bitmap, level);
		bitmap.dispose();
		return texture;
	}
}
