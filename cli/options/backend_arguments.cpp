#include "cli/options/backend_arguments.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace s3dref::cli {

void declareBackendName(Arguments& arguments, backends::BackendChoice& choice) {
  const std::string help =
      fmt::format("What to judge: {}, or the path of a program", fmt::join(backends::backendNames(), ", "));
  arguments.text("--backend", choice.name, help).valueName = "NAME";
}

void declareBackendOptions(Arguments& arguments, backends::BackendChoice& choice) {
  arguments
      .add("--backend-arg", "WORD", "Add a word to the backend's command line; may be repeated",
           [&choice](const std::string& given) { choice.arguments.push_back(given); })
      .repeatable = true;
  arguments.path("--backend-build", choice.build, "Your own build of the player");
  arguments
      .real(
          "--backend-timeout", choice.secondsPerScene,
          fmt::format("The backend's time to start, and for each scene (default {})", choice.secondsPerScene),
          0.001, 1e6)
      .valueName = "SECONDS";
}

}  // namespace s3dref::cli
