s3dref_add_test(range MAY_SKIP RecordedScenes LIBRARIES s3dref::conform)
