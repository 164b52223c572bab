s3dref_add_test(rasterizer LIBRARIES s3dref::rasterizer)
