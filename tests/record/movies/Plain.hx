/** Has methods with Stage3D's names, but no use for Stage3D. **/
class Plain {
	static function main() {
		flash.Lib.current.graphics.clear();
		throw new flash.errors.Error("a mistake of the movie's own");
	}
}
