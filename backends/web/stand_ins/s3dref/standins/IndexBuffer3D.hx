package s3dref.standins;

class IndexBuffer3D extends Resource {
	public function uploadFromVector(data:flash.Vector<UInt>, startOffset:Int, count:Int) {
		Runtime.refuseNull(data, "data");
		log("uploadFromVector").integers(data, count).int(startOffset).int(count);
	}

	public function uploadFromByteArray(data:flash.utils.ByteArray, byteArrayOffset:Int, startOffset:Int, count:Int) {
		Runtime.refuseNull(data, "data");
		log("uploadFromByteArray").bytes(data, byteArrayOffset, 2 * count).int(0).int(startOffset).int(count);
	}
}
