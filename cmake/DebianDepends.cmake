# CPack reads this for each kind of package. Its own search for dependencies starts a process for each file of
# the suite, so we ask dpkg-shlibdeps about our two binaries alone.
if(CPACK_GENERATOR STREQUAL DEB)
  set(folder ${CPACK_PACKAGE_DIRECTORY}/_CPack_Packages)
  file(WRITE ${folder}/debian/control "")
  execute_process(COMMAND dpkg-shlibdeps -O ${CPACK_S3DREF_BINARIES} WORKING_DIRECTORY ${folder}
                  OUTPUT_VARIABLE line OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
  string(REPLACE "shlibs:Depends=" "" CPACK_DEBIAN_PACKAGE_DEPENDS "${line}")
endif()
