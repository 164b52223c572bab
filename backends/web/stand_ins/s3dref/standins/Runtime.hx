package s3dref.standins;

import flash.events.TimerEvent;
import flash.utils.Timer;

/** What the stand-ins share of Flash's ways. **/
class Runtime {
	/** Events never arrive during the call that causes them. **/
	public static function later(action:() -> Void) {
		final timer = new Timer(1, 1);
		timer.addEventListener(TimerEvent.TIMER, _ -> action());
		timer.start();
	}

	public static function refuseNull(value:Dynamic, parameter:String) {
		if (value == null) throw new flash.errors.TypeError("Error #2007: Parameter " + parameter + " must be non-null.", 2007);
	}
}
