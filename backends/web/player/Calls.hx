/**
	Makes a call by name. Each is spelt out, as in any other movie, and not looked up by a string: `s3dref record`
	finds calls in the code.
**/
class Calls {
	public static function make(target:Dynamic, name:String, a:Array<Dynamic>):Dynamic {
		return switch [name, a.length] {
			case ["clear", _]: target.clear(a[0], a[1], a[2], a[3], a[4], a[5], a[6]);
			case ["configureBackBuffer", _] if (!a[5]): target.configureBackBuffer(a[0], a[1], a[2], a[3], a[4]);
			case ["configureBackBuffer", _]: target.configureBackBuffer(a[0], a[1], a[2], a[3], a[4], a[5]);
			case ["drawTriangles", _]: target.drawTriangles(a[0], a[1], a[2]);
			case ["drawTrianglesInstanced", _]: target.drawTrianglesInstanced(a[0], a[1], a[2], a[3]);
			case ["drawToBitmapData", 1]: target.drawToBitmapData(a[0]);
			case ["drawToBitmapData", _]: target.drawToBitmapData(a[0], a[1], a[2]);
			case ["present", _]: target.present();
			case ["dispose", 0]: target.dispose();
			case ["dispose", _]: target.dispose(a[0]);

			case ["createVertexBuffer", _]: target.createVertexBuffer(a[0], a[1], a[2]);
			case ["createVertexBufferForInstances", _]: target.createVertexBufferForInstances(a[0], a[1], a[2], a[3]);
			case ["createIndexBuffer", _]: target.createIndexBuffer(a[0], a[1]);
			case ["createProgram", _]: target.createProgram();
			case ["createTexture", _]: target.createTexture(a[0], a[1], a[2], a[3], a[4]);
			case ["createCubeTexture", _]: target.createCubeTexture(a[0], a[1], a[2], a[3]);
			case ["createRectangleTexture", _]: target.createRectangleTexture(a[0], a[1], a[2], a[3]);
			case ["createVideoTexture", _]: target.createVideoTexture();

			case ["setProgram", _]: target.setProgram(a[0]);
			case ["setVertexBufferAt", _]: target.setVertexBufferAt(a[0], a[1], a[2], a[3]);
			case ["setTextureAt", _]: target.setTextureAt(a[0], a[1]);
			case ["setSamplerStateAt", _]: target.setSamplerStateAt(a[0], a[1], a[2], a[3]);
			case ["setProgramConstantsFromVector" | "setProgramConstantsFromFloatVector", _]:
				target.setProgramConstantsFromVector(a[0], a[1], a[2], a[3]);
			case ["setProgramConstantsFromByteArray", _]: target.setProgramConstantsFromByteArray(a[0], a[1], a[2], a[3], a[4]);
			case ["setProgramConstantsFromMatrix", _]: target.setProgramConstantsFromMatrix(a[0], a[1], a[2], a[3]);

			case ["setRenderToBackBuffer", _]: target.setRenderToBackBuffer();
			case ["setRenderToTexture", _]: target.setRenderToTexture(a[0], a[1], a[2], a[3], a[4]);
			case ["setCulling", _]: target.setCulling(a[0]);
			case ["setFillMode", _]: target.setFillMode(a[0]);
			case ["setScissorRectangle", _]: target.setScissorRectangle(a[0]);
			case ["setDepthTest", _]: target.setDepthTest(a[0], a[1]);
			case ["setStencilReferenceValue", _]: target.setStencilReferenceValue(a[0], a[1], a[2]);
			case ["setStencilActions", _]: target.setStencilActions(a[0], a[1], a[2], a[3], a[4]);
			case ["setBlendFactors", _]: target.setBlendFactors(a[0], a[1]);
			case ["setColorMask", _]: target.setColorMask(a[0], a[1], a[2], a[3]);

			case ["upload", _]: target.upload(a[0], a[1]);
			case ["uploadFromVector" | "uploadFromFloatVector", _]: target.uploadFromVector(a[0], a[1], a[2]);
			case ["uploadFromByteArray", 2]: target.uploadFromByteArray(a[0], a[1]);
			case ["uploadFromByteArray", 3]: target.uploadFromByteArray(a[0], a[1], a[2]);
			case ["uploadFromByteArray", _]: target.uploadFromByteArray(a[0], a[1], a[2], a[3]);
			case ["uploadFromByteArrayAsync", 2]: target.uploadFromByteArrayAsync(a[0], a[1]);
			case ["uploadFromByteArrayAsync", _]: target.uploadFromByteArrayAsync(a[0], a[1], a[2]);
			case ["uploadFromBitmapData", 1]: target.uploadFromBitmapData(a[0]);
			case ["uploadFromBitmapData", 2]: target.uploadFromBitmapData(a[0], a[1]);
			case ["uploadFromBitmapData", _]: target.uploadFromBitmapData(a[0], a[1], a[2]);
			case ["uploadFromBitmapDataAsync", 1]: target.uploadFromBitmapDataAsync(a[0]);
			case ["uploadFromBitmapDataAsync", _]: target.uploadFromBitmapDataAsync(a[0], a[1]);
			case ["uploadCompressedTextureFromByteArray", _]: target.uploadCompressedTextureFromByteArray(a[0], a[1], a[2]);

			default: throw new Unsupported("no real Stage3D has this call");
		}
	}
}
