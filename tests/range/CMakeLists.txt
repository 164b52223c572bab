s3dref_add_test(range LIBRARIES s3dref::conform)
