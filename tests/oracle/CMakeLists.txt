s3dref_add_test(oracle MAY_SKIP RealScreenshot LIBRARIES s3dref::conform)
