# Small and apart, because it is also built under ThreadSanitizer.
s3dref_add_test(queue LIBRARIES s3dref::stage3d)
