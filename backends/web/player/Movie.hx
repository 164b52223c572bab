import flash.Lib;
import flash.events.Event;
import flash.external.ExternalInterface;
import flash.net.URLLoader;
import flash.net.URLRequest;
import flash.text.TextField;
import haxe.io.Bytes;

/** The movie's only binary data. `s3dref export` puts a bundle in its place. **/
@:file("no_scene.txt") class EmbeddedScene extends flash.utils.ByteArray {}

/** The player as a movie: it plays its own scene, or if it has none, those that the page hands it. **/
class Movie {
	static function main() {
		final runtime = new FlashRuntime(Lib.current.stage);
		final embedded = Bytes.ofData(new EmbeddedScene());
		if (embedded.getString(0, 4) == "none") serve(runtime) else play(runtime, new Playback(runtime, new Bundle(embedded)));
	}

	static function serve(runtime:Runtime) {
		final remote = new Remote(runtime);
		final loader = new URLLoader();
		loader.dataFormat = BINARY;
		loader.addEventListener(Event.COMPLETE, _ -> remote.start(Bytes.ofData(loader.data)));
		Lib.current.stage.quality = LOW; // no multisampling of the stage itself
		ExternalInterface.addCallback("start", (url:String) -> loader.load(new URLRequest(url)));
		ExternalInterface.addCallback("step", remote.step);
	}

	// One frame of the scene for each of the movie. The last one stays.
	static function play(runtime:Runtime, playback:Playback) {
		function onFrame(_:Event) {
			try {
				switch playback.advance() {
					case Finished: report(playback);
					case _: return;
				}
			} catch (lack:Unsupported) {
				show('This player cannot run the scene: ${lack.why}');
			}
			Lib.current.removeEventListener(Event.ENTER_FRAME, onFrame);
		}
		Lib.current.addEventListener(Event.ENTER_FRAME, onFrame);
	}

	// Traces each call that threw otherwise than the scene says.
	static function report(playback:Playback) {
		final thrown = [for (error in playback.errors) error.call => error];
		for (index => call in playback.calls) {
			final error = thrown[index];
			if (error == null ? call.throws == null : error.number == call.throws) continue;
			final wanted = call.throws == null ? "no error" : 'error ${call.throws}';
			Lib.trace('call $index: expected $wanted, but got ${error == null ? "none" : error.message}');
		}
	}

	static function show(message:String) {
		Lib.trace(message);
		final field = new TextField();
		field.width = Lib.current.stage.stageWidth;
		field.autoSize = LEFT;
		field.background = field.wordWrap = true;
		field.text = message;
		Lib.current.stage.addChild(field);
	}
}
