package s3dref.standins;

/** Ruffle has none. **/
class Context3DFillMode {
	public static final SOLID = "solid";
	public static final WIREFRAME = "wireframe";
}
