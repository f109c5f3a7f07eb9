add_library(spherelab_app STATIC)
spherelab_sources(spherelab_app EXCEPT cli/ window/
  COLD bench/ diff/ doctor/ inspect/ render/ viewer/ worker/)
target_link_libraries(spherelab_app PUBLIC spherelab_backends PRIVATE LibArchive::LibArchive)

add_library(spherelab_cli STATIC)
spherelab_sources(spherelab_cli cli/*.cpp EXCEPT cli/main.cpp COLD cli/)
target_link_libraries(spherelab_cli PUBLIC spherelab_app PRIVATE cxxopts::cxxopts)

add_executable(spherelab cli/main.cpp)
target_link_libraries(spherelab PRIVATE spherelab_cli)

if(SPHERELAB_HAS_VIEWER)
  add_executable(spherelab-view)
  spherelab_sources(spherelab-view window/*.cpp)
  target_link_libraries(spherelab-view PRIVATE spherelab_cli PkgConfig::imgui glfw OpenGL::GL ${CMAKE_DL_LIBS})
  add_dependencies(spherelab-view spherelab)
endif()
