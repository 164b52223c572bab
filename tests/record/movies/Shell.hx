@:file("game.swf") class EmbeddedGame extends flash.utils.ByteArray {}

/** Carries the game as binary data, as preloaders do. **/
class Shell {
	static function main() {
		final loader = new flash.display.Loader();
		flash.Lib.current.stage.addChild(loader);
		loader.loadBytes(new EmbeddedGame());
	}
}
