# The test GPU does the work here, so it is optimised as the libraries are.
file(GLOB sources CONFIGURE_DEPENDS gpu/*.cpp)
add_library(legal_gpu STATIC ${sources})
s3dref_configure(legal_gpu)
target_link_libraries(legal_gpu PUBLIC s3dref::rasterizer s3dref::oracle)

s3dref_add_test(legal_gpu MAY_SKIP SharedScenes LIBRARIES legal_gpu s3dref::conform)
