package s3dref.standins;

import flash.Vector;
import flash.events.Event;

class Stage3D extends flash.events.EventDispatcher {
	static inline final COUNT = 4;
	static final PROFILES_FROM_BEST = [
		"enhanced", "standardExtended", "standard", "standardConstrained", "baselineExtended", "baseline", "baselineConstrained"
	];
	static var all:Vector<Stage3D>;

	@:flash.property public var context3D(get, never):Context3D;
	@:flash.property public var x(get, set):Float;
	@:flash.property public var y(get, set):Float;
	@:flash.property public var visible(get, set):Bool;

	public final viewport:Int;

	var context:Context3D;
	var left = 0.0;
	var top = 0.0;
	var shown = true;

	/** Runs before any code of the movie's own. **/
	public static function install() {
		if (all != null) return;
		Runtime.seedRandomNumbers();
		all = new Vector<Stage3D>(COUNT, true);
		for (index in 0...COUNT) all[index] = new Stage3D(index);
		final prototype:Dynamic = (cast flash.display.Stage : Dynamic).prototype;
		prototype.s3drefStage3Ds = all;
		prototype.setPropertyIsEnumerable("s3drefStage3Ds", false);
	}

	function new(viewport:Int) {
		super();
		this.viewport = viewport;
	}

	public function requestContext3D(context3DRenderMode = "auto", profile = "baseline") {
		if (PROFILES_FROM_BEST.indexOf(profile) < 0) throw unaccepted("profile");
		Runtime.later(() -> {
			if (context == null) context = new Context3D(this, context3DRenderMode == "software", profile);
			dispatchEvent(new Event(Event.CONTEXT3D_CREATE));
		});
	}

	public function requestContext3DMatchingProfiles(profiles:Vector<String>) {
		Runtime.refuseNull(profiles, "profiles");
		for (profile in PROFILES_FROM_BEST) {
			if (profiles.indexOf(profile) >= 0) return requestContext3D("auto", profile);
		}
		throw unaccepted("profiles");
	}

	public function loseContext() {
		context = null;
	}

	static function unaccepted(parameter:String) {
		return new flash.errors.ArgumentError("Error #2008: Parameter " + parameter + " must be one of the accepted values.", 2008);
	}

	function get_context3D() return context;

	function get_x() return left;

	function get_y() return top;

	function get_visible() return shown;

	function set_x(value:Float) {
		Log.call(viewport, 0, "x").number(value);
		return left = value;
	}

	function set_y(value:Float) {
		Log.call(viewport, 0, "y").number(value);
		return top = value;
	}

	function set_visible(value:Bool) {
		Log.call(viewport, 0, "visible").bool(value);
		return shown = value;
	}
}
