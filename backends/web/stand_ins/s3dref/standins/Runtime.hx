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

	/** Ruffle seeds them from the date at their first use. Between these two lines the page shows it another date. **/
	public static function seedRandomNumbers() {
		untyped __global__["trace"]("s3dref: seeding");
		final spent = Math.random();
		untyped __global__["trace"]("s3dref: seeded " + spent);
	}

	/** Of a Vector.<float>, which has no name in Ruffle. **/
	public static function numbersOf(data:Dynamic):flash.Vector<Float> {
		refuseNull(data, "data");
		final numbers = new flash.Vector<Float>();
		for (at in 0...data.length) numbers.push(data[at]);
		return numbers;
	}

	public static function refuseNull(value:Dynamic, parameter:String) {
		if (value == null) throw new flash.errors.TypeError("Error #2007: Parameter " + parameter + " must be non-null.", 2007);
	}
}
