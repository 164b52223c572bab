s3dref_add_test(shared_data SHARDS 4 LIBRARIES s3dref::scene fmt::fmt)
