package s3dref.standins;

import flash.utils.ByteArray;

class Program3D extends Resource {
	public function upload(vertexProgram:ByteArray, fragmentProgram:ByteArray) {
		Runtime.refuseNull(vertexProgram, "vertexProgram");
		Runtime.refuseNull(fragmentProgram, "fragmentProgram");
		log("upload").bytes(vertexProgram, 0, vertexProgram.length).bytes(fragmentProgram, 0, fragmentProgram.length);
	}
}
