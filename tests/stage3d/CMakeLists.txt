s3dref_add_test(stage3d LIBRARIES s3dref::scene)
