/** Needs AIR before it asks for a context. **/
class Desktop {
	static function main() {
		untyped __global__["flash.utils.getDefinitionByName"]("flash.html.HTMLLoader");
		flash.Lib.current.stage.stage3Ds[0].requestContext3D();
	}
}
