s3dref_add_test(capi LIBRARIES s3dref::oracle s3dref::c)
