s3dref_add_test(canvas3d LIBRARIES s3dref::canvas3d)
