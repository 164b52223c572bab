package s3dref.standins;

import flash.display.BitmapData;
import flash.utils.ByteArray;

class Texture extends TextureBase {
	public function uploadFromBitmapData(source:BitmapData, miplevel = 0) {
		logBitmap("uploadFromBitmapData", source, miplevel).int(miplevel);
	}

	public function uploadFromBitmapDataAsync(source:BitmapData, miplevel = 0) {
		logBitmap("uploadFromBitmapDataAsync", source, miplevel).int(miplevel);
		announceReady();
	}

	public function uploadFromByteArray(data:ByteArray, byteArrayOffset:Int, miplevel = 0) {
		logTexels("uploadFromByteArray", data, byteArrayOffset, miplevel).int(miplevel);
	}

	public function uploadFromByteArrayAsync(data:ByteArray, byteArrayOffset:Int, miplevel = 0) {
		logTexels("uploadFromByteArrayAsync", data, byteArrayOffset, miplevel).int(miplevel);
		announceReady();
	}

	public function uploadCompressedTextureFromByteArray(data:ByteArray, byteArrayOffset:Int, async = false) {
		logAtf(data, byteArrayOffset, async);
	}
}
