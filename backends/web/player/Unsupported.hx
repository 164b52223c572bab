/** The runtime lacks something that the scene needs. **/
class Unsupported {
	public final why:String;

	public function new(why:String) {
		this.why = why;
	}
}
