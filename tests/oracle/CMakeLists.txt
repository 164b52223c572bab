if(NOT TARGET s3dref::scene)
  return()
endif()
s3dref_add_test(oracle LIBRARIES s3dref::oracle)
