package s3dref.standins;

/** Movies may name it, but get none: `supportsVideoTexture` is false. **/
class VideoTexture extends TextureBase {}
