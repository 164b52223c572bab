import flash.display.BitmapData;
import flash.events.Event;

/** Reads its back buffer into a bitmap, and makes a texture of that. **/
class Mirror {
	static function main() {
		final stage3D = flash.Lib.current.stage.stage3Ds[0];
		stage3D.addEventListener(Event.CONTEXT3D_CREATE, _ -> {
			final context = stage3D.context3D;
			final picture = new BitmapData(32, 32);
			context.configureBackBuffer(32, 32, 0);
			context.clear(1, 0, 0);
			context.drawToBitmapData(picture);
			context.createTexture(32, 32, BGRA, false).uploadFromBitmapData(picture);
			context.present();
		});
		stage3D.requestContext3D();
	}
}
