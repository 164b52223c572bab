package s3dref.standins;

class VertexBuffer3D extends Resource {
	final wordsPerVertex:Int;

	public function new(context:Context3D, wordsPerVertex:Int) {
		super(context);
		this.wordsPerVertex = wordsPerVertex;
	}

	public function uploadFromVector(data:flash.Vector<Float>, startVertex:Int, numVertices:Int) {
		Runtime.refuseNull(data, "data");
		log("uploadFromVector").numbers(data, wordsPerVertex * numVertices).int(startVertex).int(numVertices);
	}

	public function uploadFromFloatVector(data:Dynamic, startVertex:Int, numVertices:Int) {
		uploadFromVector(Runtime.numbersOf(data), startVertex, numVertices);
	}

	public function uploadFromByteArray(data:flash.utils.ByteArray, byteArrayOffset:Int, startVertex:Int, numVertices:Int) {
		Runtime.refuseNull(data, "data");
		log("uploadFromByteArray").bytes(data, byteArrayOffset, 4 * wordsPerVertex * numVertices).int(0).int(startVertex).int(numVertices);
	}
}
