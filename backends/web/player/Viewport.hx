/** One Stage3D, and the context to which the scene's calls go. **/
class Viewport {
	public final stage3D:Dynamic;
	public var context(default, null):Dynamic;

	/** Of the back buffer. Not every runtime's getters tell it. **/
	public var width = 0;

	public var height = 0;

	var waiting = false;
	var refusal:String;

	// Kept, so that the same function is added and removed.
	final listeners:Map<String, Dynamic->Void>;

	public function new(stage3D:Dynamic) {
		this.stage3D = stage3D;
		listeners = ["context3DCreate" => _ -> {}, "error" => event -> refusal = event.text];
		for (type => listener in listeners) stage3D.addEventListener(type, listener);
	}

	/** Moves on to the context that the Stage3D has, or else to a new one. **/
	public function request(mode:String, profile:String) {
		if (stage3D.context3D == null) stage3D.requestContext3D(mode, profile);
		waiting = true;
	}

	public function isReady():Bool {
		if (refusal != null) throw new Unsupported('no context: $refusal');
		if (waiting && stage3D.context3D != null) {
			if (context != stage3D.context3D) width = height = 0;
			context = stage3D.context3D;
			waiting = false;
		}
		return !waiting;
	}

	public function close() {
		if (stage3D.context3D != null) stage3D.context3D.dispose(false);
		for (type => listener in listeners) stage3D.removeEventListener(type, listener);
	}
}
