pkg_check_modules(atf_test_crc REQUIRED IMPORTED_TARGET libdeflate)
s3dref_add_test(atf MAY_SKIP RealAtfFiles LIBRARIES s3dref::scene PkgConfig::atf_test_crc)
