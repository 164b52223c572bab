s3dref_add_test(library LIBRARIES s3dref::conform)
