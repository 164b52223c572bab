s3dref_add_test(conform LIBRARIES legal_gpu s3dref::conform)
