package s3dref.standins;

/** Ruffle's lacks ENHANCED. **/
class Context3DProfile {
	public static final BASELINE = "baseline";
	public static final BASELINE_CONSTRAINED = "baselineConstrained";
	public static final BASELINE_EXTENDED = "baselineExtended";
	public static final ENHANCED = "enhanced";
	public static final STANDARD = "standard";
	public static final STANDARD_CONSTRAINED = "standardConstrained";
	public static final STANDARD_EXTENDED = "standardExtended";
}
