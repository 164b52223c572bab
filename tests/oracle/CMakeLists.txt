s3dref_add_test(oracle LIBRARIES s3dref::oracle)
