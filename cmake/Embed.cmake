# spherelab_embed(TARGET FUNCTION NAME=PATH...) defines spherelab::FUNCTION(), which lists the files.
# The assembler reads the files, which is far quicker than compiling them as arrays.
function(spherelab_embed target function)
  set(definitions "")
  set(rows "")
  set(paths "")
  foreach(entry IN LISTS ARGN)
    string(REGEX MATCH "^([^=]+)=(.+)$" entry "${entry}")
    set(name "${CMAKE_MATCH_1}")
    set(path "${CMAKE_MATCH_2}")
    string(MAKE_C_IDENTIFIER "spherelab_${name}" symbol)
    list(APPEND paths "${path}")
    string(APPEND definitions
      "asm(R\"(.pushsection .rodata\n${symbol}: .incbin \"${path}\"\n${symbol}_end:\n.popsection)\");\n"
      "extern \"C\" [[gnu::visibility(\"hidden\")]] const char ${symbol}[], ${symbol}_end[];\n")
    string(APPEND rows "      {\"${name}\", {${symbol}, ${symbol}_end}},\n")
  endforeach()

  set(source ${CMAKE_CURRENT_BINARY_DIR}/${function}.cpp)
  file(CONFIGURE OUTPUT ${source} @ONLY CONTENT [[
#include <span>

#include "support/embedded_file.h"

@definitions@
namespace spherelab {
std::span<const EmbeddedFile> @function@() {
  static const EmbeddedFile kFiles[] = {
@rows@  };
  return kFiles;
}
}
]])
  target_sources(${target} PRIVATE ${source})
  set_source_files_properties(${source} PROPERTIES
    OBJECT_DEPENDS "${paths}" SKIP_UNITY_BUILD_INCLUSION ON)
endfunction()
