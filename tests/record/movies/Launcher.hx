import flash.display.Loader;
import flash.net.URLRequest;

/** Knows nothing of Stage3D, and loads the movie that does. **/
class Launcher {
	static function main() {
		final loader = new Loader();
		flash.Lib.current.addChild(loader);
		loader.load(new URLRequest("parts/the%20shell.swf"));
	}
}
