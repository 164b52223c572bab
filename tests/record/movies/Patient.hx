import flash.Lib;
import flash.Vector;
import flash.events.Event;
import flash.net.URLLoader;
import flash.net.URLRequest;
import flash.utils.ByteArray;

/** Loads its programs from afar and waits on the clock. Its viewport is set in, and partly under a white shape. **/
class Patient {
	static function main() {
		Lib.current.graphics.beginFill(0xFFFFFF);
		Lib.current.graphics.drawRect(0, 0, 16, 8);
		load("../vertex.agal", vertex -> load("http://art.invalid/game/fragment.agal?v=2", fragment -> start(vertex, fragment)));
	}

	static function load(name:String, use:ByteArray->Void) {
		final loader = new URLLoader();
		loader.dataFormat = BINARY;
		loader.addEventListener(Event.COMPLETE, _ -> use(loader.data));
		loader.addEventListener("ioError", _ -> {});
		loader.load(new URLRequest(name));
	}

	static function start(vertexCode:ByteArray, fragmentCode:ByteArray) {
		final stage3D = Lib.current.stage.stage3Ds[0];
		stage3D.addEventListener(Event.CONTEXT3D_CREATE, _ -> {
			final began = Lib.getTimer();
			while (Lib.getTimer() < began + 30) {}
			stage3D.x = 10;
			stage3D.y = 4;
			final context = stage3D.context3D;
			context.configureBackBuffer(40, 40, 0);
			final program = context.createProgram();
			program.upload(vertexCode, fragmentCode);
			final corners = context.createVertexBuffer(3, 2);
			(corners : Dynamic).uploadFromFloatVector(Vector.ofArray([-1.0, 1, 3, 1, -1, -3]), 0, 3);
			final triangle = context.createIndexBuffer(3);
			triangle.uploadFromVector(Vector.ofArray(([0, 1, 2] : Array<UInt>)), 0, 3);
			context.clear(0, 0, 0, 1, 1, 0, flash.display3D.Context3DClearMask.ALL);
			context.setProgram(program);
			context.setVertexBufferAt(0, corners, 0, FLOAT_2);
			(context : Dynamic).setProgramConstantsFromFloatVector("fragment", 0, Vector.ofArray([1.0, 0, 0, 1, Lib.getTimer() - began, 0, 0, 0]));
			context.drawTriangles(triangle);
			context.present();
		});
		stage3D.requestContext3D();
	}
}
