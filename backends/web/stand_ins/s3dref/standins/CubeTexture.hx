package s3dref.standins;

import flash.display.BitmapData;
import flash.utils.ByteArray;

class CubeTexture extends TextureBase {
	public function uploadFromBitmapData(source:BitmapData, side:Int, miplevel = 0) {
		logBitmap("uploadFromBitmapData", source, miplevel).int(side).int(miplevel);
	}

	public function uploadFromByteArray(data:ByteArray, byteArrayOffset:Int, side:Int, miplevel = 0) {
		logTexels("uploadFromByteArray", data, byteArrayOffset, miplevel).int(side).int(miplevel);
	}

	public function uploadCompressedTextureFromByteArray(data:ByteArray, byteArrayOffset:Int, async = false) {
		logAtf(data, byteArrayOffset, async);
	}
}
