// Every call that a scene can make. The names, the reader, the writer and the player derive from this table.
//
//   S3DREF_CALL(Type, Subject, ActionScriptName, role, parameters)
//
// The subject receives the call, or is what a `create` makes. Parameters have the names that Flash's errors give,
// and those with a default may be left out. An int also stands for a uint, as the two convert in ActionScript.

// Shader inputs.
S3DREF_CALL(SetProgram, Context3D, setProgram, state, Ref<Program3D> program;)
S3DREF_CALL(SetVertexBufferAt, Context3D, setVertexBufferAt, state,
            int index; Ref<VertexBuffer3D> buffer; int bufferOffset = 0;
            Name<VertexFormat> vertexStreamFormat = VertexFormat::float4;)
S3DREF_CALL(SetTextureAt, Context3D, setTextureAt, state, int sampler; Ref<TextureBase> texture;)
S3DREF_CALL(SetSamplerStateAt, Context3D, setSamplerStateAt, state,
            int sampler; Name<WrapMode> wrap; Name<TextureFilter> filter; Name<MipFilter> mipfilter;)
S3DREF_CALL(SetConstants, Context3D, setProgramConstantsFromVector, state,
            Name<ProgramType> programType; int firstRegister; Numbers data; int numRegisters = -1;)
S3DREF_CALL(SetFloatConstants, Context3D, setProgramConstantsFromFloatVector, state,
            Name<ProgramType> programType; int firstRegister; Numbers data; int numRegisters = -1;)
S3DREF_CALL(SetConstantBytes, Context3D, setProgramConstantsFromByteArray, state,
            Name<ProgramType> programType; int firstRegister; int numRegisters; Bytes data; int byteArrayOffset;)
S3DREF_CALL(SetConstantMatrix, Context3D, setProgramConstantsFromMatrix, state,
            Name<ProgramType> programType; int firstRegister; Matrix matrix; bool transposedMatrix = false;)

// Targets and fixed-function state.
S3DREF_CALL(SetRenderToBackBuffer, Context3D, setRenderToBackBuffer, state, )
S3DREF_CALL(SetRenderToTexture, Context3D, setRenderToTexture, state,
            Ref<TextureBase> texture; bool enableDepthAndStencil = false; int antiAlias = 0;
            int surfaceSelector = 0; int colorOutputIndex = 0;)
S3DREF_CALL(SetCulling, Context3D, setCulling, setting, Name<TriangleFace> triangleFaceToCull;)
S3DREF_CALL(SetFillMode, Context3D, setFillMode, setting, Name<FillMode> fillMode;)
S3DREF_CALL(SetScissorRectangle, Context3D, setScissorRectangle, setting, std::optional<Rectangle> rectangle;)
S3DREF_CALL(SetDepthTest, Context3D, setDepthTest, setting, bool depthMask; Name<CompareMode> passCompareMode;)
S3DREF_CALL(SetStencilReferenceValue, Context3D, setStencilReferenceValue, setting,
            int referenceValue; int readMask = 255; int writeMask = 255;)
S3DREF_CALL(SetStencilActions, Context3D, setStencilActions, state,
            Name<TriangleFace> triangleFace = TriangleFace::frontAndBack;
            Name<CompareMode> compareMode = CompareMode::always;
            Name<StencilAction> actionOnBothPass = StencilAction::keep;
            Name<StencilAction> actionOnDepthFail = StencilAction::keep;
            Name<StencilAction> actionOnDepthPassStencilFail = StencilAction::keep;)
S3DREF_CALL(SetBlendFactors, Context3D, setBlendFactors, setting,
            Name<BlendFactor> sourceFactor; Name<BlendFactor> destinationFactor;)
S3DREF_CALL(SetColorMask, Context3D, setColorMask, setting, bool red; bool green; bool blue; bool alpha;)

// Frames.
S3DREF_CALL(RequestContext3D, Context3D, requestContext3D, configure,
            Name<RenderMode> context3DRenderMode = RenderMode::automatic; Name<Profile> profile = Profile::baseline;)
S3DREF_CALL(ConfigureBackBuffer, Context3D, configureBackBuffer, configure,
            int width; int height; int antiAlias; bool enableDepthAndStencil = true;
            bool wantsBestResolution = false; bool wantsBestResolutionOnBrowserZoom = false;)
S3DREF_CALL(Clear, Context3D, clear, clear,
            double red = 0; double green = 0; double blue = 0; double alpha = 1; double depth = 1;
            int stencil = 0; int mask = -1;)
S3DREF_CALL(DrawTriangles, Context3D, drawTriangles, draw,
            Ref<IndexBuffer3D> indexBuffer; int firstIndex = 0; int numTriangles = -1;)
S3DREF_CALL(DrawTrianglesInstanced, Context3D, drawTrianglesInstanced, draw,
            Ref<IndexBuffer3D> indexBuffer; int numInstances; int firstIndex = 0; int numTriangles = -1;)
S3DREF_CALL(DrawToBitmapData, Context3D, drawToBitmapData, readBack,
            std::optional<int> width = {}; std::optional<int> height = {}; std::optional<Rectangle> srcRect = {};
            double destX = 0; double destY = 0;)
S3DREF_CALL(Present, Context3D, present, present, )
S3DREF_CALL(DisposeContext, Context3D, dispose, dispose, bool recreate = true;)

// Making resources.
S3DREF_CALL(CreateVertexBuffer, VertexBuffer3D, createVertexBuffer, create,
            int numVertices; int data32PerVertex; Name<BufferUsage> bufferUsage = BufferUsage::staticDraw;)
S3DREF_CALL(CreateInstanceBuffer, VertexBuffer3D, createVertexBufferForInstances, create,
            int numVertices; int data32PerVertex; int instancesPerElement;
            Name<BufferUsage> bufferUsage = BufferUsage::staticDraw;)
S3DREF_CALL(CreateIndexBuffer, IndexBuffer3D, createIndexBuffer, create,
            int numIndices; Name<BufferUsage> bufferUsage = BufferUsage::staticDraw;)
S3DREF_CALL(CreateProgram, Program3D, createProgram, create, )
S3DREF_CALL(CreateTexture, Texture, createTexture, create,
            int width; int height; Name<TextureFormat> textureFormat; bool optimizeForRenderToTexture;
            int streamingLevels = 0;)
S3DREF_CALL(CreateCubeTexture, CubeTexture, createCubeTexture, create,
            int size; Name<TextureFormat> textureFormat; bool optimizeForRenderToTexture; int streamingLevels = 0;)
S3DREF_CALL(CreateRectangleTexture, RectangleTexture, createRectangleTexture, create,
            int width; int height; Name<TextureFormat> textureFormat; bool optimizeForRenderToTexture;)
S3DREF_CALL(CreateVideoTexture, VideoTexture, createVideoTexture, create, )

// The context's properties.
S3DREF_CALL(EnableErrorChecking, Context3D, enableErrorChecking, property, bool value;)
S3DREF_CALL(IgnoreResourceLimits, Context3D, ignoreResourceLimits, property, bool value;)
S3DREF_CALL(MaxBackBufferWidth, Context3D, maxBackBufferWidth, property, int value;)
S3DREF_CALL(MaxBackBufferHeight, Context3D, maxBackBufferHeight, property, int value;)

// The layers of a stage.
S3DREF_CALL(LayerX, Stage, x, property, double value;)
S3DREF_CALL(LayerY, Stage, y, property, double value;)
S3DREF_CALL(LayerVisible, Stage, visible, property, bool value;)
S3DREF_CALL(DisplayList, Stage, displayList, property, Bitmap value;)
S3DREF_CALL(SetVideoFrame, Stage, setVideoFrame, upload, int index; Bitmap frame;)

// Buffers and programs.
S3DREF_CALL(UploadVertices, VertexBuffer3D, uploadFromVector, upload, Numbers data; int startVertex; int numVertices;)
S3DREF_CALL(UploadFloatVertices, VertexBuffer3D, uploadFromFloatVector, upload,
            Numbers data; int startVertex; int numVertices;)
S3DREF_CALL(UploadVertexBytes, VertexBuffer3D, uploadFromByteArray, upload,
            Bytes data; int byteArrayOffset; int startVertex; int numVertices;)
S3DREF_CALL(UploadIndices, IndexBuffer3D, uploadFromVector, upload, Integers data; int startOffset; int count;)
S3DREF_CALL(UploadIndexBytes, IndexBuffer3D, uploadFromByteArray, upload,
            Bytes data; int byteArrayOffset; int startOffset; int count;)
S3DREF_CALL(UploadProgram, Program3D, upload, upload, Bytecode vertexProgram; Bytecode fragmentProgram;)

// Textures.
S3DREF_CALL(UploadBitmap, Texture, uploadFromBitmapData, upload, Bitmap source; int miplevel = 0;)
S3DREF_CALL(UploadBitmapAsync, Texture, uploadFromBitmapDataAsync, upload, Bitmap source; int miplevel = 0;)
S3DREF_CALL(UploadTexels, Texture, uploadFromByteArray, upload, Bytes data; int byteArrayOffset; int miplevel = 0;)
S3DREF_CALL(UploadTexelsAsync, Texture, uploadFromByteArrayAsync, upload,
            Bytes data; int byteArrayOffset; int miplevel = 0;)
S3DREF_CALL(UploadAtf, Texture, uploadCompressedTextureFromByteArray, upload,
            Bytes data; int byteArrayOffset; bool async = false;)
S3DREF_CALL(UploadCubeBitmap, CubeTexture, uploadFromBitmapData, upload, Bitmap source; int side; int miplevel = 0;)
S3DREF_CALL(UploadCubeTexels, CubeTexture, uploadFromByteArray, upload,
            Bytes data; int byteArrayOffset; int side; int miplevel = 0;)
S3DREF_CALL(UploadCubeAtf, CubeTexture, uploadCompressedTextureFromByteArray, upload,
            Bytes data; int byteArrayOffset; bool async = false;)
S3DREF_CALL(UploadRectangleBitmap, RectangleTexture, uploadFromBitmapData, upload, Bitmap source;)
S3DREF_CALL(UploadRectangleBitmapAsync, RectangleTexture, uploadFromBitmapDataAsync, upload, Bitmap source;)
S3DREF_CALL(UploadRectangleTexels, RectangleTexture, uploadFromByteArray, upload, Bytes data; int byteArrayOffset;)
S3DREF_CALL(UploadRectangleTexelsAsync, RectangleTexture, uploadFromByteArrayAsync, upload,
            Bytes data; int byteArrayOffset;)
S3DREF_CALL(UploadVideoFrame, VideoTexture, uploadFrame, upload, Bitmap frame;)

S3DREF_CALL(DisposeResource, Resource, dispose, dispose, )
