package s3dref.standins;

import flash.display.BitmapData;
import flash.utils.ByteArray;

class RectangleTexture extends TextureBase {
	public function uploadFromBitmapData(source:BitmapData) {
		logBitmap("uploadFromBitmapData", source, 0);
	}

	public function uploadFromBitmapDataAsync(source:BitmapData) {
		logBitmap("uploadFromBitmapDataAsync", source, 0);
		announceReady();
	}

	public function uploadFromByteArray(data:ByteArray, byteArrayOffset:Int) {
		logTexels("uploadFromByteArray", data, byteArrayOffset, 0);
	}

	public function uploadFromByteArrayAsync(data:ByteArray, byteArrayOffset:Int) {
		logTexels("uploadFromByteArrayAsync", data, byteArrayOffset, 0);
		announceReady();
	}
}
