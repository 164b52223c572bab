/** Has methods with Stage3D's names, but no use for Stage3D. **/
class Plain {
	static function main() {
		flash.Lib.current.graphics.clear();
	}
}
