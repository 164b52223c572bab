import haxe.io.Bytes;

/** A playback that a page drives, one step at a time. page/player.mjs has the type of the steps. **/
class Remote {
	final runtime:Runtime;
	var playback:Playback;

	public function new(runtime:Runtime) {
		this.runtime = runtime;
	}

	public function start(bundle:Bytes) {
		playback = new Playback(runtime, new Bundle(bundle));
	}

	public function step():Dynamic {
		if (playback == null) return {state: "waiting"};
		try {
			return switch playback.advance() {
				case Waiting: {state: "waiting"};
				case Presented(width, height): {state: "presented", width: width, height: height};
				case ReadBack(bitmap): {state: "readBack", width: bitmap.width, height: bitmap.height, bgra: runtime.pixelsOf(bitmap).toHex()};
				case Finished: end({state: "finished", errors: playback.errors});
			}
		} catch (lack:Unsupported) {
			return end({state: "unsupported", why: lack.why});
		}
	}

	function end(lastStep:Dynamic):Dynamic {
		playback.close();
		playback = null;
		return lastStep;
	}
}
