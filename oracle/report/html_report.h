#pragma once

#include <string>

#include "oracle/suite/result.h"

namespace s3dref::oracle {

// One page that needs nothing else: the files in page/, with the results inside as JSON.
std::string resultsAsHtml(const SuiteResults& results);

}  // namespace s3dref::oracle
