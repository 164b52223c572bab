package s3dref.standins;

class Resource extends flash.events.EventDispatcher {
	static var lastId = 0;

	public final id:Int;

	final context:Context3D;
	var disposed = false;

	public function new(context:Context3D) {
		super();
		this.context = context;
		id = ++lastId;
	}

	public function dispose() {
		if (!disposed && !context.disposed) log("dispose");
		disposed = true;
	}

	function log(name:String):Log {
		return context.log(name, id);
	}
}
