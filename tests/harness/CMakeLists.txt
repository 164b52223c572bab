s3dref_add_test(harness LIBRARIES s3dref::harness)
