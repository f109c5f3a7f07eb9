# Installs the licences of what is compiled in or bundled, from where the system keeps them. Further
# arguments go to install().
function(spherelab_install_licences destination)
  foreach(package fonts-dejavu-core gemmi-dev libcxxopts-dev libdeflate-dev libfmt-dev libglfw3-dev
      libimgui-dev libimath-dev libopenexr-dev libstb-dev libtbb-dev libtomlplusplus-dev
      libxxhash-dev nlohmann-json3-dev tao-pegtl-dev libarchive-dev libacl1 libbz2-1.0 libicu72 libicu76
      liblz4-1 liblzma5 libnettle8 libnettle8t64 libxml2 libzstd1)
    if(EXISTS /usr/share/doc/${package}/copyright)
      file(REAL_PATH /usr/share/doc/${package}/copyright licence)
      install(FILES ${licence} DESTINATION ${destination} RENAME ${package} ${ARGN})
    endif()
  endforeach()
endfunction()
