enum Progress {
	/** For a context or an upload, which needs the runtime's event loop. **/
	Waiting;

	Presented(width:Int, height:Int);
	ReadBack(bitmap:Dynamic);
	Finished;
}

typedef CallError = {call:Int, number:Int, message:String};

/** Makes a plain scene's calls, a frame at a time. It goes on after a call that throws. **/
class Playback {
	public final errors:Array<CallError> = [];
	public final calls:Array<Dynamic>;

	final runtime:Runtime;
	final bundle:Bundle;
	final stage:Dynamic;
	final viewports:Array<Viewport> = [];
	final resources = new Map<String, Dynamic>();
	final isIndexBuffer = new Map<String, Bool>();
	var next = 0;
	var uploading = false;

	public function new(runtime:Runtime, bundle:Bundle) {
		this.runtime = runtime;
		this.bundle = bundle;
		calls = bundle.scene.calls;
		stage = bundle.scene.stage;
	}

	/** Throws Unsupported. **/
	public function advance():Progress {
		if (viewports.length == 0) setStage();
		while (next < calls.length) {
			if (uploading) return Waiting;
			for (viewport in viewports) if (!viewport.isReady()) return Waiting;
			final frame = attempt(next++);
			if (frame != null) return frame;
		}
		return Finished;
	}

	/** Leaves the runtime fit for another scene. **/
	public function close() {
		for (viewport in viewports) viewport.close();
	}

	function setStage() {
		if (stage != null && stage.videos.length > 0) throw new Unsupported("a StageVideo cannot be given a picture");
		runtime.setBackground(stage == null ? 0xFFFFFF : stage.color);
		runtime.setOverlay(stage == null ? null : argument(stage.displayList, false));
		final layouts:Array<Dynamic> = stage == null ? [{x: 0, y: 0, visible: true, profile: bundle.scene.profile}] : stage.viewports;
		for (layout in layouts) {
			final viewport = new Viewport(runtime.stage3D(viewports.length));
			viewports.push(viewport);
			viewport.stage3D.x = layout.x;
			viewport.stage3D.y = layout.y;
			viewport.stage3D.visible = layout.visible;
			try viewport.request("auto", layout.profile) catch (error:Dynamic) {
				throw new Unsupported('no context of the profile ${layout.profile}: $error');
			}
		}
	}

	function attempt(index:Int):Null<Progress> {
		final call = calls[index];
		final name:String = call.set != null ? call.set : call.call;
		final wantsIntegers = call.on != null && isIndexBuffer.exists(call.on);
		final values = [for (value in (call.args : Array<Dynamic>)) argument(value, wantsIntegers)];
		try {
			final frame = perform(call, name, values);
			return call.throws == null ? frame : null;
		} catch (lack:Unsupported) {
			throw new Unsupported('call $index ($name): ${lack.why}');
		} catch (error:Dynamic) {
			uploading = false;
			if (runtime.meansUnsupported(error)) throw new Unsupported('call $index ($name): ${describe(error)}');
			errors.push({call: index, number: error is String || error.errorID == null ? 0 : error.errorID, message: describe(error)});
			return null;
		}
	}

	function perform(call:Dynamic, name:String, values:Array<Dynamic>):Null<Progress> {
		final viewport = viewports[call.viewport == null ? 0 : call.viewport];
		if (call.on != null) {
			final resource = resources[call.on];
			if (StringTools.endsWith(name, "Async") || (name == "uploadCompressedTextureFromByteArray" && values[2])) {
				uploading = true;
				resource.addEventListener("textureReady", _ -> uploading = false);
			}
			Calls.make(resource, name, values);
			return null;
		}
		switch name {
			case "displayList":
				runtime.setOverlay(values[0]);
			case "x" | "y" | "visible":
				Reflect.setProperty(viewport.stage3D, name, values[0]);
			case _ if (call.set != null):
				Reflect.setProperty(viewport.context, name, values[0]);
			case "requestContext3D":
				viewport.request(values[0], values[1]);
			case "drawToBitmapData":
				return ReadBack(readBack(viewport, values));
			default:
				final made = Calls.make(viewport.context, name, values);
				if (call.id != null) resources[call.id] = made;
				if (call.id != null && name == "createIndexBuffer") isIndexBuffer[call.id] = true;
				if (name == "configureBackBuffer") {
					viewport.width = values[0];
					viewport.height = values[1];
				}
				if (name == "present") return stage == null ? Presented(viewport.width, viewport.height) : Presented(stage.width, stage.height);
		}
		return null;
	}

	// Only AIR takes the last two arguments, so they are left out where they change nothing.
	function readBack(viewport:Viewport, a:Array<Dynamic>):Dynamic {
		final side = (given:Dynamic, whole:Int) -> given != null ? (given : Int) : whole > 0 ? whole : 1;
		final bitmap = runtime.bitmap(side(a[0], viewport.width), side(a[1], viewport.height));
		final isWhole = a[2] == null && a[3] == 0 && a[4] == 0;
		Calls.make(viewport.context, "drawToBitmapData", isWhole ? [bitmap] : [bitmap, a[2], runtime.point(a[3], a[4])]);
		return bitmap;
	}

	function argument(value:Dynamic, wantsIntegers:Bool):Dynamic {
		if (value == null || value is String || value is Bool || value is Float) return value;
		if (value is Array) return wantsIntegers ? runtime.integers(value) : runtime.numbers(numbersOf(value));
		if (value.ref != null) return resources[value.ref];
		if (value.number != null) return numberOf(value);
		if (value.matrix != null) return runtime.matrix(numbersOf(value.matrix));
		if (value.bitmap != null) return runtime.bitmap(value.width, value.height, bundle.read(value.bitmap));
		if (value.rect == null) return runtime.byteArray(bundle.read(value));
		final rect = numbersOf(value.rect);
		return runtime.rectangle(rect[0], rect[1], rect[2], rect[3]);
	}

	static function numbersOf(values:Array<Dynamic>):Array<Float> {
		return [for (value in values) value is Float ? value : numberOf(value)];
	}

	static function numberOf(spelt:Dynamic):Float {
		return spelt.number == "NaN" ? Math.NaN : spelt.number == "Infinity" ? Math.POSITIVE_INFINITY : Math.NEGATIVE_INFINITY;
	}

	static function describe(error:Dynamic):String {
		return error is String ? error : error.message;
	}
}
