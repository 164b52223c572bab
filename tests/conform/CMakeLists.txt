s3dref_add_test(conform LIBRARIES s3dref::conform)
