s3dref_add_test(engines SHARDS 2 LIBRARIES s3dref::conform)
