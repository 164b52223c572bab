class Stuck {
	static function main() {
		flash.Lib.current.addEventListener("enterFrame", _ -> while (true) {});
	}
}
