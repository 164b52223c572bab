s3dref_add_test(library LIBRARIES s3dref::oracle s3dref::c)
