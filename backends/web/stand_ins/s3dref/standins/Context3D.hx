package s3dref.standins;

import flash.Vector;
import flash.display.BitmapData;
import flash.geom.Matrix3D;
import flash.geom.Point;
import flash.geom.Rectangle;
import flash.utils.ByteArray;

/** Logs the calls, and draws nothing. A `uint` is an Int here, which has the same bits. **/
class Context3D extends flash.events.EventDispatcher {
	static inline final MAX_SIDE = 16384;
	public static final supportsVideoTexture = false;

	@:flash.property public var enableErrorChecking(get, set):Bool;
	@:flash.property public var ignoreResourceLimits(get, set):Bool;
	@:flash.property public var maxBackBufferWidth(get, set):Int;
	@:flash.property public var maxBackBufferHeight(get, set):Int;
	public var backBufferWidth = 0;
	public var backBufferHeight = 0;
	public var driverInfo:String;
	public var profile:String;
	public final totalGPUMemory = 0.0;

	public final owner:Stage3D;
	public var disposed = false;

	final mode:String;
	var checksErrors = false;
	var ignoresLimits = false;
	var maxWidth = MAX_SIDE;
	var maxHeight = MAX_SIDE;

	public function new(owner:Stage3D, software:Bool, profile:String) {
		super();
		this.owner = owner;
		this.profile = profile;
		mode = software ? "software" : "auto";
		driverInfo = software ? "Software Hw_disabled=explicit" : "OpenGL Vendor=s3dref";
		log("requestContext3D").name(mode).name(profile).send(0);
	}

	public function dispose(recreate = true) {
		if (disposed) return;
		log("dispose").bool(false); // the next context logs its own request
		if (recreate) owner.requestContext3D(mode, profile);
		owner.loseContext();
		disposed = true;
		driverInfo = "Disposed";
		profile = null;
		backBufferWidth = backBufferHeight = 0;
	}

	public function configureBackBuffer(width:Int, height:Int, antiAlias:Int, enableDepthAndStencil = true,
			wantsBestResolution = false, wantsBestResolutionOnBrowserZoom = false) {
		log("configureBackBuffer").int(width).int(height).int(antiAlias).bool(enableDepthAndStencil)
			.bool(wantsBestResolution).bool(wantsBestResolutionOnBrowserZoom);
		backBufferWidth = width;
		backBufferHeight = height;
	}

	public function clear(red = 0.0, green = 0.0, blue = 0.0, alpha = 1.0, depth = 1.0, stencil = 0, mask = -1) {
		log("clear").number(red).number(green).number(blue).number(alpha).number(depth).int(stencil).int(mask);
	}

	public function drawTriangles(indexBuffer:IndexBuffer3D, firstIndex = 0, numTriangles = -1) {
		log("drawTriangles").resource(indexBuffer).int(firstIndex).int(numTriangles);
	}

	public function drawTrianglesInstanced(indexBuffer:IndexBuffer3D, numInstances:Int, firstIndex = 0, numTriangles = -1) {
		log("drawTrianglesInstanced").resource(indexBuffer).int(numInstances).int(firstIndex).int(numTriangles);
	}

	public function drawToBitmapData(destination:BitmapData, srcRect:Rectangle = null, destPoint:Point = null) {
		Runtime.refuseNull(destination, "destination");
		Log.noteUnfilled(destination);
		final size = destination.rect;
		final corner = destPoint != null ? destPoint : new Point();
		log("drawToBitmapData").int(cast size.width).int(cast size.height).rectangle(srcRect).number(corner.x).number(corner.y).send(1);
	}

	public function present() {
		if (!disposed) log("present").send(1, owner.x, owner.y);
	}

	public function createVertexBuffer(numVertices:Int, data32PerVertex:Int, bufferUsage = "staticDraw") {
		final buffer = new VertexBuffer3D(this, data32PerVertex);
		log("createVertexBuffer").int(numVertices).int(data32PerVertex).name(bufferUsage).resource(buffer);
		return buffer;
	}

	public function createVertexBufferForInstances(numVertices:Int, data32PerVertex:Int, instancesPerElement:Int,
			bufferUsage = "staticDraw") {
		final buffer = new VertexBuffer3D(this, data32PerVertex);
		log("createVertexBufferForInstances").int(numVertices).int(data32PerVertex).int(instancesPerElement)
			.name(bufferUsage).resource(buffer);
		return buffer;
	}

	public function createIndexBuffer(numIndices:Int, bufferUsage = "staticDraw") {
		final buffer = new IndexBuffer3D(this);
		log("createIndexBuffer").int(numIndices).name(bufferUsage).resource(buffer);
		return buffer;
	}

	public function createProgram() {
		final program = new Program3D(this);
		log("createProgram").resource(program);
		return program;
	}

	public function createTexture(width:Int, height:Int, format:String, optimizeForRenderToTexture:Bool, streamingLevels = 0) {
		final texture = new Texture(this, width, height, format);
		log("createTexture").int(width).int(height).name(format).bool(optimizeForRenderToTexture).int(streamingLevels).resource(texture);
		return texture;
	}

	public function createCubeTexture(size:Int, format:String, optimizeForRenderToTexture:Bool, streamingLevels = 0) {
		final texture = new CubeTexture(this, size, size, format);
		log("createCubeTexture").int(size).name(format).bool(optimizeForRenderToTexture).int(streamingLevels).resource(texture);
		return texture;
	}

	public function createRectangleTexture(width:Int, height:Int, format:String, optimizeForRenderToTexture:Bool) {
		final texture = new RectangleTexture(this, width, height, format);
		log("createRectangleTexture").int(width).int(height).name(format).bool(optimizeForRenderToTexture).resource(texture);
		return texture;
	}

	public function createVideoTexture():VideoTexture {
		return null;
	}

	// Flash does not mind setters on a disposed context.

	public function setProgram(program:Program3D) {
		if (!disposed) log("setProgram").resource(program);
	}

	public function setVertexBufferAt(index:Int, buffer:VertexBuffer3D, bufferOffset = 0, format = "float4") {
		if (!disposed) log("setVertexBufferAt").int(index).resource(buffer).int(bufferOffset).name(format);
	}

	public function setTextureAt(sampler:Int, texture:TextureBase) {
		if (!disposed) log("setTextureAt").int(sampler).resource(texture);
	}

	public function setSamplerStateAt(sampler:Int, wrap:String, filter:String, mipfilter:String) {
		if (!disposed) log("setSamplerStateAt").int(sampler).name(wrap).name(filter).name(mipfilter);
	}

	public function setProgramConstantsFromVector(programType:String, firstRegister:Int, data:Vector<Float>, numRegisters = -1) {
		Runtime.refuseNull(data, "data");
		if (disposed) return;
		log("setProgramConstantsFromVector").name(programType).int(firstRegister).numbers(data, 4 * numRegisters).int(numRegisters);
	}

	public function setProgramConstantsFromFloatVector(programType:String, firstRegister:Int, data:Dynamic, numRegisters = -1) {
		setProgramConstantsFromVector(programType, firstRegister, Runtime.numbersOf(data), numRegisters);
	}

	public function setProgramConstantsFromByteArray(programType:String, firstRegister:Int, numRegisters:Int, data:ByteArray,
			byteArrayOffset:Int) {
		Runtime.refuseNull(data, "data");
		if (disposed) return;
		log("setProgramConstantsFromByteArray").name(programType).int(firstRegister).int(numRegisters)
			.bytes(data, byteArrayOffset, 16 * numRegisters).int(0);
	}

	public function setProgramConstantsFromMatrix(programType:String, firstRegister:Int, matrix:Matrix3D, transposedMatrix = false) {
		Runtime.refuseNull(matrix, "matrix");
		if (disposed) return;
		final rawData = matrix.rawData;
		log("setProgramConstantsFromMatrix").name(programType).int(firstRegister).numbers(rawData, 16).bool(transposedMatrix);
	}

	public function setRenderToBackBuffer() {
		if (!disposed) log("setRenderToBackBuffer");
	}

	public function setRenderToTexture(texture:TextureBase, enableDepthAndStencil = false, antiAlias = 0, surfaceSelector = 0,
			colorOutputIndex = 0) {
		if (disposed) return;
		log("setRenderToTexture").resource(texture).bool(enableDepthAndStencil).int(antiAlias).int(surfaceSelector).int(colorOutputIndex);
	}

	public function setCulling(triangleFaceToCull:String) {
		if (!disposed) log("setCulling").name(triangleFaceToCull);
	}

	public function setFillMode(fillMode:String) {
		if (!disposed) log("setFillMode").name(fillMode);
	}

	public function setScissorRectangle(rectangle:Rectangle) {
		if (!disposed) log("setScissorRectangle").rectangle(rectangle);
	}

	public function setDepthTest(depthMask:Bool, passCompareMode:String) {
		if (!disposed) log("setDepthTest").bool(depthMask).name(passCompareMode);
	}

	public function setStencilReferenceValue(referenceValue:Int, readMask = 255, writeMask = 255) {
		if (!disposed) log("setStencilReferenceValue").int(referenceValue).int(readMask).int(writeMask);
	}

	public function setStencilActions(triangleFace = "frontAndBack", compareMode = "always", actionOnBothPass = "keep",
			actionOnDepthFail = "keep", actionOnDepthPassStencilFail = "keep") {
		if (disposed) return;
		log("setStencilActions").name(triangleFace).name(compareMode).name(actionOnBothPass).name(actionOnDepthFail)
			.name(actionOnDepthPassStencilFail);
	}

	public function setBlendFactors(sourceFactor:String, destinationFactor:String) {
		if (!disposed) log("setBlendFactors").name(sourceFactor).name(destinationFactor);
	}

	public function setColorMask(red:Bool, green:Bool, blue:Bool, alpha:Bool) {
		if (!disposed) log("setColorMask").bool(red).bool(green).bool(blue).bool(alpha);
	}

	public function log(name:String, receiver = 0):Log {
		if (disposed) throw new flash.errors.Error("Error #3694: The object was disposed by an earlier call of dispose() on it.", 3694);
		return Log.call(owner.viewport, receiver, name);
	}

	function get_enableErrorChecking() return checksErrors;

	function get_ignoreResourceLimits() return ignoresLimits;

	function get_maxBackBufferWidth() return maxWidth;

	function get_maxBackBufferHeight() return maxHeight;

	function set_enableErrorChecking(value:Bool) {
		if (!disposed) log("enableErrorChecking").bool(value);
		return checksErrors = value;
	}

	function set_ignoreResourceLimits(value:Bool) {
		if (!disposed) log("ignoreResourceLimits").bool(value);
		return ignoresLimits = value;
	}

	function set_maxBackBufferWidth(value:Int) {
		if (!disposed) log("maxBackBufferWidth").int(value);
		return maxWidth = value;
	}

	function set_maxBackBufferHeight(value:Int) {
		if (!disposed) log("maxBackBufferHeight").int(value);
		return maxHeight = value;
	}
}
