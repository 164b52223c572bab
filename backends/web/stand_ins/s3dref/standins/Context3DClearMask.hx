package s3dref.standins;

/** In Ruffle's, ALL is 0. **/
class Context3DClearMask {
	public static final COLOR = 1;
	public static final DEPTH = 2;
	public static final STENCIL = 4;
	public static final ALL = 7;
}
