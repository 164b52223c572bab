class Stuck {
	static function main() {
		flash.Lib.current.stage.stage3Ds[0].requestContext3D();
		flash.Lib.current.addEventListener("enterFrame", _ -> while (true) {});
	}
}
